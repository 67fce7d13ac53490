package prune

import (
	"errors"
	"slices"

	"github.com/npuzzle/npuzzle/internal/closedlist"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// pollInterval is the number of loop iterations between checks for cancellation.
const pollInterval = 1024

// listRedundant returns the sorted redundant sequences for each starting cell. Their memory stays
// reserved on w.
func listRedundant(w *job.Worker, shape grid.Shape, r rule) ([][]sequence, error) {
	lists := make([][]sequence, shape.Cells())
	// A parallel worker's reservations end when it does, so w must reserve each list again. The cells
	// are searched in small batches so that no list goes unreserved for long.
	batchSize := w.Pool().Workers()
	for first := 0; first < len(lists); {
		batch := lists[first:min(first+batchSize, len(lists))]
		err := w.ForEach(len(batch), len(batch), func(w *job.Worker, i int) (err error) {
			batch[i], err = redundantFrom(w, shape, first+i, r)
			return err
		})
		if errors.Is(err, job.ErrMemoryLimit) && batchSize > 1 {
			batchSize = 1 // there may still be enough memory for one search at a time
			continue
		}
		if err != nil {
			return nil, err
		}
		for _, list := range batch {
			if err := w.Reserve(job.SizeOf[sequence](cap(list))); err != nil {
				return nil, err
			}
		}
		first += len(batch)
	}
	return lists, nil
}

// redundantFrom returns, sorted, the sequences from cell that become redundant with their last move.
// Breadth-first search generates sequences in the order that defines redundancy, so these are the
// sequences that lead to a board which is already in the closed list.
func redundantFrom(w *job.Worker, shape grid.Shape, cell int, r rule) ([]sequence, error) {
	// Any board with the blank on cell will do. The closed list expects the blank to be tile 0.
	tiles := grid.Solved(shape, cell).Tiles
	tiles[0], tiles[cell] = tiles[cell], 0
	moveTable := shape.MoveTable()
	packing := closedlist.NewPacking(len(tiles))
	key := packing.Pack(tiles)
	closed := closedlist.NewList(w, packing.Words(), false)
	defer closed.Free()
	if _, _, err := closed.Add(key, closedlist.Edge{}); err != nil {
		return nil, err
	}

	// The search never undoes its last move, so list those sequences first.
	redundant, err := job.Grow(w, []sequence{}, numDirs)
	if err != nil {
		return nil, err
	}
	for d := range moveTable.MovesAfter(cell, 0).All {
		redundant = append(redundant, newSequence(cell, []grid.Dir{d, d.Opposite()}))
	}

	// IDs are assigned in order, so the closed list also serves as the queue.
	for id := closedlist.ID(0); int(id) < closed.Len() && int(closed.Edge(id).Cost) < r.maxLength; id++ {
		if id%pollInterval == 0 {
			if err := w.Step(0, 0); err != nil {
				return nil, err
			}
		}
		if redundant, err = job.Grow(w, redundant, numDirs); err != nil {
			return nil, err
		}
		edge := closed.Edge(id)
		blank := packing.Unpack(closed.Key(id), tiles)
		for d := range moveTable.MovesAfter(blank, edge.Move).All {
			from := moveTable.To(blank, d)
			copy(key, closed.Key(id))
			packing.Slide(key, tiles[from], from, blank)
			child, isNew, err := closed.Add(key, closedlist.Edge{Parent: id, Move: d, Cost: edge.Cost + 1})
			if err != nil {
				return nil, err
			}
			if isNew {
				continue
			}
			if hasShorterPath := closed.Edge(child).Cost <= edge.Cost; hasShorterPath || !r.strict {
				redundant = append(redundant, newSequence(cell, append(closed.Path(id), d)))
			}
		}
	}
	slices.Sort(redundant)
	return redundant, nil
}
