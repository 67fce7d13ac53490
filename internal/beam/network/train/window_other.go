//go:build !amd64 || purego

package main

func usesAssembly() bool { return false }

func addWindowGradient(gradient, weights *matrix, rows []int, derivative float32) {
	addWindowGradientGeneric(gradient, weights, rows, derivative)
}
