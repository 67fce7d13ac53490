package tables

import (
	"context"
	"fmt"
	"runtime"

	"github.com/npuzzle/npuzzle/internal/crew"
	"github.com/npuzzle/npuzzle/internal/memory"
	"github.com/npuzzle/npuzzle/internal/pattern"
	"github.com/npuzzle/npuzzle/internal/prune"
	"github.com/npuzzle/npuzzle/internal/tablefile"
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

	spare      int64 // bytes leased beyond what the set will keep
	cannotSave bool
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
	set.Pruner, err = a.pruner(ctx)
	return set, err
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

// fillTables takes all the memory that it expects to need first, so that a set too large fails at once.
func (a *assembly) fillTables(ctx context.Context) error {
	words, spare := int64(0), int64(searchRoom)
	for p, at := range a.places {
		if words += at.index.Words(); !a.isCached(p.String()) {
			spare = max(spare, at.index.ScratchBytes())
		}
	}
	if err := a.lease.Grow(8*words + spare); err != nil {
		return err
	}
	a.spare = spare
	defer func() { a.lease.Shrink(a.spare) }()
	a.bits = memory.Words(int(words))
	a.total.Store(words)
	for _, p := range a.patterns {
		if err := a.fillTable(ctx, p); err != nil {
			return err
		}
		a.done.Store(a.places[p].word + a.places[p].index.Words())
	}
	return nil
}

func (a *assembly) fillTable(ctx context.Context, p pattern.Pattern) error {
	index := a.places[p].index
	words := a.bits[a.places[p].word:][:index.Words()]
	table := tablefile.Table{Subject: p.String(), Bytes: memory.Bytes(words), Width: 8}
	if loaded, err := a.load(ctx, table.Subject, func(int64) (tablefile.Table, error) { return table, nil }); loaded || err != nil {
		return err
	}
	if more := index.ScratchBytes() - a.spare; more > 0 {
		if err := a.lease.Grow(more); err != nil {
			return err
		}
		a.spare += more
	}
	if err := index.Build(ctx, a.pool, p, words, func(words int64) { a.done.Add(words) }); err != nil {
		return err
	}
	if index.ScratchBytes() >= largeScratch {
		runtime.GC()
	}
	return a.keep(ctx, table)
}

func (a *assembly) pruner(ctx context.Context) (automaton prune.Automaton, err error) {
	subject := fmt.Sprintf("%v-pruning%d", a.spec.Shape, a.spec.Pruning)
	table := func() tablefile.Table {
		return tablefile.Table{Subject: subject, Bytes: memory.Bytes(automaton), Width: 4}
	}
	loaded, err := a.load(ctx, subject, func(bytes int64) (tablefile.Table, error) {
		states := max(bytes/prune.StateBytes, int64(a.spec.Shape.Cells()))
		err := a.lease.Grow(states * prune.StateBytes)
		if err == nil {
			automaton = make(prune.Automaton, states)
		}
		return table(), err
	})
	if loaded || err != nil {
		return automaton, err
	}
	a.lease.Shrink(int64(len(table().Bytes)))
	if automaton, err = prune.Build(ctx, a.pool, a.budget, a.spec.Shape, a.spec.Pruning); err != nil {
		return nil, err
	}
	if err := a.lease.Grow(int64(len(table().Bytes))); err != nil {
		return nil, err
	}
	return automaton, a.keep(ctx, table())
}
