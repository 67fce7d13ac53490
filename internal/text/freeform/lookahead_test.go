package freeform_test

import (
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestTheLargestColumn(t *testing.T) {
	want := puzzletest.Shuffled(puzzletest.Seeded(44), npuzzle.MaxSide, npuzzle.MaxSide, nil).Line()
	read := readText(t, "256\n"+strings.NewReplacer(" ", "\n", "/", "\n").Replace(want)+"\n"+eight)
	assert.True(t, len(read) == 2 && read[0] == want && read[1] == eight)
}

func TestTwoEmptyLinesMeanTheSameInAFileAndAPipe(t *testing.T) {
	for text, want := range map[string][]string{
		"1 2 3\n4 5 6\n\n\n7 8 0\n":          {"1 2 3/4 5 6/7 8 0"},
		"0 1 2 3\n\n\n4 5 6 7\n\n\n":         {"0 1 2 3/4 5 6 7"},
		"3 2\n\n\n1 0\n\n\n4 5\n\n\n":        {"3 2/1 0/4 5"},
		"3 2\n1 0\n4 5\n\n\n2 3\n1 0\n4 5\n": {"3 2/1 0/4 5", "2 3/1 0/4 5"},
	} {
		assert.Equal(t, want, readText(t, text), "%q", text)
		assert.Equal(t, want, readAll(t, npuzzle.NewReader(iotest.OneByteReader(strings.NewReader(text)))), "%q", text)
	}
}
