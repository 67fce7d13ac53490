package grade

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

func TestNotationHint(t *testing.T) {
	for moves, want := range map[string]string{
		"UULDR":          "",
		"UUL":            "",
		"DDRUL":          "the moves do solve it under --notation tile",
		"6D 8D 2R 1U 8L": "the moves do solve it under --notation tile",
	} {
		a := NewAttempt(npuzzle.MustParse(spiral), format.Blank, format.SingleTile, false)
		play(t, a, moves)
		assert.Equal(t, want, a.NotationHint(), moves)
		assert.Equal(t, spiral, a.Start.Line())
	}
}
