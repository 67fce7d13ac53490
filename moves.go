package npuzzle

import (
	"fmt"
	"iter"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A Move says where the blank goes. The tile that it swaps with goes the
// opposite way.
type Move uint8

// The four moves, in the order in which [Board.Successors] and the textbook
// solvers try them. Any other value is illegal on every board.
const (
	Up Move = iota + 1
	Left
	Right
	Down
)

var moveNames = [...]string{Up: "up", Left: "left", Right: "right", Down: "down"}

func (m Move) valid() bool { return Up <= m && m <= Down }

func (m Move) letter() byte { return "?ULRD?"[min(m, Down+1)] }

// String returns "up", "left", "right" or "down", or for any other value the
// like of "Move(7)".
func (m Move) String() string {
	if !m.valid() {
		return fmt.Sprintf("Move(%d)", uint8(m))
	}
	return moveNames[m]
}

// Opposite returns the move that undoes m, which is also where m takes the tile.
// An illegal value is its own opposite.
func (m Move) Opposite() Move {
	if !m.valid() {
		return m
	}
	return Move(grid.Dir(m).Opposite())
}

// Moves is a list of moves, made from first to last.
type Moves []Move

// String returns a letter for each move, as in "UULDR", and "?" for an illegal one.
func (ms Moves) String() string {
	letters := make([]byte, len(ms))
	for i, m := range ms {
		letters[i] = m.letter()
	}
	return string(letters)
}

// Inverse returns a new list of the moves that undo ms.
func (ms Moves) Inverse() Moves {
	inverse := slices.Clone(ms)
	for i, m := range ms {
		inverse[len(ms)-1-i] = m.Opposite()
	}
	return inverse
}

// MoveUp moves the blank up. In the top row it returns false and changes nothing.
func (b *Board) MoveUp() bool { return b.Move(Up) }

// MoveDown moves the blank down. In the bottom row it returns false and changes nothing.
func (b *Board) MoveDown() bool { return b.Move(Down) }

// MoveLeft moves the blank left. In the first column it returns false and changes nothing.
func (b *Board) MoveLeft() bool { return b.Move(Left) }

// MoveRight moves the blank right. In the last column it returns false and changes nothing.
func (b *Board) MoveRight() bool { return b.Move(Right) }

// Move makes m and returns true. If m is illegal here, it returns false and
// changes nothing.
func (b *Board) Move(m Move) bool {
	if !b.exists() {
		return false
	}
	to, ok := b.goal.Step(b.blank, grid.Dir(m))
	if ok {
		b.moveBlank(to)
	}
	return ok
}

// moveBlank swaps the blank with the tile on a cell.
func (b *Board) moveBlank(to int) {
	b.cells[b.blank], b.cells[to] = b.cells[to], 0
	b.blank = to
}

// Apply makes all of the moves or none. Its error wraps [ErrIllegalMove], and
// names the first illegal move, counting from 1.
func (b *Board) Apply(moves Moves) error {
	for i, m := range moves {
		if b.Move(m) {
			continue
		}
		for _, made := range slices.Backward(moves[:i]) {
			b.Move(made.Opposite())
		}
		return illegalMove(i, m)
	}
	return nil
}

// illegalMove returns the error for the move at an index of a list.
func illegalMove(i int, m Move) error {
	if !m.valid() {
		return fmt.Errorf("%w: move %d is %v, which is no direction", ErrIllegalMove, i+1, m)
	}
	return fmt.Errorf("%w: move %d takes the blank %v, off the board", ErrIllegalMove, i+1, m)
}

// Slide is a click on a cell: the tile there, and any between it and the blank,
// slide towards the blank. It returns the moves that it made. Unless the cell
// holds a tile in the blank's row or column, it returns nil and changes nothing.
func (b *Board) Slide(row, col int) Moves {
	if rows, cols := b.Size(); row < 0 || row >= rows || col < 0 || col >= cols {
		return nil
	}
	blankRow, blankCol := b.Find(0)
	var m Move
	switch {
	case col == blankCol && row < blankRow:
		m = Up
	case col == blankCol && row > blankRow:
		m = Down
	case row == blankRow && col < blankCol:
		m = Left
	case row == blankRow && col > blankCol:
		m = Right
	default:
		return nil
	}
	var moves Moves
	for b.tiles[row][col] != 0 {
		b.Move(m)
		moves = append(moves, m)
	}
	return moves
}

// Successors yields each legal move with a fresh board on which it has been
// made, in the order up, left, right, down.
func (b *Board) Successors() iter.Seq2[Move, *Board] {
	return func(yield func(Move, *Board) bool) {
		for m := Up; m <= Down; m++ {
			if next := b.Clone(); next.Move(m) && !yield(m, next) {
				return
			}
		}
	}
}

// Slides returns the number of runs of one direction: 4 for UULDR. Each is what one [Board.Slide]
// makes, so this is the length in the multi-tile metric.
func (ms Moves) Slides() int { return job.Slides.Length(pathOf(ms)) }

// Opposite returns a new list of each move's [Move.Opposite], in the same order. It turns where the
// blank goes into where the tiles go, which is what speed-solvers write, and back again.
func (ms Moves) Opposite() Moves {
	opposite := make(Moves, len(ms))
	for i, m := range ms {
		opposite[i] = m.Opposite()
	}
	return opposite
}

// TilesMoved returns the tile that each move would slide. It leaves b as it is. Its errors are those
// of [Board.Apply].
func (b *Board) TilesMoved(moves Moves) ([]int, error) {
	if !b.exists() {
		return nil, errNoBoard
	}
	b = b.Clone()
	tiles := make([]int, len(moves))
	for i, m := range moves {
		to := b.blank
		if !b.Move(m) {
			return nil, illegalMove(i, m)
		}
		tiles[i] = int(b.cells[to])
	}
	return tiles, nil
}
