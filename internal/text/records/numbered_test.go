package records_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
	"github.com/npuzzle/npuzzle/internal/puzzletest/texttest"
)

func TestAColumnForEachCell(t *testing.T) {
	numbered := [][]string{
		{"0,1,2,3,4,5,6,7,8,depth\n$A,6\n4,1,3,7,2,6,,5,8,6", "$a", "$a"},
		{"t1,t2,t3,t4,t5,t6,t7,t8,t9\n$A\n$B", "$a", "$b"},
		{"t1,t2,t3,t4,t5,t6,t7,t8,t9\nn/a,1,3,7,2,6,0,5,8\n$B", "!line 2", "$b"},
		{"id;t1;t2;t3;t4;t5;t6;t7;t8;t9;note\n8;4;1;3;7;2;6;0;5;8;easy one", "$a"},
		{"s1,s2,s3,s4,s5,s6,s7,s8,s9,g1,g2,g3,g4,g5,g6,g7,g8,g9\n$A,$B", "$a -> $b"},
		{"id,cell9,cell8,cell7,cell6,cell5,cell4,cell3,cell2,Cell 1\n1,8,5,0,6,2,7,3,1,4", "$a"},
		{"t1,t2,t3,t4,t5,t6,t7,t8,t9,g1,g2,g3,g4,g5,g6,g7,g8\n$A,0,1,2,3,4,5,6,7", `!the goal in "g"`},
		{"board,gaol1,goal2,goal3,goal4,goal5,goal6,goal7,goal8,goal9\n$a,$B", `!the goal in "goal"`},
		{"board,g1,g2,g3\n$a,5,4,5", "$a"},
		{"a1,a2,a3,a4,a5,a6,a7,a8,a9,b1,b2,b3,b4,b5,b6,b7,b8,b9\n$A,$B", `!"a" or "b"`},
	}
	check(t, nil, numbered)
	check(t, func(r *npuzzle.Reader) { r.Rows, r.Cols = 3, 3 }, append(numbered,
		[]string{"nw,n,ne,w,c,e,sw,s,se,cost\n$A,16\n$B,1", "$a", `!"columns 1-9" or "columns 2-10"`}))
}

func TestBareNumbersAreNamesOnlyIfSorted(t *testing.T) {
	const board = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"
	check(t, nil, [][]string{
		{"id,0,1,10,11,12,13,14,15,2,3,4,5,6,7,8,9\n1,1,2,11,12,13,14,0,15,3,4,5,6,7,8,9,10", board},
		{"1,10,11,12,13,14,15,16,2,3,4,5,6,7,8,9,depth\n1,10,11,12,13,14,0,15,2,3,4,5,6,7,8,9,1", board},
		{"easy,$A\nhard,$B", "!line 1", "!line 2"},
	})
}

func TestNumberedColumnsMayStandInAnyOrder(t *testing.T) {
	r := puzzletest.Seeded(2)
	for i := range 200 {
		side, first := 3+r.IntN(3), r.IntN(2)
		b, goal := puzzletest.Shuffled(r, side, side, nil), puzzletest.Shuffled(r, side, side, nil)
		var columns [][2]string
		add := func(prefix string, board *npuzzle.Board) {
			for cell, tile := range slices.Concat(board.Rows()...) {
				columns = append(columns, [2]string{fmt.Sprint(prefix, first+cell), fmt.Sprint(tile)})
			}
		}
		add([]string{"t", "cell_"}[r.IntN(2)], b)
		if r.IntN(2) == 0 {
			add("g", goal)
			require.NoError(t, b.SetGoal(goal))
		}
		if r.IntN(2) == 0 {
			columns = append(columns, [2]string{"id", "1"})
		}
		r.Shuffle(len(columns), func(i, j int) { columns[i], columns[j] = columns[j], columns[i] })
		if i%2 == 0 {
			slices.SortFunc(columns, func(a, b [2]string) int { return strings.Compare(a[0], b[0]) })
		}
		var names, cells []string
		for _, c := range columns {
			names, cells = append(names, c[0]), append(cells, c[1])
		}
		delimiter := []string{",", ";", "\t", "|"}[r.IntN(4)]
		text := strings.Join(names, delimiter) + "\n" + strings.Join(cells, delimiter)
		require.Equal(t, []string{b.Line()}, texttest.ReadText(t, text), text)
	}
}
