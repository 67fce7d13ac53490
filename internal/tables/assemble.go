package tables

import (
	"context"
	"runtime"

	"github.com/npuzzle/npuzzle/internal/crew"
	"github.com/npuzzle/npuzzle/internal/memory"
	"github.com/npuzzle/npuzzle/internal/pattern"
	"github.com/npuzzle/npuzzle/internal/prune"
)

const (
	// searchRoom is what a set must leave free, or it would starve the search that asked for it.
	searchRoom = 2 << 20

	// largeScratch is garbage worth a collection, so that the next table reuses its memory.
	largeScratch = 64 << 20
)

// An assembly is the making of one set.
type assembly struct {
	*Store
	*entry
	spec     Spec
	patterns []pattern.Pattern
	places   map[pattern.Pattern]place
	bits     pattern.Bits
}

func (s *Store) assemble(ctx context.Context, e *entry, spec Spec) (*Set, error) {
	a := &assembly{Store: s, entry: e, spec: spec, patterns: spec.patterns(), places: map[pattern.Pattern]place{}}
	if err := s.pool.Solo(ctx, a.layOut); err != nil {
		return nil, err
	}
	if err := a.fillTables(ctx); err != nil {
		return nil, err
	}
	set := &Set{Shape: spec.Shape, Views: newViews(spec, a.bits, a.places), Bits: a.bits}
	if spec.Pruning == 0 {
		return set, nil
	}
	var err error
	if set.Pruner, err = a.pruner(ctx); err != nil {
		return nil, err
	}
	return set, e.lease.Grow(prune.StateBytes * int64(len(set.Pruner)))
}

// layOut makes an index for each size of group, and gives each table its place.
func (a *assembly) layOut(w *crew.Worker) error {
	var indexes [pattern.MaxTiles + 1]*pattern.Index
	var words int64
	for _, p := range a.patterns {
		tiles := p.Homes.Len()
		if indexes[tiles] == nil {
			err := a.lease.Grow(pattern.IndexBytes(p.Shape, tiles))
			if err != nil {
				return err
			}
			if indexes[tiles], err = pattern.NewIndex(p.Shape, tiles, w.Poll); err != nil {
				return err
			}
		}
		a.places[p] = place{indexes[tiles], words}
		words += indexes[tiles].Words()
	}
	return nil
}

// fillTables takes all the memory that it will need first, so that a set too large fails at once.
func (a *assembly) fillTables(ctx context.Context) error {
	var words, scratch int64
	for _, at := range a.places {
		words += at.index.Words()
		scratch = max(scratch, at.index.ScratchBytes())
	}
	if err := a.lease.Grow(8*words + max(scratch, searchRoom)); err != nil {
		return err
	}
	defer a.lease.Shrink(max(scratch, searchRoom))
	a.bits = memory.Words(int(words))
	a.total.Store(words)
	for _, p := range a.patterns {
		index := a.places[p].index
		if err := index.Build(ctx, a.pool, p, a.table(p), func(words int64) { a.done.Add(words) }); err != nil {
			return err
		}
		if index.ScratchBytes() >= largeScratch {
			runtime.GC()
		}
	}
	return nil
}

func (a *assembly) table(p pattern.Pattern) []uint64 {
	at := a.places[p]
	return a.bits[at.word : at.word+at.index.Words()]
}

func (a *assembly) pruner(ctx context.Context) (prune.Automaton, error) {
	return prune.Build(ctx, a.pool, a.budget, a.spec.Shape, a.spec.Pruning)
}
