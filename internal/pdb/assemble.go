package pdb

import (
	"fmt"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
	"github.com/npuzzle/npuzzle/internal/pdb/prune"
	"github.com/npuzzle/npuzzle/internal/pdb/tablefile"
)

// searchRoom is what a set must leave free, or it would starve the search that asked for it.
const searchRoom = 2 << 20

// An assembly is the making of one set.
type assembly struct {
	store    *Store
	entry    *entry
	spec     Spec
	set      *Set
	patterns []pattern.Pattern

	scratch      int64 // bytes reserved beyond what the set will keep
	warnedOfSave bool
}

func newAssembly(s *Store, e *entry, spec Spec) *assembly {
	return &assembly{
		store:    s,
		entry:    e,
		spec:     spec,
		set:      &Set{Shape: spec.Shape, places: map[pattern.Pattern]place{}, stock: new(stock)},
		patterns: spec.Patterns(),
	}
}

// assemble fills in the set, and leaves just its memory reserved.
func (a *assembly) assemble(w *job.Worker) error {
	if len(a.spec.Colourings) > 0 {
		return a.assembleSlides(w)
	}
	words, err := a.layOut(w)
	if err != nil {
		return err
	}
	if err := a.fillTables(w, words); err != nil {
		return err
	}
	a.set.Views = a.set.newViews(a.spec.Partitions, func(homes pattern.Cells) *pattern.Lookup {
		return a.set.lookup(homes, a.spec.BlankHome)
	})
	if a.spec.Pruning == 0 {
		return nil
	}
	return a.fillPruner(w)
}

// layOut makes an index for each size of group, gives each table its place, and
// returns the size of them all.
func (a *assembly) layOut(w *job.Worker) (words int64, err error) {
	for _, p := range a.patterns {
		index := &a.set.indexes[p.Homes.Len()]
		if *index == nil {
			if *index, err = pattern.NewIndex(w, p.Shape, p.Homes.Len()); err != nil {
				return 0, err
			}
		}
		a.set.places[p] = place{*index, words}
		words += (*index).Words()
	}
	return words, nil
}

// fillTables first takes all the memory that it expects to need, so that a set too
// large fails at once.
func (a *assembly) fillTables(w *job.Worker, words int64) error {
	a.scratch = searchRoom
	for p, at := range a.set.places {
		if !a.store.has(p.String()) {
			a.scratch = max(a.scratch, at.index.ScratchBytes())
		}
	}
	if err := w.Reserve(8*words + a.scratch); err != nil {
		return err
	}
	a.set.block = memory.NewBlock(int(words))
	a.set.Bits = a.set.block.Words
	a.entry.total.Store(words)
	loaded := make([]bool, len(a.patterns))
	err := w.ForEach(len(loaded), len(loaded), func(w *job.Worker, i int) (err error) {
		table, words := a.tableOf(a.patterns[i])
		if file := a.open(table.Subject); file != nil {
			loaded[i], err = a.load(w, file, table)
		}
		if loaded[i] {
			a.entry.done.Add(int64(len(words)))
		}
		return err
	})
	for i := 0; i < len(loaded) && err == nil; i++ {
		if !loaded[i] {
			err = a.buildTable(w, a.patterns[i])
		}
	}
	w.Release(a.scratch)
	return err
}

// tableOf returns a pattern's part of the set's bits.
func (a *assembly) tableOf(p pattern.Pattern) (tablefile.Table, []uint64) {
	at := a.set.places[p]
	words := a.set.Bits[at.word:][:at.index.Words()]
	return tablefile.Table{Subject: p.String(), Bytes: memory.Bytes(words), Width: 8}, words
}

func (a *assembly) buildTable(w *job.Worker, p pattern.Pattern) error {
	index := a.set.places[p].index
	table, words := a.tableOf(p)
	done := a.entry.done.Load() + index.Words()
	defer a.entry.done.Store(done)
	if err := a.growScratch(w, index.ScratchBytes()); err != nil {
		return err
	}
	if err := index.Build(w, p, words, func(words int64) { a.entry.done.Add(words) }); err != nil {
		return err
	}
	return a.keep(w, table)
}

// growScratch takes room to build a table, in case its file was expected but turned out damaged.
func (a *assembly) growScratch(w *job.Worker, bytes int64) error {
	if err := w.Reserve(max(bytes-a.scratch, 0)); err != nil {
		return err
	}
	a.scratch = max(a.scratch, bytes)
	return nil
}

func (a *assembly) fillPruner(w *job.Worker) (err error) {
	subject := fmt.Sprintf("%v-pruning%d", a.spec.Shape, a.spec.Pruning)
	table := tablefile.Table{Subject: subject, Width: 4}
	if file := a.open(subject); file != nil {
		states := max(file.Size/prune.StateBytes, int64(a.spec.Shape.Cells()))
		if err := w.Reserve(states * prune.StateBytes); err != nil {
			file.Close()
			return err
		}
		a.set.Pruner = make(prune.Automaton, states)
		table.Bytes = memory.Bytes(a.set.Pruner)
		if loaded, err := a.load(w, file, table); loaded || err != nil {
			return err
		}
		a.set.Pruner, table.Bytes = nil, nil
		w.Release(states * prune.StateBytes)
	}
	if a.set.Pruner, err = prune.Build(w, a.spec.Shape, a.spec.Pruning); err != nil {
		return err
	}
	table.Bytes = memory.Bytes(a.set.Pruner)
	return a.keep(w, table)
}
