package grid

// Layouts lists the names of the standard goals. The first is the default.
var Layouts = []string{"last", "first", "spiral"}

// Arrange returns the tiles of a standard goal, row after row, with 0 for the blank. It returns nil if
// layout is not one of Layouts.
func (s Shape) Arrange(layout string) []uint16 {
	cells := make([]uint16, s.Cells())
	switch layout {
	case "last":
		for cell := range cells {
			cells[cell] = uint16((cell + 1) % len(cells))
		}
	case "first":
		for cell := range cells {
			cells[cell] = uint16(cell)
		}
	case "spiral":
		// Walk from the top left, and turn clockwise at an edge or at a cell that is already filled.
		clockwise := [...]Dir{Up: Right, Right: Down, Down: Left, Left: Up}
		cell, heading := 0, Right
		for tile := 1; tile < len(cells); tile++ {
			cells[cell] = uint16(tile)
			if next, ok := s.Step(cell, heading); !ok || cells[next] != 0 {
				heading = clockwise[heading]
			}
			cell += s.Offset(heading)
		}
	default:
		return nil
	}
	return cells
}
