// Package distinct generates random boards at an exact distance from the goal, without repeating a
// board until all of them have appeared.
//
// It samples with Solver.Deal and rejects duplicates. A long run of duplicates shows that there are
// few boards at that distance, so it then lists them all by breadth-first search (layer.go) and shuffles
// the list.
//
// The boards that a seed gives must never change, so neither may this package's use of random numbers.
package distinct

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

// maxDuplicates is the number of consecutive duplicates after which a Generator lists every board.
const maxDuplicates = 20

// A Generator generates boards for one goal. All its exported fields but Repeat must be set.
type Generator struct {
	Solver *npuzzle.Solver // its MaxMemory must be set, and also limits the breadth-first search
	Goal   *npuzzle.Board  // a solved board
	Random *rand.Rand
	Repeat bool // whether to start again after every board of a length has appeared

	search *layerSearch // kept, so that a series of increasing lengths needs only one search
}

// Boards yields boards whose optimal solution has exactly length moves. The sequence ends after an error,
// or when every such board has appeared and g.Repeat is false.
func (g *Generator) Boards(ctx context.Context, length int) iter.Seq2[*npuzzle.Board, error] {
	return func(yield func(*npuzzle.Board, error) bool) {
		if !format.IsPartial(g.Goal) {
			if seen, ok := g.sample(ctx, length, func(int) int { return maxDuplicates }, yield); ok {
				g.yieldRemaining(ctx, length, seen, yield)
			}
			return
		}
		// From a partial goal, a breadth-first search would have too many boards to start. So a run of duplicates
		// is taken for the end if it is many times as long as the list of boards so far.
		const duplicatesPerBoard = 10
		limit := func(boards int) int { return maxDuplicates + duplicatesPerBoard*boards + 1 }
		for {
			if _, ok := g.sample(ctx, length, limit, yield); !ok || !g.Repeat {
				return
			}
		}
	}
}

// sample yields distinct random boards until a run of duplicates reaches the limit for the number of boards
// so far, and returns those boards. It returns false if the sequence has ended first.
func (g *Generator) sample(
	ctx context.Context, length int, limit func(boards int) int, yield func(*npuzzle.Board, error) bool,
) (seen map[boardKey]bool, ok bool) {
	seen = map[boardKey]bool{}
	for duplicates := 0; duplicates < limit(len(seen)); {
		b, err := g.Solver.Deal(ctx, g.Goal, g.Random, length)
		if err != nil {
			yield(nil, err)
			return nil, false
		}
		key := keyOf(b)
		if seen[key] {
			duplicates++
			continue
		}
		seen[key] = true
		duplicates = 0
		if !yield(b, nil) {
			return nil, false
		}
	}
	return seen, true
}

// yieldRemaining yields, in random order, the boards of the given length that are not in seen. If
// g.Repeat is set, it then yields all the boards of that length again and again.
func (g *Generator) yieldRemaining(
	ctx context.Context, length int, seen map[boardKey]bool, yield func(*npuzzle.Board, error) bool,
) {
	if g.search == nil || g.search.current.distance > length {
		g.search = newLayerSearch(g.Goal, g.Solver.MaxMemory)
	}
	if err := g.search.advanceTo(ctx, length); err != nil {
		yield(nil, err)
		return
	}
	all := make([]int, g.search.current.size())
	for i := range all {
		all[i] = i
	}
	round := slices.DeleteFunc(slices.Clone(all), func(i int) bool { return seen[keyOf(g.search.board(i))] })
	for ; ; round = all {
		g.Random.Shuffle(len(round), func(i, j int) { round[i], round[j] = round[j], round[i] })
		for _, i := range round {
			if !yield(g.search.board(i), nil) {
				return
			}
		}
		if !g.Repeat {
			return
		}
	}
}
