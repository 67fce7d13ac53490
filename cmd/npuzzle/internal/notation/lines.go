package notation

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/message"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/stream"
)

// A Line is one line of a file of answers.
type Line struct {
	Number int // from 1
	Text   string
}

// emptySolution matches what the solve command prints for a board that is already solved.
var emptySolution = regexp.MustCompile(`^# 0 (moves|slides)$`)

func isEmpty(l Line) bool { return l.Text == "" }

func isComment(l Line) bool {
	return strings.HasPrefix(l.Text, "#") && !emptySolution.MatchString(l.Text)
}

// ReadLines reads a file that has a line of moves for each of the given number of boards, and
// returns those lines. Empty lines and comments are skipped, unless counting them as answers with no
// moves is what makes the numbers agree. It is an error if the numbers cannot be made to agree.
func ReadLines(ctx context.Context, text io.Reader, boards int) ([]Line, error) {
	var all []Line
	for line := range stream.Scan(ctx, text, bufio.ScanLines) {
		if line.Err != nil {
			return nil, line.Err
		}
		all = append(all, Line{Number: len(all) + 1, Text: strings.TrimSpace(stripUTF16(line.Text))})
	}
	without := func(lines []Line, skip func(Line) bool) []Line {
		return slices.DeleteFunc(slices.Clone(lines), skip)
	}
	movesOnly := without(without(all, isEmpty), isComment)
	for _, lines := range [][]Line{movesOnly, without(all, isComment), without(all, isEmpty), all} {
		if len(lines) == boards {
			return lines, nil
		}
	}
	return nil, fmt.Errorf("it has %s of moves, but there are %s",
		message.Count(len(movesOnly), "line"), message.Count(boards, "board"))
}
