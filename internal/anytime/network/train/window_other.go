//go:build !amd64 || purego

package main

func addWindowGradient(gradient, weights *matrix, rows []int, derivative float32) {
	addWindowGradientGeneric(gradient, weights, rows, derivative)
}
