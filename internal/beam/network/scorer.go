package network

import (
	"unsafe"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A move can change only the windows whose centres lie in the 5x5 square around the blank. These
// nearby windows are numbered in row-major order.
const (
	nearbySide    = 5
	nearbyWindows = nearbySide * nearbySide
)

// A windowSet is a bit set of nearby windows.
type windowSet uint32

// These two indices select zero vectors, so that the scoring loops need no special cases.
const (
	blankToken    = wallToken + 1
	outsideWindow = WindowCells // the window cell of a position that is not in the window
)

// tokenBytes is the size of one token's vectors.
const tokenBytes = unsafe.Sizeof([WindowCells + 1]Vector{})

// A Scorer evaluates a network incrementally on boards of one shape and goal. It is safe for
// concurrent use.
type Scorer struct {
	Layout
	network *Network

	tokenStarts []uint32             // by Offset: the byte at which its token starts in network.vectors
	onBoard     []windowSet          // by the blank's position: the windows that are centred on the board
	centres     [nearbyWindows]int32 // by window: the position of its centre, relative to the blank
	changed     [32]windowSet        // by grid.Dirs: the windows that any of those moves changes
	effects     [8]moveEffect        // by direction
	slideAxes   [8]slideAxis         // by direction

	// The sum of each position's bias rows. The assembly uses biases and the portable code uses
	// packedBiases; the other is nil.
	biases       []Vector
	packedBiases []packedVector
}

// A moveEffect records, for each nearby window, the window cell that the moved tile leaves and the one
// that it enters. Either may be outsideWindow.
type moveEffect struct {
	leaves, enters [nearbyWindows]uint8
}

// Vectorised reports whether scorers use assembly on this processor.
func Vectorised() bool { return hasAssembly() }

// ScorerBytes returns the memory that [Network.NewScorer] allocates for a layout.
func ScorerBytes(layout Layout) int64 {
	return job.SizeOf[Scorer](1) +
		job.SizeOf[uint32](layout.Offsets) +
		job.SizeOf[windowSet](layout.Positions) +
		job.SizeOf[Vector](layout.Positions) // a packedVector is the same size
}

// NewScorer returns a scorer for boards whose blank belongs on the cell blankGoal.
//
// Callers should first apply the symmetry from [grid.Shape.Canonical], because the network is trained
// only on boards in that orientation and on the transposes of square ones.
func (n *Network) NewScorer(layout Layout, blankGoal int) *Scorer {
	return n.newScorer(layout, blankGoal, hasAssembly())
}

func (n *Network) newScorer(layout Layout, blankGoal int, vectorised bool) *Scorer {
	n.indexOnce.Do(n.indexByToken)
	s := &Scorer{
		Layout:      layout,
		network:     n,
		tokenStarts: make([]uint32, layout.Offsets),
		onBoard:     make([]windowSet, layout.Positions),
		slideAxes:   newSlideAxes(layout.Stride),
	}
	for rows := 1 - s.Rows; rows < s.Rows; rows++ {
		for cols := 1 - s.Cols; cols < s.Cols; cols++ {
			s.tokenStarts[s.EncodeOffset(rows, cols)] = uint32(tokenOf(rows, cols)) * uint32(tokenBytes)
		}
	}
	s.tokenStarts[Wall] = wallToken * uint32(tokenBytes)
	s.tokenStarts[Blank] = blankToken * uint32(tokenBytes)
	for window := range nearbyWindows {
		s.initWindow(window)
	}
	s.initBiases(blankGoal, vectorised)
	return s
}

// indexByToken fills in n.vectors and n.packed.
func (n *Network) indexByToken() {
	n.vectors = make([][WindowCells + 1]Vector, blankToken+1)
	n.packed = make([][WindowCells + 1]packedVector, blankToken+1)
	for row := range firstBlankGoalRow {
		token, windowCell := row/WindowCells, row%WindowCells
		n.vectors[token][windowCell] = n.Rows[row]
		n.packed[token][windowCell] = pack(&n.Rows[row])
	}
}

// initWindow adds one nearby window to s.centres, s.onBoard, s.effects and s.changed.
func (s *Scorer) initWindow(window int) {
	// The window's centre is this far below and to the right of the blank.
	down, right := window/nearbySide-nearbySide/2, window%nearbySide-nearbySide/2
	s.centres[window] = int32(down*s.Stride + right)
	for row := max(0, -down); row < min(s.Rows, s.Rows-down); row++ {
		for col := max(0, -right); col < min(s.Cols, s.Cols-right); col++ {
			s.onBoard[(row+1)*s.Stride+col+1] |= 1 << window
		}
	}
	windowCell := func(fromBlank [2]int) uint8 {
		row, col := fromBlank[0]-down, fromBlank[1]-right
		if grid.Abs(row) > 1 || grid.Abs(col) > 1 {
			return outsideWindow
		}
		return uint8((row+1)*windowSide + col + 1)
	}
	neighbours := [...][2]int{grid.Up: {-1, 0}, grid.Left: {0, -1}, grid.Right: {0, 1}, grid.Down: {1, 0}}
	for d := grid.Up; d <= grid.Down; d++ {
		leaves, enters := windowCell(neighbours[d]), windowCell([2]int{0, 0})
		s.effects[d].leaves[window] = leaves
		s.effects[d].enters[window] = enters
		if leaves == outsideWindow && enters == outsideWindow {
			continue
		}
		for moves := range s.changed {
			if moves>>d&1 == 1 {
				s.changed[moves] |= 1 << window
			}
		}
	}
}

// initBiases fills in s.biases if vectorised is set, and s.packedBiases otherwise.
func (s *Scorer) initBiases(blankGoal int, vectorised bool) {
	if vectorised {
		s.biases = make([]Vector, s.Positions)
	} else {
		s.packedBiases = make([]packedVector, s.Positions)
	}
	var bias Vector
	var previousRows [3]int
	for cell := range s.Cells() {
		// On a large board, most cells have the same bias as the previous one.
		if rows := biasRows(s.Shape, blankGoal, cell); rows != previousRows {
			a, b, c := &s.network.Rows[rows[0]], &s.network.Rows[rows[1]], &s.network.Rows[rows[2]]
			for unit := range bias {
				bias[unit] = a[unit] + b[unit] + c[unit]
			}
			previousRows = rows
		}
		if vectorised {
			s.biases[s.Position(cell)] = bias
		} else {
			s.packedBiases[s.Position(cell)] = pack(&bias)
		}
	}
}

// Deltas holds the change in score that each move causes, indexed by direction.
type Deltas [8]int32

// Deltas sets deltas[d], for each d in moves, to the change in the sum of the windows' scores. It does
// not include the change in the moved tile's [Network.DistanceCost].
//
// The argument blank is the blank's position. The moves must be legal, and board must include the
// padding that [Layout] describes.
func (s *Scorer) Deltas(board []Offset, blank int, moves grid.Dirs, deltas *Deltas) {
	if s.biases == nil {
		s.deltasGeneric(board, blank, moves, deltas)
		return
	}
	_ = board[s.Positions+s.Padding-1] // the assembly does no bounds checks
	vectors := &s.network.vectors[0][0]
	deltasAssembly(s, vectors, &board[blank], &s.biases[blank], s.onBoard[blank], uint32(moves), deltas)
}
