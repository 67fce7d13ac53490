package records

import (
	"fmt"
	"slices"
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
	answer    column // the last one that is named as an answer
	required  int    // the fewest cells that a row can have

	isNamed  bool // the names say where the board is
	isLikely bool // they name a board or a goal, or there are enough of them for a board of the given size
}

// A column is one cell of each row, or several cells that each hold a tile.
type column struct {
	field
	cells []int // their indices in a row, in the order of the board's cells
	end   int   // one more than the highest of those
	width int   // the number of cells in a row of the board, or 0 if the names do not show it
}

// addCell makes the column at index hold the board's next cell.
func (c *column) addCell(index int) {
	c.cells = append(c.cells, index)
	c.end = max(c.end, index+1)
}

// join returns the text of a board that has a cell in each of several columns.
func (c *column) join(cells []syntax.Field) string {
	var text strings.Builder
	for i, index := range c.cells {
		if i > 0 && c.width > 0 && i%c.width == 0 {
			text.WriteByte('/')
		} else if i > 0 {
			text.WriteByte(',')
		}
		text.WriteString(cells[index].Text)
		if cells[index].Text == "" && c.width > 0 {
			text.WriteByte('_')
		}
	}
	return text.String()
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
		if h.setColumns(splitLine(line, delimiter), p) && h.finish(p) && (best == nil || h.isNamed && !best.isNamed) {
			best = h
		}
	}
	return best
}

// setColumns finds the columns from their names, and reports whether those can be a header.
func (h *header) setColumns(names []syntax.Field, p FieldParser) bool {
	h.names = len(names)
	fields := make([]field, len(names))
	for i, name := range names {
		fields[i].Name = strings.TrimSpace(name.Text)
	}
	assignRoles(fields)
	boards := numberedBoards(fields, p)
	for i, f := range fields {
		c := column{field: f, end: i + 1}
		switch board := boards[i]; {
		case board == nil && isData(c.Name):
			return false
		case board == nil:
			c.cells = []int{i}
			h.isLikely = h.isLikely || c.describesPuzzle() && c.role <= syntax.GoalRole
		case c.end < board.end:
			continue
		default:
			c, h.isLikely = *board, h.isLikely || len(board.Name) == 1 || board.width > 0 // "col1" may be above a grid.
		}
		if c.Name != "" || len(c.cells) > 1 {
			h.columns = append(h.columns, c)
		}
	}
	return true
}

// finish completes a header whose columns have been set, and reports whether it can be one.
func (h *header) finish(p FieldParser) bool {
	// A spreadsheet pads a title with empty cells, but a data frame leaves only its index unnamed.
	if c := h.columns; len(c) == 0 || len(c) == 1 && len(c[0].cells) == 1 && (c[0].end == 1 || h.delimiter == '|') {
		return false
	}
	h.isNamed = h.has(syntax.BoardRole) || h.has(syntax.StartRole)
	if cells := p.Size.Cells(); cells > 0 && h.names > cells && !h.isNamed {
		h.isLikely = true
		h.addWindows(cells)
	}
	for _, c := range h.columns {
		if c.describesPuzzle() || !h.isNamed {
			h.required = max(h.required, c.end)
		} else if c.role == syntax.AnswerRole {
			h.answer = c
		}
	}
	return true
}

func (c column) describesPuzzle() bool {
	return c.role != syntax.NoRole && c.role <= syntax.MentionsGoal
}

// isData reports whether a name is a number or has several, as the cells of a record or a grid do, or
// is the end of a grid: closing brackets, or a rule such as +--+.
func isData(name string) bool {
	if strings.Trim(name, "])+-") == "" && (strings.ContainsAny(name, "])") || strings.Contains(name, "+--")) {
		return true
	}
	numbers := len(syntax.Numbers(name))
	return numbers > 3 || numbers > 0 && !strings.ContainsFunc(name, unicode.IsLetter)
}

// addWindows adds an unnamed column for each run of cells that is as long as a board.
func (h *header) addWindows(cells int) {
	const maxWindows = 64
	indices := make([]int, h.names)
	for i := range indices {
		indices[i] = i
	}
	for first := 0; first+cells <= h.names && first < maxWindows; first++ {
		c := column{cells: indices[first:][:cells], end: first + cells}
		c.Name = fmt.Sprintf("columns %d-%d", first+1, first+cells)
		h.columns = append(h.columns, c)
	}
}

// fits reports whether a row has the header's board, goal and size, and no cells beyond the header.
func (h *header) fits(cells []syntax.Field) bool {
	isFilled := func(cell syntax.Field) bool { return cell.Text != "" }
	return len(cells) >= h.required && !slices.ContainsFunc(cells[min(h.names, len(cells)):], isFilled)
}

// read returns the record in a row, and reports whether a board was found in it.
func (h *header) read(p FieldParser, at syntax.Position, cells []syntax.Field) (r Result, found bool) {
	var fields []field
	for i, c := range h.columns {
		if c.end > len(cells) {
			if h.answer.end > len(cells) { // An empty answer at the end of a row may have been trimmed.
				fields = append(fields, h.answer.field)
				fields[i].Position = at
			}
			break
		}
		fields = append(fields, c.field)
		fields[i].Position, fields[i].Text = cells[c.cells[0]].Position, cells[c.cells[0]].Text
		if len(c.cells) > 1 {
			fields[i].Text = c.join(cells)
		}
	}
	row := &record{Position: at, fields: fields}
	if h.fits(cells) {
		return p.read(row)
	}
	r.Board.Record, r.Err = row.details(), at.NewError(fmt.Sprintf("the header has %d fields, but this row has %d; "+
		"put quotes around a field that contains %q", h.names, len(cells), h.delimiter))
	return r, false
}

// has reports whether a column has the given role.
func (h *header) has(r syntax.Role) bool {
	return slices.ContainsFunc(h.columns, func(c column) bool { return c.role == r })
}

// mayBeTwoTitles reports whether the header could be the titles of two grids that stand side by side.
func (h *header) mayBeTwoTitles() bool {
	return len(h.columns) == 2 && len(h.columns[0].cells)+len(h.columns[1].cells) == 2 &&
		h.has(syntax.GoalRole) && h.delimiter != ',' && h.delimiter != ';'
}

// isCertain reports whether the header could not be a title.
func (h *header) isCertain() bool { return h.isNamed && h.has(syntax.GoalRole) && !h.mayBeTwoTitles() }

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
