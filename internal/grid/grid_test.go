package grid

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	testShapes = []Shape{{2, 2}, {2, 3}, {3, 2}, {3, 3}, {4, 4}, {2, 7}, {6, 5}}
	allDirs    = []Dir{Up, Left, Right, Down}
)

// neighbour is the oracle for moves. It works with rows and columns instead of cell numbers.
func neighbour(s Shape, cell int, d Dir) (next int, ok bool) {
	row := cell/s.Cols + map[Dir]int{Up: -1, Down: 1}[d]
	col := cell%s.Cols + map[Dir]int{Left: -1, Right: 1}[d]
	return row*s.Cols + col, 0 <= row && row < s.Rows && 0 <= col && col < s.Cols
}

// scramble applies n random moves to p and returns them.
func scramble(r *rand.Rand, p *Puzzle, n int) (path []Dir) {
	for len(path) < n {
		d := allDirs[r.IntN(len(allDirs))]
		if _, ok := neighbour(p.Shape, p.Blank, d); ok {
			p.Move(d)
			path = append(path, d)
		}
	}
	return path
}

// requireSolves checks that moves are legal on p and solve it.
func requireSolves(t *testing.T, p Puzzle, moves []Dir) {
	t.Helper()
	p = p.Clone()
	for i, d := range moves {
		_, ok := neighbour(p.Shape, p.Blank, d)
		require.True(t, ok, "move %d leaves the board", i)
		p.Move(d)
	}
	require.True(t, p.IsSolved(), "the moves lead to %v", p.Tiles)
}

func TestCheck(t *testing.T) {
	for _, s := range []Shape{{2, 2}, {2, MaxSide}, {MaxSide, MaxSide}} {
		assert.NoError(t, s.Check())
	}
	for _, s := range []Shape{{}, {1, 4}, {4, 1}, {-3, -3}, {MaxSide + 1, 2}, {2, MaxSide + 1}} {
		assert.ErrorContains(t, s.Check(), s.String())
	}
	assert.Equal(t, "3x5", Shape{Rows: 3, Cols: 5}.String())
}

func TestStepMatchesRowsAndColumns(t *testing.T) {
	for _, s := range testShapes {
		table := s.MoveTable()
		for cell := range s.Cells() {
			for _, d := range allDirs {
				want, wantOK := neighbour(s, cell, d)
				got, ok := s.Step(cell, d)
				require.Equal(t, wantOK, ok, "%v, cell %d, direction %d", s, cell, d)
				if ok {
					require.Equal(t, want, got)
					require.Equal(t, want, cell+s.Offset(d))
					require.Equal(t, want, table.To(cell, d))
					require.Equal(t, cell, table.To(want, d.Opposite()))
				}
			}
			_, ok := s.Step(cell, 0)
			require.False(t, ok)
			require.Equal(t, cell, table.To(cell, 0))
			require.Equal(t, cell, table.To(cell, Dir(0).Opposite()))
		}
	}
}

func TestMovesAfterOmitsOnlyTheReverseMove(t *testing.T) {
	reverse := map[Dir]Dir{Up: Down, Down: Up, Left: Right, Right: Left}
	for _, s := range testShapes {
		table := s.MoveTable()
		for cell := range s.Cells() {
			for last := Dir(0); last <= Down; last++ {
				var want []Dir
				for _, d := range allDirs {
					if _, ok := neighbour(s, cell, d); ok && d != reverse[last] {
						want = append(want, d)
					}
				}
				moves := table.MovesAfter(cell, last)
				require.Equal(t, want, slices.Collect(moves.All), "%v, cell %d, after %d", s, cell, last)
				require.Equal(t, len(want), moves.Len())
			}
		}
	}
}

func TestAllStopsWhenAsked(t *testing.T) {
	var got []Dir
	Dirs(1<<Left | 1<<Right | 1<<Down).All(func(d Dir) bool {
		got = append(got, d)
		return d != Right
	})
	assert.Equal(t, []Dir{Left, Right}, got)
}

func TestDistanceMatchesBreadthFirstSearch(t *testing.T) {
	for _, s := range testShapes {
		for start := range s.Cells() {
			distances, queue := map[int]int{start: 0}, []int{start}
			for i := 0; i < len(queue); i++ {
				cell := queue[i]
				require.Equal(t, distances[cell], s.Distance(start, cell))
				for _, d := range allDirs {
					next, ok := neighbour(s, cell, d)
					if _, seen := distances[next]; ok && !seen {
						distances[next], queue = distances[cell]+1, append(queue, next)
					}
				}
			}
		}
	}
}

func TestReverse(t *testing.T) {
	path := []Dir{Up, Up, Left, Down, Right}
	Reverse(path)
	assert.Equal(t, []Dir{Left, Up, Right, Down, Down}, path)
}

func TestExtendCancelsOppositeMoves(t *testing.T) {
	assert.Equal(t, []Dir{Up, Up, Left}, Extend([]Dir{Up}, Up, Left))
	assert.Equal(t, []Dir{Down}, Extend([]Dir{Up, Left}, Right, Down, Down))
	assert.Empty(t, Extend(nil, Left, Up, Down, Right))
}
