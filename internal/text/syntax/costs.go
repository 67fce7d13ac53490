package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// MaxCost is the highest cost of a tile.
const MaxCost = 1_000_000

// CostRange says what a cost must be, for messages.
const CostRange = "a cost is a whole number from 1 to 1,000,000"

// Costs are the costs of a board's tiles, as its text gives them.
type Costs struct {
	Position
	IsHeavy bool       // each tile costs its number
	Listed  []TileCost // otherwise, in order of their tiles; the others cost 1
}

// A TileCost is the cost of one tile.
type TileCost struct{ Tile, Cost int }

var costEquals = LazyRegexp(`\s*[=:]\s*`)

// ParseCosts reads "heavy", or a list such as "4=30 8=30", which starts at the given position. The list may
// have commas, and may be written as a JSON object.
func ParseCosts(text string, at Position) (*Costs, *Error) {
	c := &Costs{Position: at}
	text = costEquals().ReplaceAllString(strings.ReplaceAll(text, `"`, ""), "=")
	items := strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;{}", r)
	})
	if c.IsHeavy = len(items) == 1 && strings.EqualFold(items[0], "heavy"); c.IsHeavy {
		return c, nil
	}
	const form = `write "heavy", or tiles with their costs, as in "4=30 8=30"`
	if len(items) == 0 {
		return nil, at.NewError("the costs are missing: " + form)
	}
	for _, item := range items {
		tileText, costText, hasCost := strings.Cut(item, "=")
		tile, tileErr := strconv.Atoi(tileText)
		cost, costErr := strconv.Atoi(strings.TrimSuffix(costText, ".0"))
		switch {
		case !hasCost || tileErr != nil:
			return nil, at.NewError(fmt.Sprintf("%s is not a tile with its cost: %s", Quote(item), form))
		case costErr != nil || cost < 1 || cost > MaxCost:
			return nil, at.NewError(fmt.Sprintf("tile %d costs %s, but %s", tile, Quote(costText), CostRange))
		}
		c.Listed = append(c.Listed, TileCost{tile, cost})
	}
	slices.SortFunc(c.Listed, func(a, b TileCost) int { return cmp.Compare(a.Tile, b.Tile) })
	for i := 1; i < len(c.Listed); i++ {
		if c.Listed[i].Tile == c.Listed[i-1].Tile {
			return nil, at.NewError(fmt.Sprintf("the cost of tile %d is given twice", c.Listed[i].Tile))
		}
	}
	return c, nil
}

// Check returns an error if c, which may be nil, gives a cost to a tile that is not among these.
func (c *Costs) Check(tiles []uint16) *Error {
	if c == nil || c.IsHeavy {
		return nil
	}
	sorted := slices.Sorted(slices.Values(tiles))
	for _, item := range c.Listed {
		if _, found := slices.BinarySearch(sorted, uint16(item.Tile)); !found || item.Tile < 1 || item.Tile > MaxTile {
			return c.NewError(fmt.Sprintf("there is a cost for tile %d, but the board has no such tile", item.Tile))
		}
	}
	return nil
}

// Of returns the cost of a tile.
func (c *Costs) Of(tile int) int {
	if c.IsHeavy {
		return tile
	}
	if i, ok := slices.BinarySearchFunc(c.Listed, tile, func(c TileCost, tile int) int { return c.Tile - tile }); ok {
		return c.Listed[i].Cost
	}
	return 1
}

// String returns the text that ParseCosts reads.
func (c *Costs) String() string {
	if c.IsHeavy {
		return "heavy"
	}
	items := make([]string, len(c.Listed))
	for i, item := range c.Listed {
		items[i] = fmt.Sprint(item.Tile, "=", item.Cost)
	}
	return strings.Join(items, " ")
}
