package optimal

import (
	"cmp"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// minSampleSize and maxSampleSize limit the number of nodes per depth in an estimate of a tree's size.
const minSampleSize, maxSampleSize = 96, 8192

// A candidate is a choice of direction and views that the pattern databases in memory allow.
type candidate struct {
	problem *problem
	views   []pdb.Partition
	size    float64 // the latest estimate of the number of nodes in its iteration
}

// cost returns the estimated running time of the candidate's iteration. The unit is the time that it
// takes to expand a node with two views.
func (c *candidate) cost() float64 {
	const costPerView = 0.22
	return c.size * (1 + costPerView*float64(len(c.views)-2))
}

// sameAs reports whether c and other would run the same search.
func (c *candidate) sameAs(other candidate) bool {
	return c.problem == other.problem && slices.EqualFunc(c.views, other.views, slices.Equal)
}

// A selector looks for the cheapest candidate, greedily. It finds the best single view in any
// direction, and then repeatedly adds the view that helps most. Each view adds table lookups, so it
// finally compares the candidates that it found with one, two and three views.
type selector struct {
	set   *pdb.Set
	bound int           // the bound of the iteration whose size is estimated
	seeds atomic.Uint64 // gives each estimator a different random seed
}

// selectBest returns the cheapest candidate that it finds for any of the problems, or current if none
// is cheaper. It expands about budget nodes.
func (s *selector) selectBest(
	w *job.Worker, current candidate, problems []*problem, budget float64,
) (candidate, error) {
	budget /= pattern.MaxViews + 1 // there is a tournament for each number of views, and a final one
	var singles []candidate
	for _, p := range problems {
		ranked := rankTilings(s.set.Tilings(p.puzzle.BlankHome()), &p.puzzle)
		for _, view := range ranked[:min(len(ranked), s.maxCandidates(budget)/len(problems))] {
			singles = append(singles, candidate{problem: p, views: []pdb.Partition{view}})
		}
	}
	if len(singles) < 2 {
		return current, nil
	}
	finalists := []candidate{current}
	for candidates := singles; len(candidates) > 0; candidates = extensions(candidates[0], singles) {
		if err := s.tournament(w, candidates, budget); err != nil {
			return current, err
		}
		finalists = append(finalists, candidates[0])
	}
	err := s.tournament(w, finalists, budget)
	return finalists[0], err
}

// extensions returns the candidates that can be formed by adding the view of one of singles to base.
func extensions(base candidate, singles []candidate) (extended []candidate) {
	for _, single := range singles {
		view := single.views[0]
		if single.problem != base.problem || view.In(base.views) {
			continue
		}
		if views := append(slices.Clip(base.views), view); fitsInNode(views) {
			extended = append(extended, candidate{problem: base.problem, views: views})
		}
	}
	return extended
}

// maxCandidates returns the number of candidates that a tournament can compare in budget nodes.
func (s *selector) maxCandidates(budget float64) int {
	const minCandidates, typicalRounds = 4, 3
	return max(minCandidates, int(budget/typicalRounds/float64(minSampleSize*s.bound)))
}

// tournament sorts candidates by estimated cost, cheapest first, and expands about budget nodes. It
// uses successive halving (Karnin, Koren and Somekh, "Almost optimal exploration in multi-armed
// bandits", 2013): each round keeps the best quarter of the candidates, and the next estimates those
// again from larger samples.
func (s *selector) tournament(w *job.Worker, candidates []candidate, budget float64) error {
	const reduction = 4
	rounds := (bits.Len(uint(len(candidates)-1)) + 1) / 2 // the logarithm to base 4, rounded up
	for len(candidates) > 1 {
		affordable := budget / float64(rounds*len(candidates)*s.bound)
		sampleSize := int(min(max(affordable, minSampleSize), maxSampleSize))
		if err := s.estimateSizes(w, candidates, sampleSize); err != nil {
			return err
		}
		slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost(), b.cost()) })
		candidates = candidates[:(len(candidates)+reduction-1)/reduction]
	}
	return nil
}

// estimateSizes sets the size of every candidate, using several workers.
func (s *selector) estimateSizes(w *job.Worker, candidates []candidate, sampleSize int) error {
	var taken atomic.Int64
	return w.Parallel(len(candidates), func(w *job.Worker) error {
		estimator, err := newSizeEstimator(w, sampleSize, s.seeds.Add(1))
		if err != nil {
			return err
		}
		for i := taken.Add(1) - 1; i < int64(len(candidates)); i = taken.Add(1) - 1 {
			c := &candidates[i]
			set := s.set.Tilings(c.problem.puzzle.BlankHome()).WithViews(c.views)
			if c.size, err = estimator.estimate(w, set, *c.problem, s.bound); err != nil {
				return err
			}
		}
		return nil
	})
}

// rankTilings returns the tilings in descending order of their heuristic values for p.
func rankTilings(tilings *pdb.Tilings, p *grid.Puzzle) []pdb.Partition {
	h := tilings.Estimates(p)
	order := make([]int, len(h))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(h[b], h[a]) })
	ranked := make([]pdb.Partition, len(order))
	for rank, i := range order {
		ranked[rank] = tilings.All[i]
	}
	return ranked
}
