// Package upgrade decides when larger tables are worth their price.
//
// It is the ski-rental problem: nobody knows how much searching is to come, so buy once the rent
// paid is a good part of the price. A [Ladder] is the tiers of tables for one kind of board, and a
// [Climb] is one call's way up it.
package upgrade

import (
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

// ExpansionCost is roughly what a board costs in any search, on one core. Only its ratio to the
// costs of tables matters, except against a deadline.
const ExpansionCost = 100 * time.Nanosecond

const (
	// A tier is made once all searches on its ladder have cost a part of its price...
	sharedPart = 2
	// ...by a search that has itself cost a part, so that no easy board waits for it.
	ownPart = 100
	// A library saves less than other tiers do, so it waits for so many times as much.
	libraryCaution = 3

	never = time.Duration(math.MaxInt64)
)

// A Policy is some tiers, and what searching them has cost. It is safe for concurrent use.
type Policy struct {
	Levels []pdb.Spec // smallest first

	store   *pdb.Store
	keys    []string
	spent   atomic.Int64 // a time.Duration
	reached atomic.Int64 // one more than the highest level known to be in memory
}

// A Registry has a ladder for each kind of board. It is safe for concurrent use.
type Registry[Kind comparable] struct {
	store *pdb.Store
	tiers func(Kind) []pdb.Spec

	mu      sync.Mutex
	ladders map[Kind]*Policy
}

// NewRegistry returns a rack that makes ladders of the tiers that a function gives.
func NewRegistry[Kind comparable](store *pdb.Store, tiers func(Kind) []pdb.Spec) *Registry[Kind] {
	return &Registry[Kind]{store: store, tiers: tiers, ladders: map[Kind]*Policy{}}
}

// Policy returns the ladder for a kind.
func (r *Registry[Kind]) Policy(k Kind) *Policy {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ladders[k] == nil {
		l := &Policy{Levels: r.tiers(k), store: r.store}
		for _, spec := range l.Levels {
			l.keys = append(l.keys, spec.Key())
		}
		r.ladders[k] = l
	}
	return r.ladders[k]
}

// Prepare makes the highest tier that fits in memory, and sees that the cache has it.
func (l *Policy) Prepare(w *job.Worker) (err error) {
	for _, spec := range slices.Backward(l.Levels) {
		if err = l.store.Prepare(w, spec); !errors.Is(err, job.ErrMemoryLimit) {
			break
		}
	}
	return err
}

// A Tracker is one call's way up a ladder.
type Tracker struct {
	Policy *Policy
	Handle *pdb.Handle // nil before the first tier
	Level  int         // of Hold; -1 without one

	mu     sync.Mutex // for Spend
	due    int        // the level that Up goes to
	spent  time.Duration
	prices []time.Duration // by level; nil until they are needed
}

// Start starts a climb at the highest tier in memory, perhaps none. Call End when it is over.
func (l *Policy) Start() *Tracker {
	c := &Tracker{Policy: l, Level: -1}
	for level, key := range slices.Backward(l.keys) {
		if hold := l.store.GetIfLoaded(key); hold != nil {
			c.Handle, c.Level = hold, level
			break
		}
	}
	// A tier that has been dropped must be earned again, or every call would rebuild it.
	if reached := int64(c.Level + 1); l.reached.Swap(reached) > reached {
		l.spent.Store(0)
	}
	return c
}

// Close releases the tables.
func (c *Tracker) Close() { c.Handle.Release() }

// AddWork records that the search has expanded more boards, and ends the stage if a higher tier has
// become worth having. The caller then calls Up. It is safe for concurrent use.
func (c *Tracker) AddWork(w *job.Worker, expanded int64) error {
	cost := time.Duration(expanded) * ExpansionCost
	shared := time.Duration(c.Policy.spent.Add(int64(cost)))
	c.mu.Lock()
	defer c.mu.Unlock()
	c.spent += cost
	return c.consider(w, c.spent, shared)
}

// Anticipate is Spend for work that is yet to come. A tier that would be earned part of the way through
// an iteration is better bought before it.
func (c *Tracker) Anticipate(w *job.Worker, cost time.Duration) error {
	return c.consider(w, c.spent+cost, time.Duration(c.Policy.spent.Load())+cost)
}

func (c *Tracker) consider(w *job.Worker, own, shared time.Duration) error {
	for level := len(c.Policy.Levels) - 1; level > c.Level; level-- {
		if c.isReady(level) || c.hasEarned(w, level, own, shared) {
			c.due = level
			return w.EndStage()
		}
	}
	return nil
}

func (c *Tracker) isReady(level int) bool {
	hold := c.Policy.store.GetIfLoaded(c.Policy.keys[level])
	hold.Release()
	return hold != nil
}

// hasEarned reports whether a tier is paid for, and could be ready by the deadline.
func (c *Tracker) hasEarned(w *job.Worker, level int, own, shared time.Duration) bool {
	price := c.price(w, level)
	if len(c.Policy.Levels[level].Catalog) > 0 {
		shared /= libraryCaution
	}
	return shared >= price/sharedPart && own >= price/ownPart && isInTime(w, price)
}

func isInTime(w *job.Worker, price time.Duration) bool {
	return w.Deadline().IsZero() || price/time.Duration(w.Pool().Workers()) < w.TimeUntil(w.Deadline())
}

// price returns what making a tier would cost, or never if it plainly does not fit.
func (c *Tracker) price(w *job.Worker, level int) time.Duration {
	if c.prices == nil {
		c.prices = make([]time.Duration, len(c.Policy.Levels))
	}
	if c.prices[level] == 0 {
		price, bytes := c.Policy.store.Cost(c.Policy.Levels[level])
		if bytes > w.Pool().MemoryLimit() {
			price = never
		}
		c.prices[level] = price
	}
	return c.prices[level]
}

// IsWorthBuilding reports whether the climb has a level, or could have it in time for less than it saves.
func (c *Tracker) IsWorthBuilding(w *job.Worker, level int, saving time.Duration) bool {
	return c.Level >= level || saving >= c.price(w, level) && isInTime(w, c.price(w, level))
}

// Upgrade moves to the tier that was found due. If that does not fit in memory, the climb stays where
// it is, and that is no error.
func (c *Tracker) Upgrade(w *job.Worker) error {
	err := c.UpgradeTo(w, c.due)
	if !errors.Is(err, job.ErrMemoryLimit) {
		return err
	}
	c.price(w, c.due)
	c.prices[c.due] = never
	c.Policy.spent.Store(int64(c.spent)) // so that not every search tries it again
	return nil
}

// UpgradeTo moves to a level, unless the climb is already so high.
func (c *Tracker) UpgradeTo(w *job.Worker, level int) error {
	if c.Level >= level {
		return nil
	}
	hold, err := c.Policy.store.Get(w, c.Policy.Levels[level])
	if err != nil {
		return err
	}
	c.Handle.Release()
	c.Handle, c.Level = hold, level
	c.Policy.reached.Store(int64(level + 1))
	return nil
}

// A Counter is one worker's account with a climb. It pays in lumps, to spare the locks.
type Counter struct {
	Tracker *Tracker // nil if there are no tables to climb to
	unpaid  int64
}

// Step is w.Step for a search that is on a climb.
func (m *Counter) Step(w *job.Worker, expanded, generated int) error {
	const lump = 1024
	m.unpaid += int64(expanded)
	if err := w.Step(expanded, generated); err != nil || m.unpaid < lump {
		return err
	}
	return m.Flush(w)
}

// Flush spends what is owed.
func (m *Counter) Flush(w *job.Worker) error {
	expanded := m.unpaid
	m.unpaid = 0
	if m.Tracker == nil {
		return nil
	}
	return m.Tracker.AddWork(w, expanded)
}
