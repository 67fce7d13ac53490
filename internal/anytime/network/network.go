// Package network scores boards for the beam, by a small convolutional network. The lower
// the score, the likelier a board is to lie on a short solution. It is no lower bound.
//
// It is built like the efficiently updatable networks of chess and shogi programs (Nasu,
// "NNUE", 2018): one hidden layer of 16-bit sums, of which a move changes few.
//
// # Outline
//
//  1. Each cell is a token: the way from its tile to that tile's home, with each part clamped;
//     or, beyond the edge, a wall. The blank has none. So one network serves every shape and goal.
//  2. A cell's window is the 3x3 cells round it. Add up a vector for the token at each of the
//     nine positions, and three for the cell itself (this file).
//  3. Square the positive sums. Half of the units add to the score, and half take from it.
//  4. Add up the windows, and for each tile a cost of its whole way, which no clamp limits.
//
// A move changes 12 windows, and the moves from one board change 21 in all. A [Scorer] works out
// only those: with AVX2 if the processor has it (gains_amd64.s), and otherwise four units to
// a word (gains.go). Both give the same numbers. The program in the folder train finds the weights.
//
// # Costs
//
// The weights take 110 KiB, and are unpacked on first use. BenchmarkGains has the time for a board.
package network

import (
	_ "embed" // for the weights
	"encoding/binary"
	"fmt"
	"math"
	"sync"

	"github.com/npuzzle/npuzzle/internal/grid"
)

const (
	// Units is the width of the hidden layer.
	Units = 64

	// WeightOne is the weight that stands for 1.
	WeightOne = 512
	// MaxWeight is the greatest, so that a window's twelve vectors cannot overflow 16 bits.
	MaxWeight = 4*WeightOne - 1

	// ScoreOne is the difference in score that makes a board e times as promising as another.
	ScoreOne = WeightOne * WeightOne

	// Positions is the number of cells in a window.
	Positions = 9
)

// A Vector has a weight, or a sum of weights, for each unit.
type Vector [Units]int16

// Sign returns 1 if a unit adds to the score, and -1 if it takes from it.
func Sign(unit int) int { return 1 - unit/8%2*2 }

// The rows of a network, in order.
const (
	reach     = 4 // of a clamped way, in rows or columns
	clamped   = (2*reach + 1) * (2*reach + 1)
	wallToken = clamped

	edgeReach = 3 // a cell farther than this from both edges is in the middle
	edgeKinds = 2*edgeReach + 1

	toHomeRows = (wallToken + 1) * Positions // after those of the tokens
	edgeRows   = toHomeRows + clamped
	sizeRows   = edgeRows + edgeKinds*edgeKinds

	// WayRow is not for windows: it starts with the weight of each of [WayTerms].
	WayRow = sizeRows + 6
	// Rows is the number of vectors in a network.
	Rows = WayRow + 1
)

// A Network is a set of weights. It must not change once it has made a Scorer.
type Network struct {
	Rows [Rows]Vector

	prepare sync.Once
	vectors [][Positions + 1]Vector // by token and position, with zeros for no token and no position
	packed  [][Positions + 1]packedVector
}

func tokenOf(rows, cols int) int {
	clamp := func(n int) int { return min(max(n, -reach), reach) + reach }
	return clamp(rows)*(2*reach+1) + clamp(cols)
}

// Windows says which rows make up the windows of puzzles with one shape and goal.
type Windows []struct {
	row, col int
	own      [3]int
}

// WindowsOf returns the windows for a shape and goal.
func WindowsOf(shape grid.Shape, blankHome int) Windows {
	ws := make(Windows, shape.Cells())
	for cell := range ws {
		ws[cell].row = cell / shape.Cols
		ws[cell].col = cell % shape.Cols
		ws[cell].own = cellRows(shape, blankHome, cell)
	}
	return ws
}

// Rows appends the rows whose sum is the window round a cell.
func (ws Windows) Rows(rows []int, p *grid.Puzzle, cell int) []int {
	centre := &ws[cell]
	rows = append(rows, centre.own[0], centre.own[1], centre.own[2])
	position := 0
	for row := centre.row - 1; row <= centre.row+1; row++ {
		for col := centre.col - 1; col <= centre.col+1; col++ {
			switch at := row*p.Cols + col; {
			case row < 0 || row >= p.Rows || col < 0 || col >= p.Cols:
				rows = append(rows, wallToken*Positions+position)
			case at != p.Blank:
				home := &ws[p.Tiles[at]]
				rows = append(rows, tokenOf(home.row-row, home.col-col)*Positions+position)
			}
			position++
		}
	}
	return rows
}

// cellRows returns the rows that a window has whatever its tiles: for the way from its centre to
// the blank's home, for the edges near it, and for the board's shorter side.
func cellRows(shape grid.Shape, blankHome, cell int) [3]int {
	edge := func(line, lines int) int {
		if fromEnd := lines - 1 - line; fromEnd < line {
			return edgeKinds - 1 - min(fromEnd, edgeReach)
		}
		return min(line, edgeReach)
	}
	sizeClasses := [...]int{2: 0, 3: 1, 4: 2, 5: 2, 6: 3, 7: 4, 8: 4, 9: 5}
	row, col := cell/shape.Cols, cell%shape.Cols
	return [3]int{
		toHomeRows + tokenOf(blankHome/shape.Cols-row, blankHome%shape.Cols-col),
		edgeRows + edge(row, shape.Rows)*edgeKinds + edge(col, shape.Cols),
		sizeRows + sizeClasses[min(shape.Rows, shape.Cols, len(sizeClasses)-1)],
	}
}

// WayTerms returns the measures of a tile's way home, of which its cost is a weighted sum. The
// squares make far tiles move first, so that all come home together and none is in the way.
func WayTerms(rows, cols int) [4]float64 {
	const squareScale = 0.125 // so that the weights are of like size
	steps, square := float64(grid.Abs(rows)+grid.Abs(cols)), float64(rows*rows+cols*cols)
	return [4]float64{steps, math.Sqrt(square), squareScale * square, squareScale * steps * steps}
}

//go:embed weights.bin
var weights string

// Trained returns the network that comes with the library.
func Trained() *Network {
	unpack.Do(func() {
		var err error
		if trained, err = Decode([]byte(weights)); err != nil {
			panic(err) // only if the build has a file from another architecture of network
		}
	})
	return trained
}

// These have no initialisers, so a program that never solves does not link the weights.
var (
	unpack  sync.Once
	trained *Network
)

// Encode returns the weights, row by row, as little-endian 16-bit numbers.
func (n *Network) Encode() (data []byte) {
	for _, row := range n.Rows {
		for _, weight := range row {
			data = binary.LittleEndian.AppendUint16(data, uint16(weight))
		}
	}
	return data
}

// Decode reads what Encode wrote.
func Decode(data []byte) (*Network, error) {
	if len(data) != 2*Rows*Units {
		return nil, fmt.Errorf("a network takes %d bytes, not %d", 2*Rows*Units, len(data))
	}
	n := new(Network)
	for i := range Rows * Units {
		n.Rows[i/Units][i%Units] = int16(binary.LittleEndian.Uint16(data[2*i:]))
	}
	return n, nil
}

// A Feature is what a row stands for.
type Feature struct {
	Kind     Kind
	Offset   [2]int // in rows and columns: the clamped way, or the place between the edges
	Position [2]int // in rows and columns from the window's centre
}

// A Kind is a sort of Feature.
type Kind uint8

// The kinds, in the order of their rows.
const (
	TileKind   Kind = iota // a tile at a Position, whose way home is the Offset
	WallKind               // a wall at a Position
	ToHomeKind             // a centre whose way to the blank's home is the Offset
	EdgeKind               // a centre that is the Offset nearer the edges than the middle is
	OtherKind              // a size of board, or WayRow; the same under any symmetry
)

// FeatureOf returns what a row stands for.
func FeatureOf(row int) Feature {
	centred := func(n, side int) [2]int { return [2]int{n/side - side/2, n%side - side/2} }
	switch token := row / Positions; {
	case token < wallToken:
		return Feature{TileKind, centred(token, 2*reach+1), centred(row%Positions, 3)}
	case row < toHomeRows:
		return Feature{Kind: WallKind, Position: centred(row%Positions, 3)}
	case row < edgeRows:
		return Feature{Kind: ToHomeKind, Offset: centred(row-toHomeRows, 2*reach+1)}
	case row < sizeRows:
		return Feature{Kind: EdgeKind, Offset: centred(row-edgeRows, edgeKinds)}
	}
	return Feature{Kind: OtherKind}
}
