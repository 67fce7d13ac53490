package grade

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/internal/text/source"
)

// A line is one line of a file of answers.
type line struct {
	number int // from 1
	text   string
}

func (l line) isEmpty() bool { return l.text == "" }

// isComment is false for what the solve command prints for a board that is already solved.
func (l line) isComment() bool {
	return strings.HasPrefix(l.text, "#") && l.text != "# 0 moves" && l.text != "# 0 slides"
}

func (l line) hasMoves() bool { return !l.isEmpty() && !l.isComment() }

// MatchLines reads the file that arg refers to, which has a line of moves for each board, and returns
// the boards with their lines. It is an error if the file does not show which line is whose.
// newAttempt is used to try out lines where that is in doubt.
func MatchLines(
	ctx context.Context, stdin io.Reader, arg string, boards []input.Item, newAttempt func(*npuzzle.Board) *Attempt,
) ([]Answer, error) {
	in, err := input.Open(stdin, arg)
	if err != nil {
		return nil, err
	}
	defer func() { _ = in.Close() }() // nothing was written, so nothing can be lost
	var all []line
	for token := range input.Scan(ctx, source.New(in), bufio.ScanLines) {
		if token.Err != nil {
			return nil, fmt.Errorf("%s: %w", in.Name, token.Err)
		}
		all = append(all, line{number: len(all) + 1, text: strings.TrimSpace(token.Text)})
	}
	lines, err := chooseLines(all, len(boards))
	if err == nil {
		err = checkAlignment(all, lines, func(board int, text string) bool {
			if boards[board].Err != nil {
				return false
			}
			attempt := newAttempt(boards[board].Board)
			return attempt.Read(ctx, source.FromString(withoutIndex(text, board+1))) == nil && attempt.Solved()
		})
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.Name, err)
	}
	answers := make([]Answer, len(boards))
	for i, l := range lines {
		answers[i] = Answer{Item: boards[i], text: withoutIndex(l.text, i+1), origin: in.Name, lineOffset: l.number - 1}
	}
	return answers, nil
}

// withoutIndex blanks out the number of a board, such as "2. ", at the start of its answer. "1. " can
// stay, because a list may start with it.
func withoutIndex(text string, number int) string {
	if index := strconv.Itoa(number) + ". "; number > 1 && strings.HasPrefix(text, index) {
		return strings.Repeat(" ", len(index)) + text[len(index):]
	}
	return text
}

// chooseLines returns a line for each of the given number of boards. Empty lines and comments are
// skipped, unless counting them as answers with no moves is what makes the numbers agree.
func chooseLines(all []line, boards int) ([]line, error) {
	without := func(lines []line, skip func(line) bool) []line { return slices.DeleteFunc(slices.Clone(lines), skip) }
	movesOnly := without(without(all, line.isEmpty), line.isComment)
	for _, lines := range [][]line{movesOnly, without(all, line.isComment), without(all, line.isEmpty), all} {
		if len(lines) == boards {
			return lines, nil
		}
	}
	return nil, fmt.Errorf("it has %s of moves, but there are %s",
		format.Count(len(movesOnly), "line"), format.Count(boards, "board"))
}

// checkAlignment returns an error if the number of chosen lines may be right only by accident: a skipped
// empty line is an answer, and two adjacent lines are one. solves reports whether text solves a board.
//
// There is no doubt if every line solves its board. Empty lines under a heading or at the end of a file
// are common, so they raise doubt only if two lines together solve a board that its own line does not.
func checkAlignment(all, chosen []line, solves func(board int, text string) bool) error {
	if slices.ContainsFunc(chosen, line.isEmpty) || !slices.ContainsFunc(all, line.isEmpty) {
		return nil
	}
	var pairs []int // the chosen lines that the next one follows directly
	for i := range len(chosen) - 1 {
		if chosen[i].hasMoves() && chosen[i+1].hasMoves() && chosen[i+1].number == chosen[i].number+1 {
			pairs = append(pairs, i)
		}
	}
	if len(pairs) == 0 {
		return nil
	}
	body := all[:chosen[len(chosen)-1].number]
	if slices.ContainsFunc(all[:chosen[0].number-1], line.isComment) {
		body = body[chosen[0].number-1:]
	}
	if empty := slices.IndexFunc(body, line.isEmpty); empty >= 0 {
		for board, l := range chosen {
			if !solves(board, l.text) {
				return misalignedError(body[empty])
			}
		}
		return nil
	}
	for _, i := range pairs {
		joined := chosen[i].text + "\n" + chosen[i+1].text
		// An empty answer after the two lines leaves them to board i, and one before them to the next.
		for board, side := range [][]line{all[len(all)-1:], all[:chosen[0].number-1]} {
			empty := slices.IndexFunc(side, line.isEmpty)
			if board += i; empty >= 0 && !solves(board, chosen[board].text) && solves(board, joined) {
				return misalignedError(side[empty])
			}
		}
	}
	return nil
}

func misalignedError(empty line) error {
	return fmt.Errorf("line %d is empty, and if it is an answer then another answer takes two lines, so it is "+
		"ambiguous which answer is for which board; remove the line, or put each board and its answer in "+
		"one CSV or JSON record and run check on that file", empty.number)
}
