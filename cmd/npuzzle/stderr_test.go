package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/draw"
)

func TestProgressLine(t *testing.T) {
	assert.Equal(t, "tables [###############               ]  50%", progressLine(npuzzle.Progress{Done: 4, Total: 8}))
	best := npuzzle.Solution{Moves: make(npuzzle.Moves, 9), LowerBound: 7, Stats: npuzzle.Stats{Generated: 2_500_000}}
	assert.Equal(t, "at least 7 moves, best 9, 2.5 million boards, 0s", progressLine(npuzzle.Progress{Best: best}))
}

func TestUnwritableCacheIsAWarning(t *testing.T) {
	dir := filepath.Join(tempFile(t, ""), "cache")
	r := run(t, "", "solve", "--cache", dir, "9 3 6 11/15 8 7 5/10 12 14 2/0 1 4 13")
	assert.Equal(t, statusOK, r.status)
	assert.Contains(t, r.out, "# 57 moves")
	assert.Contains(t, r.err, "warning: cannot save tables")
	assert.Equal(t, statusBadInput, run(t, "", "tables", "build", "--size", "3", "--cache", dir).status)
}

func TestMessagesEscapeControlCharacters(t *testing.T) {
	assert.Contains(t, run(t, "", "solve", "--a\x1b[31m\nb").err, `unknown flag: --a\x1b[31m\nb;`)
}

func TestMessageReplacesProgressLine(t *testing.T) {
	var stderr strings.Builder
	a := &app{stderr: &stderr}
	a.writeStderr("50%", true)
	a.printMessage("one")
	a.printMessage("two")
	assert.Equal(t, "50%"+draw.ClearLine+"npuzzle: one\nnpuzzle: two\n", stderr.String())
}
