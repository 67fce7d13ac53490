package network

import (
	"math"
	"unsafe"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// The windows that a move can change have their centres among the 5x5 cells round the blank.
// They are numbered row by row, and a windowSet has a bit for each.
const (
	nearSide    = 5
	nearWindows = nearSide * nearSide
)

type windowSet uint32

const (
	noToken    = wallToken + 1 // the blank's
	noPosition = Positions     // of a cell outside the window
	tokenBytes = unsafe.Sizeof([Positions + 1]Vector{})
)

// A Scorer is a network worked out for one shape and goal. It is safe for concurrent use.
type Scorer struct {
	Layout
	network *Network

	tokens  []uint32    // by way: the offset in bytes of its token's vectors
	onBoard []windowSet // by the blank's place
	centres [nearWindows]int32
	changed [32]windowSet // by a set of moves
	slides  [8]slide      // by direction

	// By place, the sum of its cellRows. Only the form that this processor needs is made.
	biases       []Vector
	packedBiases []packedVector
}

// A slide says what a move does to each window: the tile leaves one position, and enters another.
type slide struct {
	leaves, enters [nearWindows]uint8
}

// Bytes returns about how much memory a Scorer of this layout takes.
func (l *Layout) Bytes() int64 { return int64(l.Places*(2*Units+4) + 4*l.Ways) }

// NewScorer returns a scorer for puzzles whose blank has a home. The network has learnt only from
// boards that [grid.Shape.Standard] leaves as they are, and from their transposes if square.
func (n *Network) NewScorer(layout Layout, blankHome int) *Scorer {
	return n.newScorer(layout, blankHome, hasAVX2())
}

func (n *Network) newScorer(layout Layout, blankHome int, vectorised bool) *Scorer {
	n.prepare.Do(n.arrangeByToken)
	s := &Scorer{
		Layout:  layout,
		network: n,
		tokens:  make([]uint32, layout.Ways),
		onBoard: make([]windowSet, layout.Places),
	}
	for rows := 1 - s.Rows; rows < s.Rows; rows++ {
		for cols := 1 - s.Cols; cols < s.Cols; cols++ {
			s.tokens[s.Way(rows, cols)] = uint32(tokenOf(rows, cols)) * uint32(tokenBytes)
		}
	}
	s.tokens[Wall] = wallToken * uint32(tokenBytes)
	s.tokens[Blank] = noToken * uint32(tokenBytes)
	for window := range nearWindows {
		s.describe(window)
	}
	s.sumBiases(blankHome, vectorised)
	return s
}

func (n *Network) arrangeByToken() {
	n.vectors = make([][Positions + 1]Vector, noToken+1)
	n.packed = make([][Positions + 1]packedVector, noToken+1)
	for row := range toHomeRows {
		n.vectors[row/Positions][row%Positions] = n.Rows[row]
		n.packed[row/Positions][row%Positions] = pack(&n.Rows[row])
	}
}

// describe fills in all that concerns one of the windows near the blank.
func (s *Scorer) describe(window int) {
	down, right := window/nearSide-nearSide/2, window%nearSide-nearSide/2
	s.centres[window] = int32(down*s.Stride + right)
	for row := max(0, -down); row < min(s.Rows, s.Rows-down); row++ {
		for col := max(0, -right); col < min(s.Cols, s.Cols-right); col++ {
			s.onBoard[(row+1)*s.Stride+col+1] |= 1 << window
		}
	}
	// position returns where a cell, given from the blank, lies in the window.
	position := func(cell [2]int) uint8 {
		row, col := cell[0]-down, cell[1]-right
		if grid.Abs(row) > 1 || grid.Abs(col) > 1 {
			return noPosition
		}
		return uint8((row+1)*3 + col + 1)
	}
	neighbours := [...][2]int{grid.Up: {-1, 0}, grid.Left: {0, -1}, grid.Right: {0, 1}, grid.Down: {1, 0}}
	for d := grid.Up; d <= grid.Down; d++ {
		leaves, enters := position(neighbours[d]), position([2]int{})
		s.slides[d].leaves[window] = leaves
		s.slides[d].enters[window] = enters
		for moves := range s.changed {
			if moves>>d&1 == 1 && min(leaves, enters) != noPosition {
				s.changed[moves] |= 1 << window
			}
		}
	}
}

func (s *Scorer) sumBiases(blankHome int, vectorised bool) {
	if vectorised {
		s.biases = make([]Vector, s.Places)
	} else {
		s.packedBiases = make([]packedVector, s.Places)
	}
	var bias Vector
	var last [3]int
	for cell := range s.Cells() {
		// On a large board most cells are like the one before.
		if rows := cellRows(s.Shape, blankHome, cell); rows != last {
			a, b, c := &s.network.Rows[rows[0]], &s.network.Rows[rows[1]], &s.network.Rows[rows[2]]
			for unit := range bias {
				bias[unit] = a[unit] + b[unit] + c[unit]
			}
			last = rows
		}
		if vectorised {
			s.biases[s.Place(cell)] = bias
		} else {
			s.packedBiases[s.Place(cell)] = pack(&bias)
		}
	}
}

// WayCost returns what a tile adds to the score for being so many rows and columns from home.
func (n *Network) WayCost(rows, cols int) int64 {
	cost := int64(0)
	for i, term := range WayTerms(rows, cols) {
		cost += int64(n.Rows[WayRow][i]) * int64(math.Round(term*WeightOne))
	}
	return cost
}

// Vectorised reports whether a Scorer uses assembly here, and so is some ten times as quick.
func Vectorised() bool { return hasAVX2() }

// Gains is what each move, by its direction, adds to the score of the windows.
type Gains [8]int32

// Gains sets the gain of each of some legal moves. The cost of the tile's way is not in it.
func (s *Scorer) Gains(board []Way, blank int, moves grid.Dirs, gains *Gains) {
	if s.biases == nil {
		s.plainGains(board, blank, moves, gains)
		return
	}
	_ = board[s.Places+s.Margin-1] // the assembly checks no bounds
	gainsAVX2(s, &s.network.vectors[0][0], &board[blank], &s.biases[blank], s.onBoard[blank], uint32(moves), gains)
}
