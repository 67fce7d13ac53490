package deal

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle/internal/closedlist"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal/general"
)

// This file deals boards with repeated tiles or a partial goal. Like the rest of the package, it must never change
// how it uses random numbers.

// maxListedBoards is the number of boards up to which a puzzle of any size is dealt from a complete list.
const maxListedBoards = 200_000

// General is [Dealer.Deal] for rules under which several boards win. It ignores their costs, and returns the tiles.
func General(w *job.Worker, e *general.Engine, rules *grid.Rules, r *rand.Rand, length int) ([]uint16, error) {
	if length < 0 {
		return nil, negativeLengthError(length)
	}
	costs := slices.Repeat([]int32{1}, len(rules.Costs))
	costs[0] = 0
	whole := grid.General{Rules: grid.NewRules(rules.Shape, rules.Goal, costs, rules.Counts)}
	for winner := range rules.Winners() {
		whole.Tiles, whole.Blank = winner, slices.Index(winner, 0)
		break
	}
	p, numbers := whole.Merged()
	var err error
	switch limit := (goal{p.Shape, p.Blank}).distanceLimit(); {
	case p.Cells() <= maxEnumeratedCells || countBoards(p.Rules) <= maxListedBoards:
		err = w.Stage(func(w *job.Worker) error { return chooseFromLayer(w, p, r, length) })
	case length > limit:
		err = tooLongError(p.Shape, length, limit)
	default:
		err = walkToDistance(w, e, p, r, length)
	}
	if err != nil {
		return nil, err
	}
	// Put the tiles that were merged back, in a random order.
	r.Shuffle(len(whole.Tiles), func(i, j int) { whole.Tiles[i], whole.Tiles[j] = whole.Tiles[j], whole.Tiles[i] })
	originals := make([][]uint16, len(p.Counts))
	for _, tile := range whole.Tiles {
		originals[numbers[tile]] = append(originals[numbers[tile]], tile)
	}
	for cell, tile := range p.Tiles {
		p.Tiles[cell], originals[tile] = originals[tile][0], originals[tile][1:]
	}
	return p.Tiles, nil
}

// countBoards returns the number of arrangements of the tiles, or some higher number than maxListedBoards.
func countBoards(r *grid.Rules) int64 {
	boards, placed := int64(1), int64(0)
	for _, count := range r.Counts {
		for i := int64(1); i <= int64(count) && boards <= maxListedBoards; i++ {
			placed++
			boards = boards * placed / i
		}
	}
	return boards
}

// chooseFromLayer sets the tiles of p to a uniformly random board at the given distance, which it finds by
// breadth-first search from all the boards that win.
func chooseFromLayer(w *job.Worker, p grid.General, r *rand.Rand, length int) error {
	moveTable := p.MoveTable()
	boards := closedlist.NewExplored(w, closedlist.NewPacking(p.Cells()), &moveTable, false)
	defer boards.Free()
	add := func(tiles []uint16) error {
		if _, _, err := boards.AddBoard(tiles, closedlist.Edge{}); err != nil {
			return err
		}
		return w.Step(1, 1)
	}
	for winner := range p.Winners() {
		if err := add(winner); err != nil {
			return err
		}
	}
	first := 0 // the layer's first board; it runs to the end of the list
	for distance := range length {
		for end := boards.Len(); first < end; first++ {
			p.Blank = boards.Load(closedlist.ID(first), p.Tiles)
			for d := range moveTable.MovesAfter(p.Blank, 0).All {
				p.Move(d)
				if err := add(p.Tiles); err != nil {
					return err
				}
				p.Move(d.Opposite())
			}
		}
		if first == boards.Len() {
			return tooLongError(p.Shape, length, distance)
		}
	}
	boards.Load(closedlist.ID(first+r.IntN(boards.Len()-first)), p.Tiles)
	return nil
}

// walkToDistance makes random moves on the tiles of p, which wins, until they are at the given distance. A move
// changes the distance by at most one, so a walk of as many moves as are missing cannot go too far. A walk that
// leads nearer to the goal is usually taken back, but not always, since the board may be a local maximum.
func walkToDistance(w *job.Worker, e *general.Engine, p grid.General, r *rand.Rand, length int) error {
	const keepsSetback = 8 // one time in this many
	moveTable := p.MoveTable()
	for distance := 0; distance < length; {
		next, last := p.Clone(), grid.Dir(0)
		for range length - distance {
			moves := slices.Collect(moveTable.MovesAfter(next.Blank, last).All)
			last = moves[r.IntN(len(moves))]
			next.Move(last)
		}
		found, err := w.RunSubjob(job.Options{General: &next}, func(w *job.Worker) error { return e.Solve(w, next) })
		if err != nil {
			return err
		}
		if found.Length >= distance || r.IntN(keepsSetback) == 0 {
			copy(p.Tiles, next.Tiles)
			p.Blank, distance = next.Blank, found.Length
		}
	}
	return nil
}

func negativeLengthError(length int) error {
	return fmt.Errorf("%w: the length is %d, but lengths start at 0", ErrNoSuchBoard, length)
}
