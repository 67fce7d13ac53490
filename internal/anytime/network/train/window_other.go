//go:build !amd64 || purego

package main

func addWindow(gradient, w *weights, rows []int, slope float32) {
	plainAddWindow(gradient, w, rows, slope)
}
