package main

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAddWindowGradientMatchesTheGenericVersion(t *testing.T) {
	if !usesAssembly() {
		t.Skip("both versions are plain Go here")
	}
	m := newModel(rand.New(rand.NewPCG(2, 2)))
	got, want, rows := new(matrix), new(matrix), []int{5, 700, 31, 5, 800}
	addWindowGradient(got, m.weights, rows, -1.25)
	addWindowGradientGeneric(want, m.weights, rows, -1.25)
	assert.Equal(t, want, got)
	assert.NotEqual(t, vector{}, got[5])
}
