package optimal

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// A presetLevel is a level of pattern databases with a fixed partition.
type presetLevel struct {
	// diagram shows the goal row by row, with a slash between rows. Cells with the same letter form
	// a group. A dot marks the blank, which is at the top left.
	diagram string

	// pruneLength is the length of the longest move sequences that the automaton prunes.
	pruneLength int
}

// presetLevels lists the levels for the fifteen and twenty-four puzzles, smallest first. Above the
// last for 4x4 is the same partition with combined tables.
//
// The last partition for 5x5 is Korf and Felner's, with four groups of six tiles. A partition with
// seven-tile groups must leave another group small, which costs more nodes than they save.
// The level above it is therefore a catalog of additional six-tile databases (see catalog.go).
var presetLevels = map[grid.Shape][]presetLevel{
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

// levels returns the sets of pattern databases for a kind of puzzle, smallest first.
func levels(kind puzzleKind) (specs []pdb.Spec) {
	presets, ok := presetLevels[kind.shape]
	if !ok {
		return generatedLevels(kind)
	}
	for _, preset := range presets {
		specs = append(specs, levelSpec(kind, parseDiagram(preset.diagram, kind.blankHome), preset.pruneLength))
	}
	if diagrams, ok := catalogs[kind.shape]; ok {
		specs = append(specs, catalogSpec(kind.shape, diagrams))
	}
	if kind.shape.Cells() <= pattern.MaxPairCells {
		specs = append(specs, withCombinedTables(specs[len(specs)-1]))
	}
	return specs
}

// withCombinedTables returns a level that adds a combined table for each group of spec.
func withCombinedTables(spec pdb.Spec) pdb.Spec {
	for _, homes := range spec.Partitions[0] {
		spec.Combined = append(spec.Combined, pattern.CanonicalCombined(spec.Shape, homes, spec.BlankHome))
	}
	return spec
}

// generatedLevels returns the levels for a shape that has no presets. Each level divides the tiles
// evenly into one group fewer than the level before, until the tables would be too large.
func generatedLevels(kind puzzleKind) (specs []pdb.Spec) {
	const (
		firstGroupSize  = 4   // the maximum number of tiles in a group of the first level
		maxArrangements = 3e9 // the maximum number of arrangements of a group's tiles
		maxPruneLength  = 14
	)
	tiles := kind.shape.Cells() - 1
	for groups := (tiles + firstGroupSize - 1) / firstGroupSize; groups > 0; groups-- {
		groupSize := (tiles + groups - 1) / groups
		if groupSize > pattern.MaxTiles || pattern.Arrangements(kind.shape, groupSize) > maxArrangements {
			break
		}
		specs = append(specs, levelSpec(kind, evenPartition(kind, groups), min(2*groupSize, maxPruneLength)))
	}
	return specs
}

// levelSpec returns the level whose views are partition and, if it has one, its mirror image.
func levelSpec(kind puzzleKind, partition pdb.Partition, pruneLength int) pdb.Spec {
	return pdb.Spec{
		Shape:       kind.shape,
		BlankHome:   kind.blankHome,
		Partitions:  withMirrorImage(kind, partition),
		PruneLength: pruneLength,
	}
}

// parseDiagram returns the partition that a preset's diagram shows. If the blank's goal cell is not
// the top left corner, the corner replaces that cell in its group.
func parseDiagram(diagram string, blankHome int) pdb.Partition {
	letters := []byte(strings.ReplaceAll(diagram, "/", ""))
	letters[0], letters[blankHome] = letters[blankHome], letters[0]
	partition := make(pdb.Partition, slices.Max(letters)-'a'+1)
	for cell, letter := range letters {
		if cell != blankHome {
			partition[letter-'a'] |= 1 << cell
		}
	}
	return partition
}

// evenPartition divides the tiles into the given number of compact groups of nearly equal size.
func evenPartition(kind puzzleKind, groups int) pdb.Partition {
	partition := make(pdb.Partition, groups)
	for i, cells := range kind.shape.SnakePartition(kind.blankHome, groups) {
		for _, cell := range cells {
			partition[i] |= 1 << cell
		}
	}
	return partition
}

// withMirrorImage returns partition, followed by a different image of it under a symmetry that fixes
// the blank's goal cell, if there is one. The image gives a second heuristic value from the same tables.
func withMirrorImage(kind puzzleKind, partition pdb.Partition) []pdb.Partition {
	isNewGroup := func(group pattern.Cells) bool { return !slices.Contains(partition, group) }
	for _, symmetry := range slices.Backward(kind.shape.Upright()) {
		if symmetry.Cell(kind.shape, kind.blankHome) != kind.blankHome {
			continue
		}
		var image pdb.Partition
		for _, group := range partition {
			image = append(image, group.Image(symmetry, kind.shape))
		}
		if slices.ContainsFunc(image, isNewGroup) {
			return []pdb.Partition{partition, image}
		}
	}
	return []pdb.Partition{partition}
}
