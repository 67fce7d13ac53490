package search

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

func TestTracerLogsAndKeepsFirstExpansions(t *testing.T) {
	var logged []string
	tracer := &Tracer{
		Algorithm: IDAStar,
		Heuristic: npuzzle.Manhattan,
		Log:       func(text string) { logged = append(logged, text) },
		LogFirst:  1,
		KeepFirst: 2,
	}
	solver := &npuzzle.Solver{Trace: tracer.Observe}
	_, err := solver.IDAStar(t.Context(), npuzzle.MustParse("2 0/1 3"), npuzzle.Manhattan)
	require.NoError(t, err)

	require.Len(t, logged, 1)
	assert.Regexp(t, `^   1\.  2 0/1 3  g=0 h=3 f=3  frontier=\d+ bound=3\n`, logged[0])
	assert.Contains(t, logged[0], "    L  0 2/1 3  g=1 h=2 f=3\n")
	require.Len(t, tracer.Kept, 2)
	assert.Equal(t, "2 0/1 3", tracer.Kept[0].Board.Line())
	assert.Equal(t, "0 2/1 3", tracer.Kept[1].Board.Line())
}
