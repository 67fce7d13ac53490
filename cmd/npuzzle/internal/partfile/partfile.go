// Package partfile reads and writes files that hold the parts of a proof, one on each line.
// docs/proofs.md specifies the format of a line.
package partfile

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/message"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/stream"
)

// maxLineSize is the size of the longest part, plus a CRLF.
const maxLineSize = 64<<20 + 2

// The indexes of some of a line's semicolon-separated fields.
const (
	boardField = 1
	splitField = 2 // identifies the split that the part came from
	indexField = 3 // "number/count"
)

// A Line is one line of a file of parts. Its methods may be called only if Err is nil.
type Line struct {
	Position string // the file name and line number, for messages
	Text     string
	Part     npuzzle.Part
	Err      error // why the line is not a valid part; it starts with Position
}

func (l Line) field(index int) string { return strings.SplitN(l.Text, ";", index+2)[index] }

// Board returns the board that was split.
func (l Line) Board() *npuzzle.Board { return npuzzle.MustParse(l.field(boardField)) }

// Index returns the part's number, from 1, and the number of parts in its split.
func (l Line) Index() (number, count int) {
	_, _ = fmt.Sscanf(l.field(indexField), "%d/%d", &number, &count) // UnmarshalText has validated it
	return number, count
}

// CheckSameSplit returns an error if l and other came from different splits.
func (l Line) CheckSameSplit(other Line) error {
	if l.field(splitField) != other.field(splitField) {
		return fmt.Errorf("%s: the part comes from a different split than %s", l.Position, other.Position)
	}
	return nil
}

// IsPartialLine reports whether text could be the start of a part of b, left by an interrupted write.
// It ignores trailing zero bytes, which a file system may leave in place of data after a crash.
func IsPartialLine(text string, b *npuzzle.Board) bool {
	start := "npuzzle-part 1;" + b.Line() + ";"
	text = strings.TrimRight(text, "\x00")
	return strings.HasPrefix(start, text) || strings.HasPrefix(text, start)
}

// Write writes a line for each part. Each line is a single call to w.Write, so that short lines from
// several processes are not interleaved.
func Write(w io.Writer, parts ...npuzzle.Part) error {
	for _, part := range parts {
		line, err := part.MarshalText()
		if err != nil {
			return err
		}
		if _, err := w.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return nil
}

// Read yields the lines of r that are not blank, and then any read error as a final Line. name
// identifies r in messages.
func Read(r io.Reader, name string) iter.Seq[Line] {
	position := func(number int) string { return fmt.Sprintf("%s: line %d", name, number) }
	return func(yield func(Line) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(nil, maxLineSize)
		number := 1
		for ; scanner.Scan(); number++ {
			line := Line{Position: position(number), Text: scanner.Text()}
			if strings.TrimSpace(line.Text) == "" {
				continue
			}
			if err := line.Part.UnmarshalText(scanner.Bytes()); err != nil {
				line.Err = fmt.Errorf("%s: %w", line.Position, err)
			}
			if !yield(line) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield(errorLine(position(number), err))
		}
	}
}

func errorLine(position string, err error) Line {
	return Line{Position: position, Err: fmt.Errorf("%s: %w", position, err)}
}

// ReadFiles yields the lines of the named files until ctx is done. The name "-", or an empty list,
// means stdin. A file that cannot be opened is yielded as a Line with an error.
func ReadFiles(ctx context.Context, stdin io.Reader, names []string) iter.Seq[Line] {
	if len(names) == 0 {
		names = []string{"-"}
	}
	return stream.Cancellable(ctx, func(yield func(Line) bool) {
		for _, name := range names {
			for line := range readFile(stdin, name) {
				if !yield(line) {
					return
				}
			}
		}
	})
}

func readFile(stdin io.Reader, name string) iter.Seq[Line] {
	if name == "-" {
		return Read(stdin, "standard input")
	}
	return func(yield func(Line) bool) {
		file, err := os.Open(name)
		if err != nil {
			yield(errorLine(message.Truncate(name), errors.Unwrap(err))) // the wrapper repeats the name
			return
		}
		defer func() { _ = file.Close() }() // nothing was written, so nothing can be lost
		Read(file, name)(yield)
	}
}
