package records_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/puzzletest"
	"github.com/npuzzle/npuzzle/internal/puzzletest/texttest"
)

func TestColumnsNamedByRowAndColumn(t *testing.T) {
	check(t, nil, [][]string{
		{"c00,c01,c02,c10,c11,c12,c20,c21,c22\n$A\n4,1,3,7,2,6,,5,8", "$a", "$a"},
		{"id,s00,s01,s02,s10,s11,s12,s20,s21,s22,g00,g01,g02,g10,g11,g12,g20,g21,g22\n1,$A,$B", "$a -> $b"},
		{"id,c00,c10,c20,c01,c11,c21,c02,c12,c22\n1,$A", "!ambiguous which number is the row"},
		{"id,r1c1,r1c2,r1c3,r2c1,r2c2,r2c3,r3c1,r3c2\n1,4,1,3,7,2,6,0,5", "!lack or repeat a cell of a 3x3 board"},
		{"board,g_0_0,g_0_1,g_0_2,g_1_0,g_1_1,g_1_2,g_2_0,g_2_1,g_2_1\n$a,$B", "!lack or repeat a cell"},
		{"id,r1c1,r2c1,r1c2,r2c2\n7,1,0,2,3", "1 2/0 3"},
		{"board,time11,time21,time12,time22\n$a,0,1,2,3", "$a"},
		{"board,r1c1,r2c2\n$a,0,1", "$a"},
		{"board,time11,time21,time12,time22,time13,time23\n$a,5,7,5,9,8,8", "$a"},
	})
}

func TestRowsAndColumnsInNamesGiveTheShapeAndTheOrder(t *testing.T) {
	r := puzzletest.Seeded(3)
	for range 300 {
		rows, cols, first := 2+r.IntN(4), 2+r.IntN(10), r.IntN(2)
		b, goal := puzzletest.Shuffled(r, rows, cols, nil), puzzletest.Shuffled(r, rows, cols, nil)
		name := []string{"r%dc%d", "Row_%d_Col_%d", "x%[2]dy%[1]d", "c%[2]dr%[1]d"}[r.IntN(4)]
		goalPrefix := []string{"", "g", "g_", "goal_"}[r.IntN(4)]
		var columns [][2]string
		for cell := range rows * cols {
			row, col := cell/cols, cell%cols
			cellName := fmt.Sprintf(name, first+row, first+col)
			columns = append(columns, [2]string{cellName, fmt.Sprint(b.At(row, col))})
			if goalPrefix != "" {
				columns = append(columns, [2]string{goalPrefix + cellName, fmt.Sprint(goal.At(row, col))})
			}
		}
		if goalPrefix != "" {
			require.NoError(t, b.SetGoal(goal))
		}
		r.Shuffle(len(columns), func(i, j int) { columns[i], columns[j] = columns[j], columns[i] })
		var names, cells []string
		for _, c := range columns {
			names, cells = append(names, c[0]), append(cells, c[1])
		}
		text := strings.Join(names, ",") + "\n" + strings.Join(cells, ",")
		require.Equal(t, []string{b.Line()}, texttest.ReadText(t, text), text)
	}
}
