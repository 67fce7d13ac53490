package slidetable

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// The oracle lists the colour sequences in the order that the file format specifies, by trying every
// packed value in turn.
func TestLinesAreNumberedAsInTheFileFormat(t *testing.T) {
	const rows, cols, tiles = 2, 3, 5
	c := Colouring{grid.Shape{Rows: rows, Cols: cols}, 0x322101}
	require.Equal(t, "2x3-slides-101223", c.String())
	table, err := New(jobtest.Worker(t), c)
	require.NoError(t, err)
	defer table.Free()

	var sequences [][]int
	for packed := range Board(0x33333) {
		sequence := make([]int, tiles)
		for i := range sequence {
			sequence[i] = packed.At(i)
		}
		if slices.Equal(slices.Sorted(slices.Values(sequence)), []int{1, 1, 2, 2, 3}) {
			sequences = append(sequences, sequence)
		}
	}
	require.EqualValues(t, len(sequences)*rows*cols, c.States())

	columnsStart := (len(sequences)*rows + 63) / 64 * 64
	for rank, sequence := range sequences {
		for blank := range rows * cols {
			var b Board
			for cell, colour := range slices.Insert(slices.Clone(sequence), blank, 0) {
				b = b.With(cell, colour)
			}
			require.EqualValues(t, rank*rows+blank/cols, table.address(b, uint8(blank), AlongRow))
			if blank < cols {
				require.EqualValues(t, columnsStart+rank*cols+blank, table.address(b, uint8(blank), AlongColumn))
			}
		}
	}
}
