// Package draw renders boards and searches as pictures: a solution as an animated SVG, a comparison
// as an SVG plot, and the start of a search as a Graphviz tree. Each function returns the text of a
// self-contained file.
package draw

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

// PaddedRows returns the lines of b.String, padded with spaces so that all have the same width.
func PaddedRows(b *npuzzle.Board) (lines []string) {
	_, cols := b.Size()
	digits := len(strconv.Itoa(format.LargestTile(b)))
	width := cols*(digits+1) - 1
	for row := range strings.Lines(b.String()) {
		lines = append(lines, fmt.Sprintf("%-*s", width, strings.TrimSuffix(row, "\n")))
	}
	return lines
}
