package freeform_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// A style is one way to write a grid.
type style struct {
	frame
	blank string
	width int // of a cell; negative for flush left
}

type frame struct {
	open, rowOpen, between, rowClose, betweenRows, close string
	showsEmptyCells                                      bool
}

var frames = []frame{
	{"", "", " ", "", "\n", "", false},
	{"", "  ", "   ", " ", "\n\n", "", false},
	{"", "", ",", "", "\r\n", "", true},
	{"", "", ", ", ",", "\n", "", true},
	{"", "", "\t", "", "\n", "", true},
	{"", `"`, `";"`, `"`, "\n", "", true},
	{"", "", " | ", "", "\n-----\n", "", true},
	{"+--+\n", "| ", " | ", " |", "\n+--+\n", "\n+--+", true},
	{"", "", " ", "", "/", "", false},
	{"", "", ",", "", " / ", "", false},
	{"[", "[", ", ", "]", ", ", "]", false},
	{"{\n", "  {", ",", "}", ",\n", "\n};", false},
	{"array([", "[", " ", "]", "\n ", "])", false},
	{"", "[", ", ", "]", "\n", "", false},
}

func randomStyle(r *rand.Rand, cells int) style {
	digits := len(strconv.Itoa(cells))
	s := style{frame: frames[r.IntN(len(frames))], width: []int{0, digits, -digits}[r.IntN(3)]}
	marks := []string{"0", "0", "_", "x", "-", "-1", "*", strconv.Itoa(cells)}
	if s.showsEmptyCells || s.frame == frames[0] && s.width != 0 {
		marks = append(marks, "", "")
	}
	s.blank = marks[r.IntN(len(marks))]
	return s
}

func (s style) write(rows [][]string) string {
	var lines []string
	for _, row := range rows {
		var cells []string
		for _, cell := range row {
			if cell == "0" {
				cell = s.blank
			}
			cells = append(cells, fmt.Sprintf("%*s", s.width, cell))
		}
		lines = append(lines, s.rowOpen+strings.Join(cells, s.between)+s.rowClose)
	}
	return s.open + strings.Join(lines, s.betweenRows) + s.close + "\n"
}

func labelsOf(b *npuzzle.Board) (rows [][]string) {
	for _, row := range b.Rows() {
		rows = append(rows, strings.Fields(strings.Trim(fmt.Sprint(row), "[]")))
	}
	return rows
}

// nearOrFar returns a shuffled board, or one near its goal, whose first rows look like a smaller board.
func nearOrFar(r *rand.Rand, rows, cols int) *npuzzle.Board {
	if r.IntN(2) == 0 {
		return puzzletest.Shuffled(r, rows, cols, nil)
	}
	b := puzzletest.Scrambled(r, rows, cols, puzzletest.Layouts[r.IntN(2)], r.IntN(8))
	_ = b.SetGoal(npuzzle.BlankLast) // a layout fits every size
	return b
}

func TestBatchesInRandomStyles(t *testing.T) {
	r := puzzletest.Seeded(41)
	for range 6000 {
		rows, cols := 2+r.IntN(4), 2+r.IntN(4)
		s, count := randomStyle(r, rows*cols), 1+r.IntN(3)
		text := []string{"", "Week 3\n", fmt.Sprintln(rows, cols), "100\n"}[r.IntN(4)]
		separator := []string{"", "\n", "Next one\n", fmt.Sprintln(rows, cols)}[r.IntN(4)]
		if cols == 2 { // where a first row can pass for a size, only a title parts boards beyond doubt
			separator = "Next one\n"
		}
		var want []string
		for i := range count {
			b := nearOrFar(r, rows, cols)
			if want = append(want, b.Line()); i > 0 {
				text += separator
			}
			text += s.write(labelsOf(b))
		}
		if read := readText(t, text); !slices.Equal(read, want) {
			t.Errorf("%q gave %q", text, read)
		}
	}
}

// One slip in a grid must never give a board, unless it is the one that was meant.
func TestASlipIsNeverMisread(t *testing.T) {
	r := puzzletest.Seeded(42)
	for range 6000 {
		rows, cols := 2+r.IntN(4), 3+r.IntN(3)
		b, s := nearOrFar(r, rows, cols), randomStyle(r, rows*cols)
		labels, row, col := labelsOf(b), r.IntN(rows), r.IntN(cols)
		kind := r.IntN(4)
		switch slip := []string{"2a", "l1", "99", "oops", strconv.Itoa(1 + r.IntN(rows*cols-1))}[r.IntN(5)]; {
		case labels[row][col] == "0", kind == 0 && s.blank == "": // with two cells absent, the text can be a true smaller board
			continue
		case kind == 0:
			labels[row] = slices.Delete(labels[row], col, col+1)
		case kind == 1:
			labels[row] = slices.Insert(labels[row], col+1, slip)
		default:
			labels[row][col] = slip
		}
		text := s.write(labels)
		read := readText(t, text)
		if !slices.Equal(read, []string{b.Line()}) && !slices.ContainsFunc(read, func(s string) bool { return s[0] == '!' }) {
			t.Errorf("%q gave %q", text, read)
		}
	}
}

func TestParseReadsStringBack(t *testing.T) {
	r := puzzletest.Seeded(40)
	check := func(b *npuzzle.Board) {
		read, err := npuzzle.Parse(b.String())
		if err != nil || !slices.EqualFunc(read.Rows(), b.Rows(), slices.Equal) {
			t.Fatalf("%.300q: %v", b.String(), err)
		}
	}
	for _, o := range puzzletest.Oracles() {
		for _, tiles := range o.Sample(2000) {
			check(o.Board(tiles))
		}
	}
	shapes := [][2]int{{npuzzle.MaxSide, npuzzle.MaxSide}, {2, npuzzle.MaxSide}, {npuzzle.MaxSide, 2}, {npuzzle.MaxSide, 3}, {60, 2}}
	for rows := 2; rows <= 11; rows++ {
		for cols := 2; cols <= 11; cols++ {
			shapes = append(shapes, [2]int{rows, cols})
		}
	}
	for _, shape := range shapes {
		n := shape[0] * shape[1]
		for cell := range n {
			// The first and last few cells have the hard cases: short rows that look like headers.
			if cell < 5 || cell > n-3 || n < 200 && r.IntN(3) == 0 {
				for _, b := range []*npuzzle.Board{puzzletest.Shuffled(r, shape[0], shape[1], nil), puzzletest.Solved(shape[0], shape[1], nil)} {
					rows, cols := b.Rows(), shape[1]
					row, col := b.Find(0)
					rows[row][col], rows[cell/cols][cell%cols] = rows[cell/cols][cell%cols], 0
					swapped, err := npuzzle.FromRows(rows)
					require.NoError(t, err)
					check(swapped)
				}
			}
		}
	}
}
