package draw

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
)

func TestDOTHighlightsSolutionInLastIteration(t *testing.T) {
	b := npuzzle.MustParse("0 2/1 3")
	tree := Tree{
		Algorithm: search.IDAStar,
		Expansions: []npuzzle.Expansion{
			{Number: 1, Board: b, Bound: 1},
			{Number: 2, Board: b, Bound: 2},
			{Number: 3, Board: b, Parent: 2, G: 1, Move: npuzzle.Right},
			{Number: 4, Board: b, Parent: 2, G: 1, Move: npuzzle.Down},
		},
		Solution: npuzzle.Moves{npuzzle.Down, npuzzle.Right},
	}
	assert.NotContains(t, tree.DOT(), pathEdge, "without a goal there is no path")

	tree.Goal, tree.Cost = b.Goal(), len(tree.Solution)
	onPath, _ := tree.solutionPath()
	assert.Equal(t, map[int64]bool{2: true, 4: true}, onPath)
	dot := tree.DOT()
	assert.Contains(t, dot, `#2, bound 2`)
	assert.Contains(t, dot, `n2 -> n3 [label=" R"]`)
	assert.Contains(t, dot, `n4 -> goal [label=" R"`+pathEdge)
}
