package draw

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

// maxAnimatedMoves is the length of the longest animation, which runs for over ten minutes.
const maxAnimatedMoves = 2000

// Sizes in an animation, in SVG user units.
const (
	cellSize       = 64
	boardMargin    = 6
	tileInset      = 3   // between a tile and the edge of its cell
	maxPictureSize = 720 // a larger board is scaled down
	maxFontSize    = 30
	maxLabelSize   = 84 // the font size multiplied by the number of digits
)

// Times in an animation, in seconds.
const (
	slideTime = 0.25 // for a tile to move
	moveTime  = 0.35 // from the start of one move to the start of the next
	pauseTime = 1.5  // before the first move, and after the last
)

// A tile's colour shows its goal row. These are the hue of the top row and the range, in degrees.
const firstHue, hueRange = 20, 200

// Animation returns an SVG in which the tiles of b slide through a solution, in a loop. It contains
// no script, so it plays in an HTML img element, and a viewer that cannot animate shows the start.
// The moves must be legal. It is an error if there are more than 2,000.
func Animation(b *npuzzle.Board, moves npuzzle.Moves) (string, error) {
	if len(moves) > maxAnimatedMoves {
		return "", fmt.Errorf("the solution is too long to draw: it has %d moves, and the limit is %d",
			len(moves), maxAnimatedMoves)
	}
	rows, cols := b.Size()
	width, height := cols*cellSize+2*boardMargin, rows*cellSize+2*boardMargin
	scale := min(1, maxPictureSize/float64(max(width, height)))
	fontSize := min(maxFontSize, maxLabelSize/len(strconv.Itoa(format.LargestTile(b))))

	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%.0f" height="%.0f" `+
		`viewBox="%d %[3]d %d %d" font-family="sans-serif" font-size="%d" `+
		`font-weight="bold" text-anchor="middle">`+"\n",
		scale*float64(width), scale*float64(height), -boardMargin, width, height, fontSize)
	fmt.Fprintf(&svg, "<title>A %dx%d sliding puzzle, solved in %s</title>\n",
		rows, cols, format.Count(len(moves), "move"))
	fmt.Fprintf(&svg, `<rect x="%d" y="%[1]d" width="%d" height="%d" rx="12" fill="#263240"/>`+"\n",
		-boardMargin, width, height)
	tracks, duration := tileTracks(b, moves)
	for _, t := range tracks {
		fill := "#d9dde3" // for a tile that the goal does not name
		if goalRow, _ := b.Home(t.tile); goalRow >= 0 {
			fill = pastel(firstHue + hueRange*goalRow/(rows-1))
		}
		fmt.Fprintf(&svg, `<g transform="translate(%s)">`+
			`<rect x="%d" y="%[2]d" width="%d" height="%[3]d" rx="8" fill="%s"/>`,
			t.positions[0], tileInset, cellSize-2*tileInset, fill)
		fmt.Fprintf(&svg, `<text x="%d" y="%[1]d" dy=".35em" fill="#1b2430">%d</text>%s</g>`+"\n",
			cellSize/2, t.tile, t.element(duration))
	}
	return svg.String() + "</svg>\n", nil
}

// A track is the keyframes of one tile. The tile moves linearly between them.
type track struct {
	tile      int
	times     []float64
	positions []string
}

func (t *track) add(time float64, position string) {
	t.times = append(t.times, time)
	t.positions = append(t.positions, position)
}

// cellPosition returns the SVG coordinates of a cell's top left corner.
func cellPosition(row, col int) string { return fmt.Sprintf("%d %d", col*cellSize, row*cellSize) }

// tileTracks returns the tracks, in the order of their tiles, and the duration of the animation.
func tileTracks(start *npuzzle.Board, moves npuzzle.Moves) (tracks []*track, duration float64) {
	b := start.Clone()
	rows, cols := b.Size()
	byCell := make([]*track, rows*cols)
	for cell := range byCell {
		if tile := b.At(cell/cols, cell%cols); tile != 0 {
			byCell[cell] = &track{tile: tile}
			byCell[cell].add(0, cellPosition(cell/cols, cell%cols))
			tracks = append(tracks, byCell[cell])
		}
	}
	for i, m := range moves {
		// The tile moves from the blank's new cell to the blank's old one.
		row, col := b.Find(0)
		b.Move(m)
		fromRow, fromCol := b.Find(0)
		t, time := byCell[fromRow*cols+fromCol], pauseTime+float64(i)*moveTime
		t.add(time, cellPosition(fromRow, fromCol))
		t.add(time+slideTime, cellPosition(row, col))
		byCell[row*cols+col] = t
	}
	slices.SortStableFunc(tracks, func(a, b *track) int { return a.tile - b.tile })
	return tracks, 2*pauseTime + float64(len(moves))*moveTime
}

// element returns the SVG element that animates the tile, or "" if the tile never moves.
func (t track) element(duration float64) string {
	if len(t.times) == 1 {
		return ""
	}
	t.add(duration, t.positions[len(t.positions)-1])
	fractions := make([]string, len(t.times))
	for i, time := range t.times {
		fractions[i] = strconv.FormatFloat(time/duration, 'f', 5, 64)
	}
	return fmt.Sprintf(`<animateTransform attributeName="transform" type="translate" dur="%.2fs" `+
		`repeatCount="indefinite" keyTimes="%s" values="%s"/>`,
		duration, strings.Join(fractions, ";"), strings.Join(t.positions, ";"))
}

// pastel returns a light colour with the given hue in degrees. It converts from HSL to #rrggbb,
// because SVG 1.1 has no hsl().
func pastel(hue int) string {
	const lightness, halfChroma = 0.8, 0.14
	channel := func(offset float64) int {
		sector := math.Mod(offset+float64(hue)/30, 12)
		return int(math.Round(255 * (lightness - halfChroma*max(-1, min(sector-3, 9-sector, 1)))))
	}
	return fmt.Sprintf("#%02x%02x%02x", channel(0), channel(8), channel(4))
}
