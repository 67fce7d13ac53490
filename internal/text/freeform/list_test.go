package freeform_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
)

func TestANumberBeforeAPackedBoard(t *testing.T) {
	assert.Equal(t, []string{eight, eight, fifteen, fifteen, centred, eight},
		readText(t, "3 413726.58\n3,413726058\n4 EABDIFCH.JGKMNOL\n4\t512496380a7bdefc\n17 123406758 413726058"))
}

func TestANumberBeforeAPair(t *testing.T) {
	for _, text := range []string{"3 2 8 3 1 6 4 7 0 5 1 2 3 8 0 4 7 6 5\n", "12 283164705 123804765\n"} {
		r := npuzzle.NewReader(strings.NewReader(text + text))
		r.Pairs = true
		assert.Equal(t, []string{toSpiral, toSpiral}, readAll(t, r), text)
	}
}
