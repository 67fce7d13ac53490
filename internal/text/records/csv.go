package records

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle/internal/text/source"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A CSVReader reads tables that have a header, and a board in each row.
//
// A title such as "Puzzle, week 3" looks like a header, so a table starts only at a row that fits the
// header above it. From there on, every row is a record, until another header or text that stands
// apart from the table.
type CSVReader struct {
	Source *source.Source
	Fields FieldParser

	header   *header
	inTable  bool // a row has fitted the header
	afterGap bool // the last line was empty
	title    Row  // the header's own line, until it is clear whether it is a title instead
}

// A Row is the outcome of offering a line to a CSVReader.
type Row struct {
	Consumed bool     // the line was a header, a record or an empty row, and has been consumed
	Results  []Result // the record, if it was one

	// Title, if not "", is an earlier line that was consumed as a header, but has turned out not to be.
	Title     string
	TitleLine int
}

// HasHeader reports whether the next line may be a record.
func (c *CSVReader) HasHeader() bool { return c.inTable || c.title.Title != "" }

// Read offers the reader the source's next line. Its errors are those of the source.
func (c *CSVReader) Read(line string) (Row, error) {
	afterGap := c.afterGap
	if c.afterGap = strings.Trim(line, " \t\n\",;|:-") == ""; c.afterGap {
		if c.HasHeader() {
			c.Source.Consume(len(line))
		}
		return Row{Consumed: c.HasHeader()}, nil
	}
	if c.header == nil {
		return c.readHeader(line), nil
	}

	cells, size, err := c.split(line)
	if err != nil {
		return Row{}, err
	}
	result, found := c.header.read(c.Fields, c.Source.Position(), cells)
	isComment := strings.HasPrefix(line, "# ") || line[0] == '#' && !found
	if !found && !(c.inTable && isComment) {
		if h := newHeader(line, c.Fields); h != nil && (h.isNamed || !c.inTable || afterGap && len(cells) == 1) {
			return c.readHeader(line), nil
		}
	}
	var isRecord bool
	switch {
	case isComment:
		return Row{}, nil
	case !c.inTable:
		isRecord = c.header.startsTable(c.Fields, cells, result, found)
	case c.header.fits(cells):
		isRecord = true
	default:
		standsApart := afterGap && len(cells) == 1 || c.Fields.holdsBoard(line) && !strings.Contains(line, `"`)
		isRecord = !standsApart
	}
	row := c.title
	c.title, c.inTable = Row{}, isRecord
	if !isRecord {
		return row, nil
	}
	c.Source.Consume(size)
	return Row{Consumed: true, Results: []Result{result}}, nil
}

// readHeader makes line the header, if it can be one.
func (c *CSVReader) readHeader(line string) Row {
	h := newHeader(line, c.Fields)
	if h == nil {
		return Row{}
	}
	row := c.title
	c.header, c.inTable, c.title = h, false, Row{}
	if h.isLikely || h.isNamed { // The free-form parser would take it for a row, or the title of a goal.
		c.title = Row{Title: strings.TrimSuffix(line, "\n"), TitleLine: c.Source.Position().Line}
		c.Source.Consume(len(line))
		row.Consumed = true
	}
	return row
}

// split returns the cells of the record that starts with line, and its size in bytes. A quoted cell
// may go on for more lines. If its quotes are wrong, the record is only this line, so that the next
// record is not lost with it.
func (c *CSVReader) split(line string) (cells []syntax.Field, size int, err error) {
	ahead, at := &source.Lookahead{Source: c.Source}, c.Source.Position()
	if strings.Contains(line, `"`) && line[0] != '#' {
		cells, err = splitRecord(ahead, c.header.delimiter, false)
		size = ahead.Offset
		if errors.As(err, new(*csv.ParseError)) || errors.Is(err, source.ErrTooLong) {
			cells, err = nil, nil
		}
	}
	if cells == nil && err == nil {
		cells, size = splitLine(line, c.header.delimiter), len(line)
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

// splitRecord returns the cells of the first record in text, with positions as package csv gives them.
func splitRecord(text io.Reader, delimiter rune, lazyQuotes bool) ([]syntax.Field, error) {
	r := csv.NewReader(text)
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = delimiter, lazyQuotes, delimiter != '\t'
	texts, err := r.Read()
	if err != nil {
		return nil, fmt.Errorf("reading a CSV record: %w", err)
	}
	cells := make([]syntax.Field, len(texts))
	for i, text := range texts {
		cells[i].Text = strings.TrimRight(text, " \n")
		cells[i].Line, cells[i].Column = r.FieldPos(i)
	}
	return slices.Clip(cells), nil
}
