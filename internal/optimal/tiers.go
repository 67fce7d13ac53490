package optimal

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// A design is a tier for a square board: a picture of a partition, with a letter
// for each group and the blank's home at the top left.
type design struct {
	picture string
	pruning int
}

// designs has the tiers of the two puzzles whose partitions are worth choosing
// by experiment, smallest first. The last for 5x5 is Korf and Felner's. Partitions with
// seven-tile groups must leave another group small, and those tried search more boards. So
// the tier above is a library of more tables of the same size (library.go).
var designs = map[grid.Shape][]design{
	{Rows: 4, Cols: 4}: {
		{".abb/aabb/aacb/cccc", 10},
		{".abb/aabb/aabb/accc", 12},
		{".aaa/aaaa/bbbb/bbbb", 14},
	},
	{Rows: 5, Cols: 5}: {
		{".aabb/aacbb/ddcce/ddcfe/fffee", 8},
		{".aabb/aaabb/ccabb/ccddd/ccddd", 14},
	},
}

// tiers returns the sets for a board in standard position, smallest first.
func tiers(shape grid.Shape, blankHome int) []pdb.Spec {
	var specs []pdb.Spec
	add := func(pruning int, partition pdb.Partition) {
		specs = append(specs, pdb.Spec{
			Shape:      shape,
			BlankHome:  blankHome,
			Partitions: withMirror(shape, blankHome, partition),
			Pruning:    pruning,
		})
	}
	for _, d := range designs[shape] {
		add(d.pruning, fromPicture(d.picture, blankHome))
	}
	if pictures := libraries[shape]; pictures != nil {
		specs = append(specs, library(shape, pictures))
	}
	if specs != nil {
		return specs
	}
	// Each tier has fewer, larger groups than the one before.
	const smallestGroup, mostArrangements, longestPruning = 4, 3e9, 14
	tiles := shape.Cells() - 1
	for groups := (tiles + smallestGroup - 1) / smallestGroup; groups > 0; groups-- {
		size := (tiles + groups - 1) / groups
		if size > pattern.MaxTiles || pattern.Arrangements(shape, size) > mostArrangements {
			break
		}
		add(min(2*size, longestPruning), cutEvenly(shape, blankHome, groups))
	}
	return specs
}

// fromPicture reads a partition. Where the blank belongs elsewhere, the corner
// takes the place of its home in that group.
func fromPicture(picture string, blankHome int) pdb.Partition {
	letters := []byte(strings.ReplaceAll(picture, "/", ""))
	letters[0], letters[blankHome] = letters[blankHome], letters[0]
	partition := make(pdb.Partition, slices.Max(letters)-'a'+1)
	for cell, letter := range letters {
		if cell != blankHome {
			partition[letter-'a'] |= 1 << cell
		}
	}
	return partition
}

func cutEvenly(shape grid.Shape, blankHome, groups int) pdb.Partition {
	partition := make(pdb.Partition, groups)
	for i, cells := range shape.SnakePartition(blankHome, groups) {
		for _, cell := range cells {
			partition[i] |= 1 << cell
		}
	}
	return partition
}

// withMirror returns a partition and, if it has one, a mirror image that keeps the
// blank's home. That is a second estimate from the same tables.
func withMirror(shape grid.Shape, blankHome int, partition pdb.Partition) []pdb.Partition {
	for _, y := range slices.Backward(shape.Upright()) {
		var image pdb.Partition
		for _, homes := range partition {
			image = append(image, homes.Image(y, shape))
		}
		isNew := func(homes pattern.Cells) bool { return !slices.Contains(partition, homes) }
		differs := slices.ContainsFunc(image, isNew)
		if differs && y.Cell(shape, blankHome) == blankHome {
			return []pdb.Partition{partition, image}
		}
	}
	return []pdb.Partition{partition}
}
