package pdb

import (
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
	"github.com/npuzzle/npuzzle/internal/pdb/tablefile"
)

// assembleSlides fills in the tables for fewest slides.
func (a *assembly) assembleSlides(w *job.Worker) error {
	// It first takes all the memory that it expects to need, so that a set too large fails at once.
	a.scratch = searchRoom
	var bytes int64
	for _, c := range a.spec.Colourings {
		bytes += c.Bytes() + c.IndexBytes()
		a.entry.total.Add(c.Bytes() / 8)
		if !a.store.has(c.String()) {
			a.scratch = max(a.scratch, c.ScratchBytes())
		}
	}
	if err := w.Reserve(bytes + a.scratch); err != nil {
		return err
	}
	for _, c := range a.spec.Colourings {
		t, err := slidetable.New(w, c)
		if err != nil {
			return err
		}
		a.set.Slides = append(a.set.Slides, t)
		if err := a.fillSlides(w, t); err != nil {
			return err
		}
	}
	w.Release(a.scratch)
	return nil
}

func (a *assembly) fillSlides(w *job.Worker, t *slidetable.Table) error {
	defer a.entry.done.Store(a.entry.done.Load() + t.Bytes()/8)
	table := tablefile.Table{Subject: t.String(), Bytes: memory.Bytes(t.Bits), Width: 8}
	if file := a.open(table.Subject); file != nil {
		if loaded, err := a.load(w, file, table); loaded || err != nil {
			return err
		}
	}
	if err := a.growScratch(w, t.ScratchBytes()); err != nil {
		return err
	}
	if err := t.Build(w, func(words int64) { a.entry.done.Add(words) }); err != nil {
		return err
	}
	return a.keep(w, table)
}
