// Package partfile reads and writes files that hold the parts of a proof, one on each line, and
// passes the best known solution from one part to another. docs/proofs.md specifies a line's format.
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
	"github.com/npuzzle/npuzzle/internal/text/parttext"
	"github.com/npuzzle/npuzzle/internal/text/source"
)

// maxLineSize is the size of the longest part, plus a CRLF.
const maxLineSize = parttext.MaxSize + 2

// A Line is one line of a file of parts. Its methods may be called only if Err is nil.
type Line struct {
	Position string // the file name and line number, for messages
	Text     string
	Part     npuzzle.Part
	Best     npuzzle.Moves // the shortest solution that Part holds
	Err      error         // why the line is not a valid part; it starts with Position

	split splitKey
}

// A splitKey is equal for the parts of one split, and only for those.
type splitKey struct {
	board, id string
	count     int
}

func parseLine(position, text string) Line {
	line := Line{Position: position, Text: text}
	fields, err := parttext.Parse(text)
	if err == nil {
		err = line.Part.UnmarshalText([]byte(text))
	}
	if err != nil {
		line.Err = fmt.Errorf("%s: %w", position, err)
	}
	line.Best = convertMoves[npuzzle.Move](fields.Best)
	line.split = splitKey{fields.Board, fields.SplitID, fields.Count}
	return line
}

// CheckSameSplit returns an error if l and other came from different splits.
func (l Line) CheckSameSplit(other Line) error {
	if l.split != other.split {
		return fmt.Errorf("%s: the part comes from a different split than %s", l.Position, other.Position)
	}
	return nil
}

// IsPartialLine reports whether text could be the start of a part of b, left by an interrupted write.
// It ignores trailing zero bytes, which a file system may leave in place of data after a crash.
func IsPartialLine(text string, b *npuzzle.Board) bool {
	start := parttext.Prefix(b.Line())
	text = strings.TrimRight(text, "\x00")
	return strings.HasPrefix(start, text) || strings.HasPrefix(text, start)
}

// Distinct returns one of the valid lines for each part, in the order in which the parts first appear.
// It is a line in which the part is done, if there is one. The lines may come from several splits.
// In the result, each line's Best is the shortest solution in any line of its split.
func Distinct(lines []Line) []Line {
	type partKey struct {
		split  splitKey
		number int
	}
	var distinct []Line
	indexes := map[partKey]int{}
	best := map[splitKey]npuzzle.Moves{}
	for _, line := range lines {
		if known, ok := best[line.split]; !ok || len(line.Best) < len(known) {
			best[line.split] = line.Best
		}
		number, _ := line.Part.Index()
		key := partKey{line.split, number}
		if i, seen := indexes[key]; !seen {
			indexes[key] = len(distinct)
			distinct = append(distinct, line)
		} else if !distinct[i].Part.Done() {
			distinct[i] = line
		}
	}
	for i, line := range distinct {
		distinct[i].Best = best[line.split]
	}
	return distinct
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
		scanner := bufio.NewScanner(source.New(r))
		scanner.Buffer(nil, maxLineSize)
		number := 1
		for ; scanner.Scan(); number++ {
			text := scanner.Text()
			if strings.TrimSpace(text) != "" && !yield(parseLine(position(number), text)) {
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
