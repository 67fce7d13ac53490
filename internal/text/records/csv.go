package records

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle/internal/text/source"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A CSVReader reads tables that have a header, and a board in each row.
//
// A title such as "Puzzle, week 3" looks like a header, so a table starts only if a row below fits it.
// From there on every row is a record, up to another header or to text that stands apart from the table.
type CSVReader struct {
	Source *source.Source
	Fields FieldParser

	header   *header // of the last table
	inTable  bool
	afterGap bool // the last line was empty
}

// Read takes the source's next line, which the caller has peeked at. If that is a header or starts a
// record, Read consumes it and reports that it did. Its errors are those of the source.
func (c *CSVReader) Read(line string) (results []Result, ok bool, err error) {
	afterGap := c.afterGap
	c.afterGap = isEmptyRow(line)
	if c.header != nil && !c.afterGap {
		cells, size, err := c.split(c.header, 0, line)
		if err != nil {
			return nil, false, err
		}
		result, found := c.header.read(c.Fields, c.Source.Position(), cells)
		switch isOneCell := len(cells) == 1 && !found; {
		case strings.HasPrefix(line, "# "), line[0] == '#' && !found && len(cells) < c.header.names:
			return nil, c.readHeader(line), nil // A row may start with "#" too, as the ID #7 does.
		case !found && c.readHeader(line):
			return nil, true, nil
		case isOneCell && afterGap, !c.header.fits(cells) && c.isFreeForm(line, cells):
			c.inTable = c.inTable && !afterGap
		case c.inTable || c.header.startsTable(c.Fields, cells, result, found):
			c.Source.Consume(size)
			c.inTable = true
			return []Result{result}, true, nil
		}
		return nil, false, nil
	}
	return nil, !c.afterGap && c.readHeader(line), nil
}

// IsActive reports whether there has been a table, which the next line may belong to.
func (c *CSVReader) IsActive() bool { return c.header != nil }

func isEmptyRow(line string) bool { return strings.Trim(line, " \t\n\",;|:-`") == "" }

// isFreeForm reports whether a line among the rows is a whole board, a row of a grid or a labelled goal instead.
func (c *CSVReader) isFreeForm(line string, cells []syntax.Field) bool {
	label := line[:max(strings.IndexAny(line, ":=("), 0)]
	return len(cells) == 1 && len(syntax.Numbers(line)) > 1 || c.Fields.holdsBoard(line) ||
		syntax.RoleOf(label) == syntax.GoalRole && !strings.ContainsAny(label, delimiters)
}

// readHeader consumes line if it starts a table. The first line below it that has a digit decides.
func (c *CSVReader) readHeader(line string) bool {
	const maxLines = 16
	h := newHeader(line, c.Fields)
	if h == nil || c.inTable && !h.isNamed {
		return false
	}
	startsTable := h.isCertain()
	for n, offset := 0, len(line); !startsTable && n < maxLines; n++ {
		peeked, _ := c.Source.PeekLine(offset) // An error will recur when the line is read.
		row := string(peeked)
		cells, _, _ := c.split(h, offset, row)
		result, found := h.read(c.Fields, syntax.Position{}, cells)
		if offset += len(row); found || strings.ContainsAny(row, "0123456789") && !strings.HasPrefix(row, "# ") {
			startsTable = h.startsTable(c.Fields, cells, result, found)
			break
		}
		if next := newHeader(row, c.Fields); row == "" || next != nil && next.isLikely {
			break
		}
	}
	if c.header, c.inTable = h, startsTable; startsTable { // If not, a later row may still start it.
		c.Source.Consume(len(line))
	}
	return startsTable
}

// split returns the cells of the record that starts with the line at an offset, and its size
// in bytes. A quoted cell may go on for more lines. If its quotes are wrong, the record is only this line,
// so that the next record is not lost with it.
func (c *CSVReader) split(h *header, start int, line string) (cells []syntax.Field, size int, err error) {
	ahead, at := &source.Lookahead{Source: c.Source, Offset: start}, c.Source.Position()
	if strings.Contains(line, `"`) && line[0] != '#' {
		cells, err = splitRecord(ahead, h.delimiter, false)
		size = ahead.Offset - start
	}
	if size == 0 || errors.As(err, new(*csv.ParseError)) || errors.Is(err, source.ErrTooLong) {
		cells, size, err = splitLine(line, h.delimiter), len(line), nil
	}
	offset, column := 0, 0 // Package csv counts columns in bytes.
	for i := range cells {
		cell := &cells[i]
		if end := min(cell.Column, len(line)+1) - 1; cell.Line == 1 {
			offset, column = end, column+utf8.RuneCountInString(line[offset:end])
			if cell.Column = column + 1; strings.HasPrefix(line[end:], `"`) {
				cell.Column++
			}
		}
		cell.Line += at.Line - 1
	}
	return cells, size, err
}

// splitLine returns the cells of one line, whatever its quotes.
func splitLine(line string, delimiter rune) []syntax.Field {
	cells, _ := splitRecord(strings.NewReader(line), delimiter, true) // Lazy quotes accept any line.
	return cells
}

// splitRecord returns the cells of the first record in text, with positions as package csv gives them.
func splitRecord(text io.Reader, delimiter rune, lazyQuotes bool) ([]syntax.Field, error) {
	r := csv.NewReader(text)
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = delimiter, lazyQuotes, delimiter != '\t'
	texts, err := r.Read()
	if err != nil {
		return nil, err
	}
	cells := make([]syntax.Field, len(texts))
	for i, text := range texts {
		cells[i].Text = asWholeNumber(strings.TrimRight(text, " \n"))
		cells[i].Line, cells[i].Column = r.FieldPos(i)
	}
	return cells, nil
}

// asWholeNumber undoes a spreadsheet's formatting of a board such as 413726058 as 4.13726058E+08 or
// 413726058.0. It returns any other text unchanged.
func asWholeNumber(text string) string {
	const least, greatest = 1e5, 1e10 // the boards of 6 to 10 cells
	if !strings.Contains(text, ".") {
		return text
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && n == math.Trunc(n) && least <= n && n < greatest {
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	return text
}
