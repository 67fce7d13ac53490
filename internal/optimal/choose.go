package optimal

import (
	"cmp"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

// A candidate is one way to search a board with the tables at hand.
type candidate struct {
	route *route
	views []pdb.Partition
	size  float64 // of its iteration, by the latest estimate
}

// cost returns the candidate's time, as a number of boards under two views.
func (c *candidate) cost() float64 {
	const perView = 0.22
	return c.size * (1 + perView*float64(len(c.views)-2))
}

// A chooser looks for the cheapest candidate. It takes the best partition of each route, and then
// adds whichever other helps it most, for as long as that pays for the extra reads.
type chooser struct {
	set   *pdb.Set
	bound int
	seeds atomic.Uint64
}

// The boards at each depth of an estimate.
const smallestSample, largestSample = 96, 8192

// choose returns the best of some routes and their tilings, or else the present candidate. It
// expands about so many boards.
func (ch *chooser) choose(w *job.Worker, present candidate, routes []*route, boards float64) (candidate, error) {
	boards /= pdb.MaxViews + 1
	var singles []candidate
	for _, r := range routes {
		ranked := byEstimate(ch.set.Tilings(r.puzzle.BlankHome()), &r.puzzle)
		for _, view := range ranked[:min(len(ranked), ch.entrants(boards)/len(routes))] {
			singles = append(singles, candidate{route: r, views: []pdb.Partition{view}})
		}
	}
	if len(singles) < 2 {
		return present, nil
	}
	if err := ch.race(w, singles, boards); err != nil {
		return present, err
	}
	finalists := []candidate{present}
	for best := singles[0]; ; {
		var wider []candidate
		for _, single := range singles {
			views := append(slices.Clip(best.views), single.views[0])
			if single.route == best.route && !single.views[0].In(best.views) && fitsANode(views) {
				wider = append(wider, candidate{route: best.route, views: views})
			}
		}
		finalists = append(finalists, best)
		if len(wider) == 0 {
			break
		}
		if err := ch.race(w, wider, boards); err != nil {
			return present, err
		}
		best = wider[0]
	}
	err := ch.race(w, finalists, boards)
	return finalists[0], err
}

// entrants returns how many candidates a race of so many boards can judge.
func (ch *chooser) entrants(boards float64) int {
	return max(4, int(boards/3/float64(smallestSample*ch.bound)))
}

// race sorts candidates, best first, by successive halving: each round estimates the better part
// of the last with larger samples (Karnin, Koren and Somekh, "Almost optimal exploration in
// multi-armed bandits", 2013).
func (ch *chooser) race(w *job.Worker, field []candidate, boards float64) error {
	const thinning = 4
	rounds := (bits.Len(uint(len(field)-1)) + 1) / 2
	for len(field) > 1 {
		sample := int(min(max(boards/float64(rounds*len(field)*ch.bound), smallestSample), largestSample))
		if err := ch.measure(w, field, sample); err != nil {
			return err
		}
		slices.SortStableFunc(field, func(a, b candidate) int { return cmp.Compare(a.cost(), b.cost()) })
		field = field[:(len(field)+thinning-1)/thinning]
	}
	return nil
}

// measure estimates the size of each candidate.
func (ch *chooser) measure(w *job.Worker, field []candidate, sample int) error {
	var taken atomic.Int64
	return w.Parallel(len(field), func(w *job.Worker) error {
		e, err := newEstimator(w, sample, ch.seeds.Add(1))
		for i := taken.Add(1) - 1; err == nil && i < int64(len(field)); i = taken.Add(1) - 1 {
			c := &field[i]
			set := ch.set.Tilings(c.route.puzzle.BlankHome()).Set(c.views)
			c.size, err = e.estimate(w, newSearch(set, *c.route), ch.bound, sample)
		}
		return err
	})
}

// byEstimate returns the tilings with those first that make most of a puzzle.
func byEstimate(tilings *pdb.Tilings, p *grid.Puzzle) []pdb.Partition {
	estimates := tilings.Estimates(p)
	order := make([]int, len(estimates))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(estimates[b], estimates[a]) })
	ranked := make([]pdb.Partition, len(order))
	for rank, i := range order {
		ranked[rank] = tilings.All[i]
	}
	return ranked
}
