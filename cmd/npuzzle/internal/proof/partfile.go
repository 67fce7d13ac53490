package proof

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/internal/text/parttext"
	"github.com/npuzzle/npuzzle/internal/text/source"
)

// This file reads and writes files that hold the parts of a proof, one on each line.

// maxLineSize is the size of the longest part, plus a CRLF.
const maxLineSize = parttext.MaxSize + 2

// A Line is one line of a file of parts. Its methods may be called only if Err is nil.
type Line struct {
	Position string // the file name and line number, for messages
	Text     string
	Part     npuzzle.Part
	Err      error // why the line is not a valid part; it starts with Position

	split      splitKey
	bestLength int // of the solution that Part holds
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
	line.bestLength = len(fields.Best)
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

// BySplit returns one of the valid lines for each part, grouped by split in the order in which the splits
// first appear. It is a line in which the part is done, if there is one, and otherwise the one with the
// shortest solution.
//
// In each group, the parts that are done come first, and then those with the shortest solutions. A Solver
// that is given them in this order starts every search with the best solution known.
func BySplit(lines []Line) (splits [][]Line) {
	indexes := map[splitKey]int{}
	for _, line := range lines {
		if _, ok := indexes[line.split]; !ok {
			indexes[line.split], splits = len(splits), append(splits, nil)
		}
		splits[indexes[line.split]] = append(splits[indexes[line.split]], line)
	}
	rank := func(l Line) int {
		if l.Part.Done() {
			return -1
		}
		return l.bestLength
	}
	for i, split := range splits {
		slices.SortStableFunc(split, func(a, b Line) int { return cmp.Compare(rank(a), rank(b)) })
		seen := map[int]bool{}
		splits[i] = slices.DeleteFunc(split, func(l Line) bool {
			number, _ := l.Part.Index()
			isRepeat := seen[number]
			seen[number] = true
			return isRepeat
		})
	}
	return splits
}

// Merge is like [npuzzle.Merge]. If the proof is not finished, the Solution still has the shortest
// solution in any of the parts.
func Merge(parts []npuzzle.Part) (npuzzle.Solution, error) {
	solution, err := npuzzle.Merge(parts)
	if incomplete := (*parttext.IncompleteError)(nil); errors.As(err, &incomplete) {
		for _, d := range incomplete.Best {
			solution.Moves = append(solution.Moves, npuzzle.Move(d))
		}
	}
	return solution, err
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
	return input.Cancellable(ctx, func(yield func(Line) bool) {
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
			yield(errorLine(format.Truncate(name), errors.Unwrap(err))) // the wrapper repeats the name
			return
		}
		defer func() { _ = file.Close() }() // nothing was written, so nothing can be lost
		Read(file, name)(yield)
	}
}
