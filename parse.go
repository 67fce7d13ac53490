package npuzzle

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/freeform"
)

// Parse reads exactly one board, in any form that a [Reader] takes. Its error is
// a *[ParseError] that wraps [ErrInvalidBoard].
func Parse(text string) (*Board, error) {
	r := NewReader(strings.NewReader(text))
	b, err := r.Read()
	if errors.Is(err, io.EOF) {
		return nil, &ParseError{Line: 1, Column: 1, Err: invalid("the text holds no board")}
	}
	if err != nil {
		return nil, err
	}
	switch _, err := r.Read(); {
	case err == nil:
		return nil, &ParseError{Line: r.last.Line, Column: r.last.Column,
			Err: invalid("a second board starts here; a Reader reads several")}
	case !errors.Is(err, io.EOF):
		return nil, err
	}
	return b, nil
}

// MustParse is [Parse] for text that is known to be right. It panics on an error.
func MustParse(text string) *Board {
	b, err := Parse(text)
	if err != nil {
		panic("npuzzle: MustParse: " + err.Error())
	}
	return b
}

// UnmarshalText replaces b, size and goal too, with the board that [Parse] reads.
// On an error it changes nothing.
func (b *Board) UnmarshalText(text []byte) error {
	if b == nil {
		return invalid("a nil *Board cannot be filled in; use new(Board)")
	}
	read, err := Parse(string(text))
	if err == nil {
		b.tiles, b.cells, b.blank, b.goal = read.tiles, read.cells, read.blank, read.goal
	}
	return err
}

// UnmarshalJSON is [Board.UnmarshalText] for a JSON string, or for lists of tiles such as
// [[1, 2], [3, 0]], whose goal is [BlankLast]. As usual, null changes nothing.
func (b *Board) UnmarshalJSON(data []byte) error {
	text := strings.TrimSpace(string(data))
	switch {
	case text == "null":
		return nil
	case strings.HasPrefix(text, `"`):
		if err := json.Unmarshal(data, &text); err != nil {
			return err
		}
	case !strings.HasPrefix(text, "["):
		return invalid("in JSON a board is a string or a list")
	}
	return b.UnmarshalText([]byte(text))
}

// A Reader reads many boards from a stream, in the manner of encoding/csv, and in
// constant memory. It takes boards as people write and save them:
//
//   - the one-line form of [Board.Line], and the grid of [Board.String];
//   - other grids: with spaces, commas, semicolons, tabs, bars or boxes, and perhaps
//     a title, a size or a count above;
//   - flat lists, one to a line, perhaps numbered; digits such as 413726058; hex;
//   - nested lists, as JSON, Python, Go and C write them.
//
// The blank is 0, a mark such as _ or x, an empty cell, or the number after the
// last tile. A goal follows "->", or has a label such as "Goal:". "#" starts a comment.
// The text is UTF-8, UTF-16 or Windows-1252, at most 4 MiB for one board. Text with two
// readings is an error that says what to add. docs/input.md has the full rules.
//
// Read returns as soon as it has a line that can only be a whole board. Any other
// board waits for what follows it, which may be another row, or its goal.
type Reader struct {
	// Rows and Cols give the size of flat lists; a grid shows its own. With both 0,
	// a flat list must be square. With one 0, that one is found from the length.
	Rows, Cols int

	// Goal is for boards that name none; nil means BlankLast.
	Goal Goal

	// Pairs makes every second board the goal of the one before, whatever their labels. They may
	// also be the two halves of a line. A board with a goal after "->" is a pair by itself, and an odd
	// board left over is an error.
	Pairs bool

	scanner *freeform.Scanner
	last    freeform.Position // of the last board
}

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader) *Reader {
	if r == nil {
		return new(Reader)
	}
	return &Reader{scanner: freeform.NewScanner(r)}
}

// Read returns the next board. After a *[ParseError], the next call goes on with
// the following board. Any other error is final, and is [io.EOF] at the end.
func (r *Reader) Read() (*Board, error) {
	if r.scanner == nil {
		return nil, io.EOF
	}
	for _, side := range []int{r.Rows, r.Cols} {
		if side < 0 || side == 1 || side > MaxSide {
			return nil, invalid(fmt.Sprintf("the Reader has Rows %d and Cols %d, but each is 0 or from 2 to %d",
				r.Rows, r.Cols, MaxSide))
		}
	}
	r.scanner.Size = grid.Shape{Rows: r.Rows, Cols: r.Cols}
	r.scanner.Pairs = r.Pairs
	read, err := r.scanner.Next()
	if fault := (*freeform.Error)(nil); errors.As(err, &fault) {
		return nil, &ParseError{fault.Line, fault.Column, invalid(fault.Cause)}
	}
	if err != nil {
		return nil, err
	}
	r.last = read.Position
	goal, err := r.goalOf(read)
	if err != nil {
		return nil, &ParseError{read.Line, read.Column, err}
	}
	return newBoard(read.Tiles, goal), nil
}

func (r *Reader) goalOf(read freeform.Board) (*goalState, error) {
	switch {
	case read.Goal != nil:
		return newGoalState(read.Shape, read.Goal.Tiles), nil
	case read.Layout != "":
		return resolve(Layout(read.Layout), read.Shape)
	}
	return resolve(r.Goal, read.Shape)
}

// maxMoves is the longest list that ParseMoves reads or Scramble makes.
const maxMoves = 128_000_000

// ParseMoves reads a list of moves: letters ("UULDR"), words ("up, left") or arrows,
// in either case, each perhaps followed by a count ("u2 l d r"). Spaces, commas,
// semicolons, quotes and brackets may stand between them, and "#" starts
// a comment. Text with no moves gives an empty list.
//
// The letters are read as where the blank goes. Speed-solvers and their tools write where the
// tiles go, so for theirs, take the result's [Moves.Opposite].
//
// A list has at most 128 million moves. An error is a *[ParseError] that wraps
// [ErrIllegalMove].
func ParseMoves(text string) (Moves, error) {
	// Count first, so that a list beyond the limit allocates nothing.
	total := 0
	if err := scanMoves(text, func(_ Move, count int) { total += count }); err != nil {
		return nil, err
	}
	moves := make(Moves, 0, total)
	err := scanMoves(text, func(m Move, count int) {
		for range count {
			moves = append(moves, m)
		}
	})
	return moves, err
}

// scanMoves calls emit for each move in text, with its count.
func scanMoves(text string, emit func(m Move, count int)) error {
	for at, total := 0, 0; at < len(text); {
		m, size := leadingMove(text[at:])
		if size == 0 {
			if size = leadingFiller(text[at:]); size == 0 {
				return moveFault(text, at, "is not a move: write U, D, L or R, or up, down, left or right")
			}
			at += size
			continue
		}
		count, end := 1, at+size
		for end < len(text) && '0' <= text[end] && text[end] <= '9' {
			end++
		}
		if end > at+size {
			count, _ = strconv.Atoi(text[at+size : end]) // too many digits give MaxInt
		}
		if count == 0 {
			return moveFault(text, at, "has a count of 0")
		}
		if count > maxMoves-total {
			return moveFault(text, at, fmt.Sprintf("takes the list beyond %d moves", maxMoves))
		}
		emit(m, count)
		at, total = end, total+count
	}
	return nil
}

var moveOfLetter = [256]Move{'u': Up, 'U': Up, 'l': Left, 'L': Left, 'r': Right, 'R': Right, 'd': Down, 'D': Down}

// leadingMove returns the move that text starts with and its length, or 0.
func leadingMove(text string) (m Move, size int) {
	if m = moveOfLetter[text[0]]; m == 0 {
		return leadingArrow(text)
	}
	// No word has a move's letter second, which spares long lists the comparison.
	word := moveNames[m]
	if len(text) >= len(word) && moveOfLetter[text[1]] == 0 && strings.EqualFold(text[:len(word)], word) {
		return m, len(word)
	}
	return m, 1
}

var arrows = [...]string{Up: "↑⬆⇧⇑￪▲", Left: "←⬅⇦⇐￩◀", Right: "→➡⮕⇨⇒￫▶", Down: "↓⬇⇩⇓￬▼"}

// leadingArrow is leadingMove for an arrow, with any mark that asks for it as an emoji.
func leadingArrow(text string) (m Move, size int) {
	r, size := utf8.DecodeRuneInString(text)
	for m = Up; m <= Down && size > 1; m++ {
		if strings.ContainsRune(arrows[m], r) {
			return m, len(text) - len(strings.TrimPrefix(text[size:], "\ufe0f"))
		}
	}
	return 0, 0
}

// leadingFiller returns the length of the separator or comment that text starts with, or 0.
func leadingFiller(text string) int {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r == '#':
		if end := strings.IndexAny(text, "\r\n"); end >= 0 {
			return end
		}
		return len(text)
	case unicode.IsSpace(r) || strings.ContainsRune(",;\"'[](){}\ufeff", r):
		return size
	}
	return 0
}

func moveFault(text string, at int, cause string) error {
	const shown = 20
	word := text[at:min(len(text), at+shown)]
	if end := strings.IndexAny(word, ", \t\r\n"); end > 0 {
		word = word[:end]
	}
	lineStart := strings.LastIndexByte(text[:at], '\n') + 1
	return &ParseError{
		Line:   1 + strings.Count(text[:at], "\n"),
		Column: 1 + utf8.RuneCountInString(text[lineStart:at]),
		Err:    fmt.Errorf("%w: %q %s", ErrIllegalMove, word, cause),
	}
}

// UnmarshalText reads exactly one move, in any form that [ParseMoves] takes.
func (m *Move) UnmarshalText(text []byte) error {
	moves, err := ParseMoves(string(text))
	if err != nil {
		return err
	}
	if len(moves) != 1 {
		return fmt.Errorf("%w: found %d moves where one belongs", ErrIllegalMove, len(moves))
	}
	*m = moves[0]
	return nil
}

// UnmarshalText reads moves as [ParseMoves] does. On an error it changes nothing.
func (ms *Moves) UnmarshalText(text []byte) error {
	moves, err := ParseMoves(string(text))
	if err == nil {
		*ms = moves
	}
	return err
}
