package records

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle/internal/text/source"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A CSVReader reads tables that have a header, and a board in each row.
//
// A title such as "Puzzle, week 3" looks like a header, so a table starts only at a row that fits the
// header above it. From there on every row is a record, up to another header or to text that stands
// apart from the table.
type CSVReader struct {
	Source *source.Source
	Fields FieldParser

	// OtherLine receives each line that has turned out not to belong to a table, without its line end.
	OtherLine func(number int, text string)

	header   *header
	inTable  bool
	afterGap bool       // the last line was empty
	held     []heldLine // the header and any prose below it, until it is clear whether a table follows
}

type heldLine struct {
	syntax.Position
	text string
}

// ExpectsRecord reports whether the next line must be offered to this reader before any other.
func (c *CSVReader) ExpectsRecord() bool { return c.inTable || len(c.held) > 0 }

// Read consumes the source's next line, which the caller has peeked at, or the record that starts with
// it. Its errors are those of the source.
func (c *CSVReader) Read(line string) ([]Result, error) {
	at, afterGap := c.Source.Position(), c.afterGap
	c.afterGap = strings.Trim(line, " \t\n\",;|:-`") == ""
	if c.afterGap && c.ExpectsRecord() {
		c.Source.Consume(len(line))
		return nil, nil
	}
	if c.afterGap || c.header == nil {
		c.readOther(line, newHeader(line, c.Fields))
		return nil, nil
	}

	cells, size, err := c.split(line)
	if err != nil {
		return nil, err
	}
	result, found := c.header.read(c.Fields, at, cells)
	var next *header
	if !found {
		next = newHeader(line, c.Fields)
	}
	switch isOneCell := len(cells) == 1 && !found; {
	case c.isComment(line, cells, found):
		c.Source.Consume(len(line))
	case next != nil && next.isNamed, isOneCell && afterGap,
		!c.inTable && !c.header.startsTable(c.Fields, cells, result, found):
		c.inTable = false
		c.readOther(line, next)
	case c.isFreeForm(line, cells):
		c.readOther(line, nil)
	default:
		c.Source.Consume(size)
		return append(c.startTable(), result), nil
	}
	return nil, nil
}

// isComment reports whether a line among the rows is a comment. A row may start with "#" too, as an ID
// such as #7 or a spreadsheet's #N/A does.
func (c *CSVReader) isComment(line string, cells []syntax.Field, hasBoard bool) bool {
	isTooShort := len(cells) < c.header.names && !hasBoard
	return c.ExpectsRecord() && (strings.HasPrefix(line, "# ") || line[0] == '#' && isTooShort)
}

// isFreeForm reports whether a line among the rows is a whole board, a row of a grid or a labelled goal instead.
func (c *CSVReader) isFreeForm(line string, cells []syntax.Field) bool {
	return !c.header.fits(cells) &&
		(len(cells) == 1 && countNumbers(line) > 1 || hasGoalLabel(line) || c.Fields.holdsBoard(line))
}

// hasGoalLabel reports whether a line starts like "Goal:", "target = [" or "goal([".
func hasGoalLabel(line string) bool {
	end := strings.IndexAny(line, ":=("+delimiters)
	if end < 0 || strings.Contains(delimiters, line[end:end+1]) {
		return false
	}
	return roleOf(line[:end], false) == goalRole && slices.ContainsFunc(words(line[:end]), func(word string) bool {
		return word == "goal" || word == "target" || word == "final" // Free-form text has no other names for it.
	})
}

// startTable returns an error for each line that was held below the header, since they were rows.
func (c *CSVReader) startTable() (results []Result) {
	for _, line := range c.held[min(1, len(c.held)):] {
		results = append(results, Result{Err: line.NewError(syntax.Quote(line.text) + " holds no board")})
	}
	c.inTable, c.held = true, nil
	return results
}

// readOther consumes a line that is not a record. If it could be a header, h is not nil.
func (c *CSVReader) readOther(line string, h *header) {
	const maxHeld = 16
	current := heldLine{c.Source.Position(), strings.TrimSuffix(line, "\n")}
	c.Source.Consume(len(line))
	mayBeBadRow := len(c.held) > 0 && len(c.held) < maxHeld && !strings.ContainsFunc(line, unicode.IsDigit)
	if mayBeBadRow && (h == nil || !h.isLikely) {
		c.held = append(c.held, current)
		return
	}
	c.Flush()
	if h != nil {
		c.header, c.inTable = h, h.isCertain()
	}
	switch {
	case h == nil || !h.isLikely && !h.isNamed:
		c.OtherLine(current.Line, current.text)
	case !c.inTable: // The free-form parser might take it for a row, or for the title of a goal.
		c.held = []heldLine{current}
	}
}

// Flush passes on the lines that are held, because no table follows them.
func (c *CSVReader) Flush() {
	for _, line := range c.held {
		c.OtherLine(line.Line, line.text)
	}
	c.held = nil
}

// split returns the cells of the record that starts with line, and its size in bytes. A quoted cell
// may go on for more lines. If its quotes are wrong, the record is only this line, so that the next
// record is not lost with it.
func (c *CSVReader) split(line string) (cells []syntax.Field, size int, err error) {
	ahead, at := &source.Lookahead{Source: c.Source}, c.Source.Position()
	if strings.Contains(line, `"`) && line[0] != '#' {
		cells, err = splitRecord(ahead, c.header.delimiter, false)
		size = ahead.Offset
	}
	if size == 0 || errors.As(err, new(*csv.ParseError)) || errors.Is(err, source.ErrTooLong) {
		cells, size, err = splitLine(line, c.header.delimiter), len(line), nil
	}
	for i := range cells {
		cell := &cells[i]
		if cell.Line == 1 { // Package csv counts columns in bytes.
			before := line[:min(cell.Column, len(line))]
			cell.Column = utf8.RuneCountInString(before) + strings.Count(before[max(len(before)-1, 0):], `"`)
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

// buffers saves package csv from allocating a buffer for each record.
var buffers sync.Pool

// splitRecord returns the cells of the first record in text, with positions as package csv gives them.
func splitRecord(text io.Reader, delimiter rune, lazyQuotes bool) ([]syntax.Field, error) {
	buffer, ok := buffers.Get().(*bufio.Reader)
	if !ok {
		buffer = bufio.NewReader(nil)
	}
	defer buffers.Put(buffer)
	defer buffer.Reset(nil)
	buffer.Reset(text)
	r := csv.NewReader(buffer)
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
