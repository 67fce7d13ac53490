//go:build !purego

package main

import "golang.org/x/sys/cpu"

// usesAssembly reports whether addWindowGradient uses assembly on this processor.
func usesAssembly() bool { return cpu.X86.HasAVX2 }

func addWindowGradient(gradient, weights *matrix, rows []int, derivative float32) {
	if usesAssembly() {
		addWindowGradientAVX2(gradient, weights, rows, 2*derivative, -2*derivative)
	} else {
		addWindowGradientGeneric(gradient, weights, rows, derivative)
	}
}

// addWindowGradientAVX2 is the AVX2 version of addWindowGradientGeneric. It requires at least one row.
// The two scales multiply the units whose [network.Sign] is positive and negative.
//
//go:noescape
func addWindowGradientAVX2(gradient, weights *matrix, rows []int, positiveScale, negativeScale float32)
