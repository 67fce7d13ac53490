package oneline_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
	"github.com/npuzzle/npuzzle/internal/text/freeform"
	"github.com/npuzzle/npuzzle/internal/text/oneline"
	"github.com/npuzzle/npuzzle/internal/text/pairing"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

var start = syntax.Position{Line: 1, Column: 1}

// Parse must accept every line that the library writes. If it accepts a damaged one, it must read it
// as the free-form parser does.
func TestParseAgreesWithTheFreeFormParser(t *testing.T) {
	r := puzzletest.Seeded(1)
	for i := range 3000 {
		rows, cols := 2+r.IntN(4), 2+r.IntN(4)
		line := puzzletest.Shuffled(r, rows, cols, puzzletest.AnyGoal(r, rows, cols)).Line()
		if isDamaged := i%3 > 0; isDamaged {
			at := r.IntN(len(line))
			line = line[:at] + []string{"", "0", "1", " ", "/", " #"}[r.IntN(6)] + line[at+r.IntN(2):]
		}
		got, ok := oneline.Parse(line+"\n", start)
		if !ok {
			require.NotZero(t, i%3, line)
			continue
		}
		var pairer pairing.Pairer
		parser := freeform.NewParser(&pairer)
		parser.ReadLine(1, line)
		parser.Finish()
		want, _ := pairer.Next()
		require.Equal(t, want, syntax.Result{Board: got}, line)
	}
}

func TestParseRefusesASecondLine(t *testing.T) {
	for _, text := range []string{"1 2/3 0\n1 2/0 3", "1 2/3 0 #\n1 2/0 3", "1 2/3 0 # a\r1 2/0 3", "1 2/3 0 # a\u20281 2/0 3"} {
		_, ok := oneline.Parse(text, start)
		assert.False(t, ok, text)
	}
}

func TestLineAllocatesOnlyItsResult(t *testing.T) {
	r := puzzletest.Seeded(2)
	for _, goal := range []npuzzle.Goal{npuzzle.BlankLast, npuzzle.Spiral, puzzletest.Shuffled(r, 11, 11, nil)} {
		b := puzzletest.Shuffled(r, 11, 11, goal)
		var line string
		assert.EqualValues(t, 1, testing.AllocsPerRun(10, func() { line = b.Line() }))
		assert.Equal(t, goal != npuzzle.BlankLast, strings.Contains(line, "->"))
	}
}
