//go:build !purego

package main

import "golang.org/x/sys/cpu"

func addWindow(gradient, w *weights, rows []int, slope float32) {
	if cpu.X86.HasAVX2 {
		addWindowAVX2(gradient, w, rows, 2*slope, -2*slope)
	} else {
		plainAddWindow(gradient, w, rows, slope)
	}
}

// addWindowAVX2 is plainAddWindow for at least one row, with the factor for each sign of unit.
//
//go:noescape
func addWindowAVX2(gradient, w *weights, rows []int, adding, taking float32)
