package npuzzle

import (
	"iter"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A Move is the direction in which the blank moves. The tile that the blank swaps with moves in the
// opposite direction.
type Move uint8

// The four moves, in the order in which [Board.Successors] and the textbook searches try them. Any
// other value is illegal on every board.
const (
	Up Move = iota + 1
	Left
	Right
	Down
)

// MoveUp swaps the blank with the tile above it and returns true. If the blank is in the top row, it
// returns false and leaves the board unchanged.
func (b *Board) MoveUp() bool { return b.Move(Up) }

// MoveDown swaps the blank with the tile below it and returns true. If the blank is in the bottom
// row, it returns false and leaves the board unchanged.
func (b *Board) MoveDown() bool { return b.Move(Down) }

// MoveLeft swaps the blank with the tile to its left and returns true. If the blank is in the first
// column, it returns false and leaves the board unchanged.
func (b *Board) MoveLeft() bool { return b.Move(Left) }

// MoveRight swaps the blank with the tile to its right and returns true. If the blank is in the last
// column, it returns false and leaves the board unchanged.
func (b *Board) MoveRight() bool { return b.Move(Right) }

// Move moves the blank one cell in direction m and returns true. If the move is illegal, it returns
// false and leaves the board unchanged.
func (b *Board) Move(m Move) bool {
	if !b.exists() {
		return false
	}
	neighbour, onBoard := b.goal.Step(b.blank, grid.Dir(m))
	if onBoard {
		b.moveBlank(neighbour)
	}
	return onBoard
}

// moveBlank swaps the blank with the tile at the given index of b.cells.
func (b *Board) moveBlank(to int) {
	b.cells[b.blank], b.cells[to] = b.cells[to], 0
	b.blank = to
}

// Successors yields each legal move together with a new board on which that move has been made. The
// order is up, left, right, down. It does not change b.
func (b *Board) Successors() iter.Seq2[Move, *Board] {
	return func(yield func(Move, *Board) bool) {
		for m := Up; m <= Down; m++ {
			next := b.Clone()
			if next.Move(m) && !yield(m, next) {
				return
			}
		}
	}
}

// Apply makes the moves in order. If one of them is illegal, Apply leaves the board as it was before
// the call, and returns an error that wraps [ErrIllegalMove] and gives that move's number, counting
// from 1.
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

// Slide does what a click on a cell does in a game: the tile on that cell, and any tiles between it
// and the blank, slide one cell towards the blank. It returns the moves that it made.
//
// If the cell does not hold a tile in the blank's row or column, Slide returns nil and leaves the
// board unchanged.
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

// TilesMoved returns the number of the tile that each move would slide, if the moves were applied to
// b. It does not change b. An illegal move gives the same error as in [Board.Apply].
func (b *Board) TilesMoved(moves Moves) ([]int, error) {
	if !b.exists() {
		return nil, errNoBoard
	}
	replay := b.Clone()
	tiles := make([]int, len(moves))
	for i, m := range moves {
		oldBlank := replay.blank
		if !replay.Move(m) {
			return nil, illegalMove(i, m)
		}
		tiles[i] = b.goal.number(replay.cells[oldBlank])
	}
	return tiles, nil
}

// Opposite returns the move that undoes m. That is also the direction in which m slides the tile. If
// m is not one of the four moves, Opposite returns it unchanged.
func (m Move) Opposite() Move {
	if !m.valid() {
		return m
	}
	return Move(grid.Dir(m).Opposite())
}

// valid reports whether m is one of the four moves.
func (m Move) valid() bool { return Up <= m && m <= Down }

// Moves is a sequence of moves, made from first to last.
type Moves []Move

// Inverse returns a new list of moves that undoes ms: the opposite of each move, in reverse order.
func (ms Moves) Inverse() Moves {
	inverse := slices.Clone(ms)
	for i, m := range ms {
		inverse[len(ms)-1-i] = m.Opposite()
	}
	return inverse
}

// Opposite returns a new list with the opposite of each move, in the same order. It converts between
// this package's notation, which gives the direction of the blank, and that of speed-solvers, which
// gives the direction of the tile.
func (ms Moves) Opposite() Moves {
	opposite := make(Moves, len(ms))
	for i, m := range ms {
		opposite[i] = m.Opposite()
	}
	return opposite
}

// Slides returns the length of ms in the multi-tile metric, where a run of moves in one direction
// counts as one, because a single [Board.Slide] makes it. For example, UULDR is 4 slides.
func (ms Moves) Slides() int { return job.Slides.Length(pathOf(ms)) }
