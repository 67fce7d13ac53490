// Package distinct generates random boards at an exact distance from the goal, without repeating a
// board until all of them have appeared.
//
// It samples with Solver.Deal and rejects duplicates. A long run of duplicates shows that there are
// few boards at that distance, so it then enumerates them all by breadth-first search and shuffles
// the list.
//
// The boards that a seed gives must never change, so neither may this package's use of random numbers.
package distinct

import (
	"context"
	"crypto/sha256"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle"
)

// maxDuplicates is the number of consecutive duplicates after which Boards enumerates every board.
const maxDuplicates = 20

// A boardKey identifies a board in a set. It is a hash, so its size does not depend on the board's.
type boardKey [sha256.Size]byte

func keyOf(b *npuzzle.Board) boardKey { return sha256.Sum256([]byte(b.Line())) }

// Boards yields boards whose optimal solution has exactly length moves. goal must be a solved board.
// The sequence is endless unless it yields an error, from Solver.Deal or from ctx.
func Boards(
	ctx context.Context, s *npuzzle.Solver, goal *npuzzle.Board, random *rand.Rand, length int,
) iter.Seq2[*npuzzle.Board, error] {
	return func(yield func(*npuzzle.Board, error) bool) {
		seen := map[boardKey]bool{}
		for duplicates := 0; duplicates < maxDuplicates; {
			b, err := s.Deal(ctx, goal, random, length)
			if err != nil {
				yield(nil, err)
				return
			}
			key := keyOf(b)
			if seen[key] {
				duplicates++
				continue
			}
			seen[key] = true
			duplicates = 0
			if !yield(b, nil) {
				return
			}
		}

		// The first round has the boards that have not appeared yet, and later rounds have all of them.
		all := enumerate(ctx, goal, length)
		round := slices.DeleteFunc(slices.Clone(all), func(b *npuzzle.Board) bool { return seen[keyOf(b)] })
		for ; ctx.Err() == nil; round = all {
			random.Shuffle(len(round), func(i, j int) { round[i], round[j] = round[j], round[i] })
			for _, b := range round {
				if !yield(b, nil) {
					return
				}
			}
		}
		yield(nil, ctx.Err())
	}
}

// enumerate returns every board at the given distance from goal, or nil if ctx is done first. A move
// always leads to the previous layer of the search or to the next, so older layers are not kept.
func enumerate(ctx context.Context, goal *npuzzle.Board, distance int) []*npuzzle.Board {
	layer := []*npuzzle.Board{goal}
	previousKeys, layerKeys := map[boardKey]bool{}, map[boardKey]bool{keyOf(goal): true}
	for range distance {
		var next []*npuzzle.Board
		nextKeys := map[boardKey]bool{}
		for _, b := range layer {
			if ctx.Err() != nil {
				return nil
			}
			for _, child := range b.Successors() {
				if key := keyOf(child); !previousKeys[key] && !nextKeys[key] {
					nextKeys[key] = true
					next = append(next, child)
				}
			}
		}
		layer, previousKeys, layerKeys = next, layerKeys, nextKeys
	}
	return layer
}
