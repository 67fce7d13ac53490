package incremental

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// The root package's tests compare these heuristics with their plain definitions.

func TestAfterEqualsStartOnTheNextBoard(t *testing.T) {
	w, r := jobtest.Worker(t), rand.New(rand.NewPCG(1, 0))
	for name, newHeuristic := range map[string]func(Board) Heuristic{
		"misplaced": func(b Board) Heuristic { return NewMisplaced(b) },
		"manhattan": func(b Board) Heuristic { return NewManhattan(b) },
		"conflict":  func(b Board) Heuristic { return NewConflict(b) },
		"max": func(b Board) Heuristic {
			triple := func(h int) int { return 3 * h }
			return NewMax([]Part{{NewMisplaced(b), true, triple}, {NewConflict(b), true, nil}})
		},
	} {
		for _, shape := range []grid.Shape{{Rows: 2, Cols: 2}, {Rows: 3, Cols: 5}, {Rows: 9, Cols: 8}} {
			p := grid.Random(r, shape, r.IntN(shape.Cells()))
			heuristic := newHeuristic(BoardOf(p))
			h, slide := heuristic.Start(), Slide{}
			for node := Slot(0); node < 300; {
				cell, legal := shape.Step(p.Blank, grid.Up+grid.Dir(r.IntN(4)))
				if !legal {
					continue
				}
				if stateful, ok := heuristic.(Stateful); ok {
					require.NoError(t, stateful.Save(w, node, max(node, 1)-1, slide))
				}
				slide = Slide{From: cell, To: p.Blank}
				h = heuristic.After(node, h, slide)
				p.SwapBlank(cell)
				require.Equal(t, newHeuristic(BoardOf(p)).Start(), h, name)
				node++
			}
		}
	}
}

func TestLongestIncreasing(t *testing.T) {
	for digits, want := range map[string]int{"": 0, "4": 1, "321": 1, "123": 3, "31425": 3, "25134": 3} {
		require.Equal(t, want, LongestIncreasing([]uint8(digits)), digits)
	}
}
