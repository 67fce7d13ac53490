package optimal

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// catalogs defines the highest level for the twenty-four puzzle. A catalog is a collection of pattern
// databases that combine into many partitions, for every goal cell of the blank. With it, a puzzle can
// be searched in either direction, using the partitions that suit that puzzle best.
//
// Each diagram shows a partition in the notation of [presetLevel], except that the blank may be on
// any cell. The catalog has a database for every group in any diagram. The first diagram is the
// partition of the level below.
//
// The 32 tables fit in the default memory limit. They are the compact groups that save the most nodes on
// generated boards, and all the others together would save only a further tenth.
var catalogs = map[grid.Shape][]string{
	{Rows: 5, Cols: 5}: {
		".aabb/aaabb/ccabb/ccddd/ccddd",
		".aaaa/aabbb/cbbbd/cccdd/ccddd",
		".aaab/aaabb/ccbbb/cccdd/cdddd",
		".abbb/aabcb/aabcc/dadcc/ddddc",
		".aabb/aabbb/aabcc/ddddc/ddccc",
		"a.bbb/aaccb/aaccb/adccb/ddddd",
		".aabb/aaaab/cccbb/cccbd/ddddd",
		".abbb/aaabb/aaccb/ddccc/ddddc",
		".aaaa/bbbba/cbbda/ccddd/cccdd",
		"a.aab/aaabb/ccccb/ddccb/ddddb",
		"a.abb/aaabb/acddb/ccddb/cccdd",
	},
}

// catalogPruneLength is the length of the longest move sequences that a catalog's automaton prunes.
// At this length it takes 18 MiB. Longer sequences double its memory and prune almost no more nodes.
const catalogPruneLength = 16

// catalogSpec returns the level that has a pattern database for every group in the diagrams. Groups
// that are symmetric to each other share one. The result is the same for every goal.
func catalogSpec(shape grid.Shape, diagrams []string) pdb.Spec {
	spec := pdb.Spec{Shape: shape, PruneLength: catalogPruneLength}
	for _, diagram := range diagrams {
		letters := strings.ReplaceAll(diagram, "/", "")
		blankHome := strings.Index(letters, ".")
		groups := map[rune]pattern.Cells{}
		for cell, letter := range letters {
			groups[letter] |= 1 << cell
		}
		for letter := 'a'; groups[letter] != 0; letter++ {
			p, _ := pattern.Canonical(shape, groups[letter], blankHome)
			if !slices.Contains(spec.Catalog, p) {
				spec.Catalog = append(spec.Catalog, p)
			}
		}
	}
	return spec
}
