package npuzzle

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// PatternDB returns the additive pattern heuristic for groups of tiles, on boards
// with the size and goal of b. For each group it counts the fewest moves of those
// tiles that bring them home, with the blank moving freely among the other cells,
// and it adds the counts up. It never overestimates, and is safe for concurrent use.
//
// The board may have up to 25 cells, and a group from 1 to 8 tiles. No tile may be
// in two groups; one that is in none counts nothing. Groups too large for a table or
// for MaxMemory give [ErrMemoryLimit].
//
// The tables are built now, or loaded from CacheDir. They count against MaxMemory
// until the heuristic is garbage collected. It keeps no other tables of s alive.
func (s *Solver) PatternDB(ctx context.Context, b *Board, groups ...[]int) (Heuristic, error) {
	options, err := s.optionsFor(b)
	if err != nil {
		return nil, err
	}
	partition, err := b.goal.partition(groups)
	if err != nil {
		return nil, err
	}
	spec := pdb.Spec{
		Shape:      b.goal.Shape,
		BlankHome:  int(b.goal.homes[0].cell),
		Partitions: []pdb.Partition{partition},
	}
	db := &patternDB{goal: b.goal}
	_, err = s.pool.Run(ctx, options, func(w *job.Worker) error {
		hold, err := s.tables.Get(w, spec)
		if err == nil {
			db.tables = hold.Pin()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return db, nil
}

// partition checks groups of tiles, and returns them as sets of homes.
func (t *goalState) partition(groups [][]int) (pdb.Partition, error) {
	if t.Cells() > pattern.MaxCells {
		return nil, fmt.Errorf("pattern tables are for boards of up to %d cells, and %v has %d",
			pattern.MaxCells, t.Shape, t.Cells())
	}
	if len(groups) == 0 {
		return nil, errors.New("a pattern heuristic needs at least one group of tiles")
	}
	partition, groupOf := make(pdb.Partition, len(groups)), map[int]int{}
	for i, group := range groups {
		if len(group) == 0 {
			return nil, fmt.Errorf("group %d names no tile", i+1)
		}
		for _, tile := range group {
			if tile < 1 || tile >= t.Cells() {
				return nil, fmt.Errorf("group %d names %d, but tiles run from 1 to %d", i+1, tile, t.Cells()-1)
			}
			if earlier, taken := groupOf[tile]; taken {
				return nil, fmt.Errorf("groups must not overlap, but tile %d is in group %d and again in group %d",
					tile, earlier+1, i+1)
			}
			groupOf[tile] = i
			partition[i] |= 1 << t.homes[tile].cell
		}
		if len(group) > pattern.MaxTiles {
			return nil, fmt.Errorf("%w: group %d has %d tiles, and a table holds at most %d",
				ErrMemoryLimit, i+1, len(group), pattern.MaxTiles)
		}
	}
	return partition, nil
}

type patternDB struct {
	goal   *goalState
	tables *pdb.Pin
}

func (db *patternDB) check(b *Board) error {
	if !b.exists() || !db.goal.equal(b.goal) {
		return errors.New("the pattern heuristic was made for another size or goal")
	}
	return nil
}

func (db *patternDB) Estimate(b *Board) int {
	if db.check(b) != nil {
		return 0
	}
	defer runtime.KeepAlive(db)
	p, sum := b.puzzle(), 0
	for _, group := range db.tables.Set.Views[0].Groups {
		sum += int(group.Entry(&p).Distance)
	}
	return sum
}
