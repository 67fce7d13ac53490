// Package anytime spends the time that it is given on making a solution shorter.
//
// On a board that a beam can take, each worker runs a beam of its own, as wide as
// ends in time. Each has slightly different weights, and every other one searches
// from the goal back to the board. Their results differ by a few percent, which is
// more than doubling one beam's width would gain, and there is nothing to synchronise.
//
// A larger board first gets an opening: drift, then outer lines placed by rote
// until what is left suits the beam.
package anytime

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/npuzzle/npuzzle/internal/beam"
	"github.com/npuzzle/npuzzle/internal/crew"
	"github.com/npuzzle/npuzzle/internal/drift"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/memory"
	"github.com/npuzzle/npuzzle/internal/reduce"
)

// An Improver works on one puzzle. Set its fields, call Start, and then Improve.
type Improver struct {
	Pool   *crew.Pool
	Budget *memory.Budget

	// Offer is given each solution that is the best so far, in two parts, which it
	// must not change. Tally is given the work done since its last call, and its
	// error ends the work. Both are called by all the workers.
	Offer func(opening, ending []grid.Dir)
	Tally func(expanded, generated int64) error

	puzzle   grid.Puzzle
	roteTime time.Duration // that Start took
	attempts atomic.Uint64
	best     atomic.Pointer[plan]
	offering sync.Mutex
}

// A plan is a solution in two parts, with the small puzzle that lies between them.
type plan struct {
	opening []grid.Dir
	rest    grid.Puzzle
	ending  []grid.Dir
}

func (p *plan) length() int { return len(p.opening) + len(p.ending) }

// Start finds and offers a first solution of p, by rote. It takes no worker and
// none of the budget, and only the end of ctx stops it.
func (m *Improver) Start(ctx context.Context, p grid.Puzzle) error {
	began := time.Now()
	m.puzzle = p
	err := m.finishByRote(p, nil, ctx.Err)
	m.roteTime = time.Since(began)
	return err
}

func (m *Improver) finishByRote(p grid.Puzzle, moves []grid.Dir, poll func() error) error {
	opening, rest, err := reduce.Shrink(p, beam.MaxCells, moves, poll)
	if err != nil {
		return err
	}
	ending, err := reduce.Solve(rest, nil, poll)
	if err == nil {
		m.propose(&plan{opening, rest, ending})
	}
	return err
}

func (m *Improver) propose(p *plan) {
	m.offering.Lock()
	defer m.offering.Unlock()
	if best := m.best.Load(); best == nil || p.length() < best.length() {
		m.best.Store(p)
		m.Offer(p.opening, p.ending)
	}
}

// Improve looks for shorter solutions until about the deadline. It returns sooner
// if the budget has no room for any search.
func (m *Improver) Improve(ctx context.Context, deadline time.Time) error {
	if m.puzzle.Cells() > beam.MaxCells {
		// The more of the board that lies outside the beam, the more the opening matters.
		share := 1 - float64(beam.MaxCells)/float64(m.puzzle.Cells())
		until := time.Now().Add(time.Duration(share * float64(time.Until(deadline))))
		if err := m.repeat(ctx, until, m.tryOpening); err != nil {
			return err
		}
	}
	return m.repeat(ctx, deadline, m.tryBeam)
}

// An attempt is one worker's try at a better plan.
type attempt struct {
	number   uint64
	random   *rand.Rand
	deadline time.Time
	room     int64 // its share of the free memory, so that it drives no tables out
	tally    func(expanded, generated int) error
}

func (a *attempt) poll() error { return a.tally(0, 0) }

var errLate = errors.New("the deadline has passed")

// repeat has every worker make attempts until the deadline.
func (m *Improver) repeat(ctx context.Context, deadline time.Time, try func(*attempt) error) error {
	room := m.Budget.Free() / int64(m.Pool.Size())
	return m.Pool.Team(ctx, m.Pool.Size(), func(w *crew.Worker) (err error) {
		tally := func(expanded, generated int) error {
			if err := m.Tally(int64(expanded), int64(generated)); err != nil {
				return err
			}
			if time.Now().After(deadline) {
				return errLate
			}
			return w.Poll()
		}
		for err = tally(0, 0); err == nil; {
			number := m.attempts.Add(1)
			err = try(&attempt{number, rand.New(rand.NewPCG(number, 0)), deadline, room, tally})
		}
		if errors.Is(err, errLate) || errors.Is(err, memory.ErrLimit) {
			return nil
		}
		return err
	})
}

func (m *Improver) tryOpening(a *attempt) error {
	const bytesPerCell, bytesPerMove = 24, 2
	lease := m.Budget.Lease()
	defer lease.Release()
	if err := lease.Grow(bytesPerCell*int64(m.puzzle.Cells()) + bytesPerMove*int64(m.best.Load().length())); err != nil {
		return err
	}
	// Leave time to finish by rote, which gets quicker as drift gets further.
	p, began := m.puzzle.Clone(), time.Now()
	moves := drift.Run(&p, a.random, func() bool {
		needed := max(m.roteTime*3/2-time.Since(began)/8, m.roteTime/3)
		return time.Until(a.deadline) > needed && a.poll() == nil
	})
	if len(moves) == 0 {
		return errLate // or drift has nothing to offer this board
	}
	return m.finishByRote(p, moves, a.poll)
}

func (m *Improver) tryBeam(a *attempt) error {
	best := m.best.Load()
	p, limit := best.rest, len(best.ending)-2
	if limit <= 0 {
		return errLate
	}
	const (
		jitter         = 0.4                  // of each weight's spread
		leastBoardTime = 80 * time.Nanosecond // sizes the beam's memory; its own pace sets the width
		widest         = 1 << 24
		marginPart     = 50 // of the time, kept so that the beam ends before it is cut off
	)
	left := time.Until(a.deadline)
	weights := *beam.WeightsFor(p.Shape)
	backwards := a.number%2 == 0
	if backwards {
		p = p.Inverse()
	}
	for i := range weights {
		weights[i] += jitter * a.random.NormFloat64() * beam.Spreads[i]
	}
	ending, err := beam.Search{
		Weights: &weights, Limit: limit, Deadline: a.deadline.Add(-left / marginPart),
		Budget: m.Budget, Room: a.room, Tally: a.tally,
		Width: int(min(left/leastBoardTime/time.Duration(limit), widest)),
	}.Solve(p)
	if ending != nil {
		if backwards {
			slices.Reverse(ending)
			for i := range ending {
				ending[i] = ending[i].Opposite()
			}
		}
		m.propose(&plan{best.opening, best.rest, ending})
	}
	return err
}
