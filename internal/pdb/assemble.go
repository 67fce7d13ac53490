package pdb

import (
	"fmt"
	"math"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
	"github.com/npuzzle/npuzzle/internal/pdb/costtable"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
	"github.com/npuzzle/npuzzle/internal/pdb/prune"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
	"github.com/npuzzle/npuzzle/internal/pdb/tablefile"
)

// An assembler builds or loads the tables of one set.
type assembler struct {
	store *Store
	entry *entry // receives the progress and the warnings
	spec  Spec
	set   *Set

	scratchBytes   int64 // reserved only until the tables are filled
	warnedNotSaved bool
}

// A bitTable is an allocated table, for either metric, that is yet to be loaded or built.
type bitTable struct {
	subject      string // its name in the cache
	words        []uint64
	scratchBytes int64 // the memory that build allocates temporarily
	build        func(w *job.Worker, progress func(words int64)) error
}

// stored returns t in the form in which it is loaded and saved.
func (t bitTable) stored() tablefile.Table {
	return tablefile.Table{Subject: t.subject, Bytes: memory.Bytes(t.words), Width: memory.WordBytes}
}

func newAssembler(s *Store, e *entry, spec Spec) *assembler {
	set := &Set{Shape: spec.Shape, locations: map[pattern.Pattern]location{}, tilings: new(tilingsCache)}
	// A set must leave some memory free for the search that asked for it.
	return &assembler{store: s, entry: e, spec: spec, set: set, scratchBytes: job.Headroom}
}

// assemble completes a.set. On success, exactly the set's own memory remains reserved.
func (a *assembler) assemble(w *job.Worker) error {
	if a.spec.General != nil {
		return a.buildGeneral(w)
	}
	allocate := a.allocatePatternTables
	if len(a.spec.Colourings) > 0 {
		allocate = a.allocateSlideTables
	}
	tables, err := allocate(w)
	if err != nil {
		return err
	}
	if err := a.fillTables(w, tables); err != nil {
		return err
	}
	w.Release(a.scratchBytes)
	a.set.Views = a.set.newViews(a.spec.Partitions, func(homes pattern.Cells) *pattern.Lookup {
		return a.set.lookup(homes, a.spec.BlankHome)
	})
	if a.spec.PruneLength == 0 {
		return nil
	}
	return a.fillPruner(w)
}

// buildGeneral builds the tables for a general puzzle, which are never in the cache.
func (a *assembler) buildGeneral(w *job.Worker) (err error) {
	if a.set.General, err = costtable.New(w, a.spec.General); err != nil {
		return err
	}
	if err := w.Reserve(a.scratchBytes); err != nil {
		return err
	}
	defer w.Release(a.scratchBytes)
	a.entry.totalWords.Store(a.set.General.Entries)
	return a.set.General.Build(w, func(entries int64) { a.entry.doneWords.Add(entries) })
}

// allocatePatternTables creates an index for each size of group, and one block that holds the
// tables of all the patterns. It also reserves the scratch memory for building them.
func (a *assembler) allocatePatternTables(w *job.Worker) (tables []bitTable, err error) {
	patterns := a.spec.Patterns()
	var words int64
	for _, p := range patterns {
		tiles := p.Homes.Len()
		if a.set.indexes[tiles] == nil {
			if a.set.indexes[tiles], err = pattern.NewIndex(w, p.Shape, tiles); err != nil {
				return nil, err
			}
		}
		index := a.set.indexes[tiles]
		a.set.locations[p] = location{index: index, offset: words}
		words += index.Words()
		a.planScratch(p.String(), index.ScratchBytes())
	}

	allWords := words
	for _, p := range a.spec.Combined {
		allWords += p.Words()
	}

	// Asking for the tables and the scratch memory together makes a set that is too large fail before
	// its block is allocated, with an error that states the full amount. NewBlock then takes over the
	// tables' part of the reservation.
	if err := w.Reserve(memory.WordBytes*allWords + a.scratchBytes); err != nil {
		return nil, err
	}
	w.Release(memory.WordBytes * allWords)
	if a.set.block, err = w.NewBlock(int(words)); err != nil {
		return nil, err
	}
	a.set.Bits = a.set.block.Words

	for _, p := range patterns {
		loc := a.set.locations[p]
		table := a.set.Bits[loc.offset:][:loc.index.Words()]
		tables = append(tables, bitTable{
			subject:      p.String(),
			words:        table,
			scratchBytes: loc.index.ScratchBytes(),
			build: func(w *job.Worker, progress func(int64)) error {
				return loc.index.Build(w, p, table, progress)
			},
		})
	}
	return a.allocateCombinedTables(w, tables)
}

// allocateCombinedTables creates the combined tables. It maps those that it can from the cache, and appends
// the others to tables. They come last because they are built from the additive ones.
func (a *assembler) allocateCombinedTables(w *job.Worker, tables []bitTable) ([]bitTable, error) {
	a.set.combined = map[pattern.CombinedPattern]*pattern.Combined{}
	for _, p := range a.spec.Combined {
		additive := a.set.locations[p.Pattern]
		words, err := a.mapTable(w, p.String(), int(p.Words()))
		if err != nil {
			return nil, err
		}
		if words != nil {
			a.set.combined[p] = pattern.NewCombined(additive.index, p, words)
			continue
		}
		block, err := w.NewBlock(int(p.Words()))
		if err != nil {
			return nil, err
		}
		table := pattern.NewCombined(additive.index, p, block.Words)
		a.set.combinedBlocks, a.set.combined[p] = append(a.set.combinedBlocks, block), table
		tables = append(tables, bitTable{
			subject: p.String(),
			words:   block.Words,
			build: func(w *job.Worker, progress func(int64)) error {
				return table.Build(w, a.set.Bits[additive.offset:], progress)
			},
		})
	}
	return tables, nil
}

// allocateSlideTables creates the tables for the multi-tile metric. It first reserves all their
// memory and the scratch memory for building them, so that a set that is too large fails at once.
func (a *assembler) allocateSlideTables(w *job.Worker) (tables []bitTable, err error) {
	var bytes int64
	for _, c := range a.spec.Colourings {
		bytes += c.Bytes() + c.IndexBytes()
		a.planScratch(c.String(), c.ScratchBytes())
	}
	if err := w.Reserve(bytes + a.scratchBytes); err != nil {
		return nil, err
	}
	for _, c := range a.spec.Colourings {
		t, err := slidetable.New(w, c)
		if err != nil {
			return nil, err
		}
		a.set.Slides = append(a.set.Slides, t)
		tables = append(tables,
			bitTable{subject: c.String(), words: t.Bits, scratchBytes: c.ScratchBytes(), build: t.Build})
	}
	return tables, nil
}

// planScratch raises a.scratchBytes to what building a table takes, unless the table is in the
// cache. Tables are built one at a time, so they all share one reservation.
func (a *assembler) planScratch(subject string, bytes int64) {
	if !a.store.isCached(subject) {
		a.scratchBytes = max(a.scratchBytes, bytes)
	}
}

// fillTables loads the tables that are in the cache, in parallel, and then builds the others.
func (a *assembler) fillTables(w *job.Worker, tables []bitTable) error {
	var totalWords int64
	for _, t := range tables {
		totalWords += int64(len(t.words))
	}
	a.entry.totalWords.Store(totalWords)

	loaded := make([]bool, len(tables))
	err := w.ForEach(len(tables), len(tables), func(w *job.Worker, i int) (err error) {
		if file := a.open(tables[i].subject); file != nil {
			defer file.Close()
			err = a.load(w, file, tables[i].stored())
			loaded[i] = err == nil
		}
		if loaded[i] {
			a.entry.doneWords.Add(int64(len(tables[i].words)))
		}
		return err
	})
	for i := 0; i < len(tables) && err == nil; i++ {
		if !loaded[i] {
			err = a.buildTable(w, tables[i])
		}
	}
	return err
}

// buildTable builds t, and saves it in the cache.
func (a *assembler) buildTable(w *job.Worker, t bitTable) error {
	// No scratch memory was planned for a table whose file was present but has since gone.
	if t.scratchBytes > a.scratchBytes {
		if err := w.Reserve(t.scratchBytes - a.scratchBytes); err != nil {
			return err
		}
		a.scratchBytes = t.scratchBytes
	}
	// The progress that build reports may add up to less than the size of the table.
	doneAfter := a.entry.doneWords.Load() + int64(len(t.words))
	defer a.entry.doneWords.Store(doneAfter)
	if err := t.build(w, func(words int64) { a.entry.doneWords.Add(words) }); err != nil {
		return err
	}
	return a.saveOrWarn(w, t.stored())
}

// fillPruner loads the set's pruning automaton, or builds and saves it.
func (a *assembler) fillPruner(w *job.Worker) (err error) {
	subject := fmt.Sprintf("%v-pruning%d", a.spec.Shape, a.spec.PruneLength)
	if a.set.Pruner, err = a.loadPruner(w, subject); err != nil || a.set.Pruner != nil {
		return err
	}
	if a.set.Pruner, err = prune.Build(w, a.spec.Shape, a.spec.PruneLength); err != nil {
		return err
	}
	return a.saveOrWarn(w, storedPruner(subject, a.set.Pruner))
}

// loadPruner returns the automaton from the cache, or nil if it has no usable file.
func (a *assembler) loadPruner(w *job.Worker, subject string) (prune.Automaton, error) {
	file := a.open(subject)
	if file == nil {
		return nil, nil
	}
	defer file.Close()
	// The number of states is known only from the file. Every automaton has a start state for each
	// cell, so a file with fewer will not match the size of the slice, and counts as damaged.
	states := max(int(min(file.Size/prune.StateBytes, math.MaxInt32)), a.spec.Shape.Cells())
	pruner, err := job.Make[[4]int32](w, states)
	if err != nil {
		return nil, err
	}
	return pruner, a.load(w, file, storedPruner(subject, pruner))
}

// storedPruner returns an automaton in the form in which it is loaded and saved.
func storedPruner(subject string, pruner prune.Automaton) tablefile.Table {
	const int32Bytes = 4
	return tablefile.Table{Subject: subject, Bytes: memory.Bytes(pruner), Width: int32Bytes}
}
