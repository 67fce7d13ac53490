package records

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// delimiters lists the characters that may separate the cells of a table.
const delimiters = "\t;|,"

// A header says which cells of a row make up each field of a record.
type header struct {
	delimiter rune
	names     int // the number of cells in the header
	columns   []column

	isNamed  bool // the names say where the board is
	isLikely bool // they name a board or a goal, or there are enough of them for a board of the given size
}

// A column is one cell of each row, or a run of cells that each hold a tile.
type column struct {
	field
	first, width int
}

// newHeader returns the header that line would be, or nil if it cannot be one.
func newHeader(line string, p FieldParser) (best *header) {
	const maxBytes = 1 << 20
	if len(line) > maxBytes || !strings.ContainsFunc(line, unicode.IsLetter) || strings.ContainsAny(line, "{}>") ||
		strings.Contains(line, "<-") {
		return nil
	}
	for _, delimiter := range delimiters {
		if !strings.ContainsRune(line, delimiter) {
			continue
		}
		h := &header{delimiter: delimiter}
		if h.setColumns(splitLine(line, delimiter), p) && (best == nil || h.isNamed && !best.isNamed) {
			best = h
		}
	}
	return best
}

// setColumns finds the columns from their names, and reports whether those can be a header.
func (h *header) setColumns(names []syntax.Field, p FieldParser) bool {
	h.names = len(names)
	isGraded := slices.ContainsFunc(names, func(name syntax.Field) bool { return name.Text == gradedField })
	for i := 0; i < len(names); {
		c := column{field: field{Field: syntax.Field{Name: strings.TrimSpace(names[i].Text)}}, first: i, width: 1}
		if run := numberedRun(names[i:]); isBoardLength(run, p) && run < len(names) {
			c.Name, c.width = strings.TrimRight(c.Name, "0123456789"), run
			c.role = roleOfRun(c.Name)
		} else if isData(c.Name) {
			return false
		} else {
			c.role = roleOf(c.Name, isGraded)
			h.isLikely = h.isLikely || c.role == boardRole || c.role == goalRole
		}
		if i += c.width; c.Name != "" || c.width > 1 {
			h.columns = append(h.columns, c)
		}
	}
	// A spreadsheet pads a title with empty cells, but a data frame leaves only its index unnamed.
	if len(h.columns) == 0 || len(h.columns) == 1 && (h.columns[0].first == 0 || h.delimiter == '|') {
		return false
	}
	h.isNamed = h.has(boardRole)
	if cells := p.Size.Cells(); cells > 0 && h.names > cells {
		h.isLikely = true
		h.addWindows(cells)
	}
	return true
}

// isData reports whether a name is a number or has several, as the cells of a record or a grid do, or
// is the end of a grid: closing brackets, or a rule such as +--+.
func isData(name string) bool {
	if strings.Trim(name, "])+-") == "" && (strings.ContainsAny(name, "])") || strings.Contains(name, "+--")) {
		return true
	}
	numbers := countNumbers(name)
	return numbers > 3 || numbers > 0 && !strings.ContainsFunc(name, unicode.IsLetter)
}

func countNumbers(text string) int {
	return len(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }))
}

// numberedRun returns how many of the first names end in 0, 1, 2 and so on, or in 1, 2, 3 and so on.
func numberedRun(names []syntax.Field) (length int) {
	next := 0
	for _, name := range names {
		number, err := strconv.Atoi(name.Text[len(strings.TrimRight(name.Text, "0123456789")):])
		if err != nil || number != next && (length > 0 || number != 1) {
			break
		}
		next = number + 1
		length++
	}
	return length
}

// isBoardLength reports whether a flat list of the given length would be a board.
func isBoardLength(cells int, p FieldParser) bool {
	if p.Size.Cells() > 0 {
		return cells == p.Size.Cells()
	}
	side := int(math.Sqrt(float64(cells)))
	return side > 2 && side*side == cells
}

// addWindows adds an unnamed column for each run of cells that is as long as a board, unless
// the names say where the board is.
func (h *header) addWindows(cells int) {
	const maxWindows = 64
	for first := 0; !h.isNamed && first+cells <= h.names && first < maxWindows; first++ {
		c := column{first: first, width: cells}
		c.Name = fmt.Sprintf("columns %d-%d", first+1, first+cells)
		h.columns = append(h.columns, c)
	}
}

// fits reports whether a row has the header's board and goal, and no cells beyond the header.
func (h *header) fits(cells []syntax.Field) bool {
	isMissing := func(c column) bool {
		return c.first+c.width > len(cells) && (c.role == boardRole || c.role == goalRole || !h.isNamed)
	}
	isFilled := func(cell syntax.Field) bool { return cell.Text != "" }
	extra := cells[min(h.names, len(cells)):]
	return !slices.ContainsFunc(h.columns, isMissing) && !slices.ContainsFunc(extra, isFilled)
}

// read returns the record in a row, and reports whether a board was found in it.
func (h *header) read(p FieldParser, at syntax.Position, cells []syntax.Field) (r Result, found bool) {
	if !h.fits(cells) {
		return Result{Err: at.NewError(fmt.Sprintf("the header has %d fields, but this row has %d; "+
			"put quotes around a field that contains %q", h.names, len(cells), h.delimiter))}, false
	}
	fields := make([]field, len(h.columns))
	for i, c := range h.columns {
		fields[i] = c.field
		if c.first >= len(cells) {
			fields[i].Position = at
			continue
		}
		fields[i].Position, fields[i].Text = cells[c.first].Position, cells[c.first].Text
		if c.width > 1 {
			texts := make([]string, c.width)
			for j := range texts {
				texts[j] = cells[c.first+j].Text
			}
			fields[i].Text = strings.Join(texts, ",")
		}
	}
	return p.read(at, fields)
}

// has reports whether a column has the given role.
func (h *header) has(r role) bool {
	return slices.ContainsFunc(h.columns, func(c column) bool { return c.role == r })
}

// mayBeTwoTitles reports whether the header could be the titles of two grids that stand side by side.
func (h *header) mayBeTwoTitles() bool {
	return len(h.columns) == 2 && h.has(goalRole) && h.delimiter != ',' && h.delimiter != ';'
}

// isCertain reports whether the header could not be a title.
func (h *header) isCertain() bool { return h.isNamed && h.has(goalRole) && !h.mayBeTwoTitles() }

// startsTable reports whether the first row under a header shows that it is one, given what read returned.
func (h *header) startsTable(p FieldParser, cells []syntax.Field, r Result, found bool) bool {
	switch {
	case len(cells) < 2:
		return false
	case h.mayBeTwoTitles():
		return slices.ContainsFunc(cells, func(cell syntax.Field) bool { return p.holdsBoard(cell.Text) })
	case h.isLikely:
		return found || h.fits(cells) && len(cells) >= h.names
	}
	return found && (r.Err == nil || h.isNamed)
}
