package grade

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

func TestErrorMentionsMissingFileOnlyIfArgumentLooksLikeOne(t *testing.T) {
	replay := NewAttempt(npuzzle.MustParse("1 2/0 3"), format.Blank, format.SingleTile, false)
	assert.ErrorContains(t, ReadMoves(t.Context(), nil, "moves.txt", replay), `"moves.txt": no such file; read as text: line 1`)
	assert.ErrorContains(t, ReadMoves(t.Context(), nil, "U x", replay), `"U x": line 1`)
}
