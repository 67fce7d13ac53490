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

// PatternDB returns an additive pattern database heuristic for boards with the size and goal of b.
// For each group of tiles, a table holds the fewest moves of those tiles that bring them home, when
// moves of the other tiles cost nothing. The estimate is the sum over the groups. The heuristic
// is admissible, and safe for concurrent use.
//
// The board may have up to 25 cells, and a group from 1 to 8 tiles. No tile may be in two groups, and a
// tile that is in no group adds nothing to the estimate. For a larger group, or a board that is not plain,
// the error wraps [errors.ErrUnsupported]. If the tables do not fit in MaxMemory, it wraps
// [ErrMemoryLimit].
//
// The tables are built now, or loaded from CacheDir. They count against MaxMemory
// until the heuristic is garbage collected. It does not keep the other tables of s alive.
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
		handle, err := s.tables.Get(w, spec)
		if err == nil {
			db.tables = handle.Pin()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return db, nil
}

// partition checks groups of tiles, and returns them as sets of goal cells.
func (goal *goalState) partition(groups [][]int) (pdb.Partition, error) {
	if err := goal.checkPlain("the pattern database heuristic"); err != nil {
		return nil, err
	}
	if goal.Cells() > pattern.MaxCells {
		return nil, fmt.Errorf("pattern databases are for boards of up to %d cells, and %v has %d",
			pattern.MaxCells, goal.Shape, goal.Cells())
	}
	if len(groups) == 0 {
		return nil, errors.New("a pattern database needs at least one group of tiles")
	}
	partition, groupOf := make(pdb.Partition, len(groups)), map[int]int{}
	for i, group := range groups {
		if len(group) == 0 {
			return nil, fmt.Errorf("group %d has no tiles", i+1)
		}
		for _, tile := range group {
			index, ok := goal.tile(tile, goal.Cells())
			if !ok || index == 0 {
				return nil, fmt.Errorf("group %d names %d, but the board has no such tile", i+1, tile)
			}
			if earlier, taken := groupOf[tile]; taken {
				return nil, fmt.Errorf("groups must not overlap, but tile %d is in group %d and again in group %d",
					tile, earlier+1, i+1)
			}
			groupOf[tile] = i
			partition[i] |= 1 << goal.homes[index].cell
		}
		if len(group) > pattern.MaxTiles {
			return nil, fmt.Errorf("%w: group %d has %d tiles, and a table holds at most %d",
				errors.ErrUnsupported, i+1, len(group), pattern.MaxTiles)
		}
	}
	return partition, nil
}

// A patternDB is the Heuristic that Solver.PatternDB returns.
type patternDB struct {
	goal   *goalState
	tables *pdb.Pin
}

func (db *patternDB) check(b *Board) error {
	if !b.exists() || !db.goal.equal(b.goal) {
		return errors.New("the pattern database was built for another size or goal, or other costs")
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
