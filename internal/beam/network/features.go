package network

import "github.com/npuzzle/npuzzle/internal/grid"

const (
	windowSide = 3

	// WindowCells is the number of cells in a window. They are numbered in row-major order.
	WindowCells = windowSide * windowSide
)

// There is a token for each clamped offset, followed by one for walls.
const (
	maxOffset      = 4 // offsets are clamped to this many rows and columns in each direction
	offsetSide     = 2*maxOffset + 1
	clampedOffsets = offsetSide * offsetSide
	wallToken      = clampedOffsets
)

// Rows and columns are classified by their distance from the nearer edge, and shapes by their
// shorter side.
const (
	maxEdgeDistance = 3 // lines at least this far from both edges share the middle class
	edgeClasses     = 2*maxEdgeDistance + 1
	sizeClasses     = 6
)

// The weight matrix begins with a row for each pair of a token and a window cell. The three groups of
// bias rows follow (see biasRows), and DistanceRow is last.
const (
	firstBlankGoalRow = (wallToken + 1) * WindowCells
	firstEdgeRow      = firstBlankGoalRow + clampedOffsets
	firstSizeRow      = firstEdgeRow + edgeClasses*edgeClasses

	// DistanceRow is the one row that windows do not use. Its first four entries are the weights of
	// the [DistanceTerms].
	DistanceRow = firstSizeRow + sizeClasses

	// NumRows is the number of rows in the weight matrix.
	NumRows = DistanceRow + 1
)

// tokenOf returns the token for an offset.
func tokenOf(rows, cols int) int {
	clamp := func(n int) int { return min(max(n, -maxOffset), maxOffset) + maxOffset }
	return clamp(rows)*offsetSide + clamp(cols)
}

// biasRows returns the three rows that the window around a cell uses regardless of its tiles. They
// encode the offset from the cell to the blank's goal cell, the cell's distance from the edges, and
// the length of the board's shorter side.
func biasRows(shape grid.Shape, blankGoal, cell int) [3]int {
	edgeClass := func(line, lines int) int {
		if fromEnd := lines - 1 - line; fromEnd < line {
			return edgeClasses - 1 - min(fromEnd, maxEdgeDistance)
		}
		return min(line, maxEdgeDistance)
	}
	sizeClassBySide := [...]int{2: 0, 3: 1, 4: 2, 5: 2, 6: 3, 7: 4, 8: 4, 9: 5}
	row, col := cell/shape.Cols, cell%shape.Cols
	return [3]int{
		firstBlankGoalRow + tokenOf(blankGoal/shape.Cols-row, blankGoal%shape.Cols-col),
		firstEdgeRow + edgeClass(row, shape.Rows)*edgeClasses + edgeClass(col, shape.Cols),
		firstSizeRow + sizeClassBySide[min(shape.Rows, shape.Cols, len(sizeClassBySide)-1)],
	}
}

// Windows describes the window around each cell, for one shape and goal. It is the direct definition
// of the network's input, which the trainer and the tests use. Searches use a [Scorer] instead.
type Windows []struct {
	row, col int
	biasRows [3]int
}

// NewWindows returns the windows of a shape whose blank belongs on the cell blankGoal.
func NewWindows(shape grid.Shape, blankGoal int) Windows {
	ws := make(Windows, shape.Cells())
	for cell := range ws {
		ws[cell].row = cell / shape.Cols
		ws[cell].col = cell % shape.Cols
		ws[cell].biasRows = biasRows(shape, blankGoal, cell)
	}
	return ws
}

// Centre returns the row and the column of a cell, without the cost of a division.
func (ws Windows) Centre(cell int) (row, col int) { return ws[cell].row, ws[cell].col }

// AppendRows appends to rows the indices of the weight rows that are active in the window around a
// cell of p. The window's hidden units are the sum of those rows.
func (ws Windows) AppendRows(rows []int, p *grid.Puzzle, cell int) []int {
	centre := &ws[cell]
	rows = append(rows, centre.biasRows[0], centre.biasRows[1], centre.biasRows[2])
	windowCell := 0
	for row := centre.row - 1; row <= centre.row+1; row++ {
		for col := centre.col - 1; col <= centre.col+1; col++ {
			switch neighbour := row*p.Cols + col; {
			case row < 0 || row >= p.Rows || col < 0 || col >= p.Cols:
				rows = append(rows, wallToken*WindowCells+windowCell)
			case neighbour != p.Blank:
				goal := &ws[p.Tiles[neighbour]]
				rows = append(rows, tokenOf(goal.row-row, goal.col-col)*WindowCells+windowCell)
			}
			windowCell++
		}
	}
	return rows
}

// A Feature describes the input that activates a row of the weight matrix. The trainer uses it to
// share parameters between rows that are rotations or reflections of each other.
type Feature struct {
	Kind       Kind
	Offset     [2]int // in rows and columns; its meaning depends on Kind
	WindowCell [2]int // in rows and columns from the window's centre
}

// A Kind is a category of [Feature].
type Kind uint8

// The kinds of feature, in the order of their rows.
const (
	TileKind      Kind = iota // a tile on WindowCell; Offset leads to its goal cell
	WallKind                  // a wall on WindowCell
	BlankGoalKind             // Offset leads from the window's centre to the blank's goal cell
	EdgeKind                  // Offset is the centre's edge class, relative to the middle class
	OtherKind                 // a size class or DistanceRow, which no symmetry affects
)

// FeatureOf returns the feature of a row of the weight matrix.
func FeatureOf(row int) Feature {
	// fromCentre converts a row-major index in a square to an offset from the square's centre.
	fromCentre := func(index, side int) [2]int { return [2]int{index/side - side/2, index%side - side/2} }
	token, windowCell := row/WindowCells, fromCentre(row%WindowCells, windowSide)
	switch {
	case token < wallToken:
		return Feature{Kind: TileKind, Offset: fromCentre(token, offsetSide), WindowCell: windowCell}
	case token == wallToken:
		return Feature{Kind: WallKind, WindowCell: windowCell}
	case row < firstEdgeRow:
		return Feature{Kind: BlankGoalKind, Offset: fromCentre(row-firstBlankGoalRow, offsetSide)}
	case row < firstSizeRow:
		return Feature{Kind: EdgeKind, Offset: fromCentre(row-firstEdgeRow, edgeClasses)}
	}
	return Feature{Kind: OtherKind}
}
