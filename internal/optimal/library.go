package optimal

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// libraries has the top tier of the twenty-four puzzle: tables that fit together in many ways, for
// every home of the blank. A board can then be searched in either direction, under the partitions
// that suit it best. Each picture is a partition with a dot for the blank's home, and the library is
// all their groups. The first has the tables of the tier below.
//
// These 32 tables fit the default memory. They are what was left of 52 compact groups after dropping,
// one at a time, whichever was least missed on generated boards; the other 20 would save a tenth more.
var libraries = map[grid.Shape][]string{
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

// libraryPruning saves an eighth of the boards that an automaton of 14 moves leaves. It takes 18 MiB;
// one of 17 takes twice that and saves no more that can be measured.
const libraryPruning = 16

// library returns the set for some pictures. It is the same for every goal.
func library(shape grid.Shape, pictures []string) pdb.Spec {
	spec := pdb.Spec{Shape: shape, Pruning: libraryPruning}
	for _, picture := range pictures {
		letters := strings.ReplaceAll(picture, "/", "")
		groups := map[rune]pattern.Cells{}
		for cell, letter := range letters {
			groups[letter] |= 1 << cell
		}
		for letter := 'a'; groups[letter] != 0; letter++ {
			p, _ := pattern.Canonical(shape, groups[letter], strings.Index(letters, "."))
			if !slices.Contains(spec.Catalog, p) {
				spec.Catalog = append(spec.Catalog, p)
			}
		}
	}
	return spec
}
