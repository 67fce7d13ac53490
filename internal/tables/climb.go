package tables

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/memory"
	"github.com/npuzzle/npuzzle/internal/pattern"
)

// Rough costs on one core. Only their ratios matter, except against a deadline.
const (
	expansionCost   = 100 * time.Nanosecond // of a board, in any search
	arrangementCost = 18 * time.Nanosecond  // in building a table
	setCost         = 2 * time.Millisecond  // whatever its size

	loadedPerNanosecond = 4 // arrangements, from the cache

	// A tier is made once all searches on its shape have cost a part of its price...
	sharedPart = 2
	// ...by a search that has itself cost a part, so that no easy board waits for it.
	ownPart = 100

	never = time.Duration(math.MaxInt64)
)

// ErrOutgrown says that a search should stop, and start again after Climb.Up.
var ErrOutgrown = errors.New("larger tables are due")

type ladderKey struct {
	shape     grid.Shape
	blankHome int
}

// A ladder is the tiers for one kind of board, and what searching them has cost.
type ladder struct {
	tiers []tier
	spent atomic.Int64 // a time.Duration
}

type tier struct {
	spec     Spec
	key      string
	patterns []pattern.Pattern
}

// ladder returns the ladder for a board in standard position. The caller holds the mutex.
func (s *Store) ladder(shape grid.Shape, blankHome int) *ladder {
	key := ladderKey{shape, blankHome}
	if s.ladders[key] == nil {
		l := new(ladder)
		for _, spec := range tiers(shape, blankHome) {
			l.tiers = append(l.tiers, tier{spec, spec.key(), spec.patterns()})
		}
		s.ladders[key] = l
	}
	return s.ladders[key]
}

// price returns what making a tier would cost, or never if it plainly does not fit.
func (s *Store) price(t tier) time.Duration {
	price, bytes := setCost, int64(0)
	for _, p := range t.patterns {
		arrangements := pattern.Arrangements(p.Shape, p.Homes.Len())
		if s.isCached(p.String()) {
			price += time.Duration(arrangements / loadedPerNanosecond)
		} else {
			price += time.Duration(arrangements) * arrangementCost
		}
		bytes += arrangements / 8
	}
	if bytes > s.budget.Limit() {
		return never
	}
	return price
}

// A Climb is one search's way up the tiers.
type Climb struct {
	store    *Store
	ladder   *ladder
	deadline time.Time // zero if there is none

	mu     sync.Mutex // for Spend
	hold   *Hold
	level  int // of hold; -1 without one
	due    int // the level that Up goes to
	spent  time.Duration
	prices []time.Duration
}

// Climb starts at the highest tier in memory for a board in standard position,
// perhaps none. It will make no tier that could not be ready by ctx's deadline.
func (s *Store) Climb(ctx context.Context, shape grid.Shape, blankHome int) *Climb {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := &Climb{store: s, ladder: s.ladder(shape, blankHome), level: -1}
	c.deadline, _ = ctx.Deadline()
	for level, t := range slices.Backward(c.ladder.tiers) {
		if e := s.ready(t.key); e != nil {
			e.holders++
			c.hold, c.level = &Hold{e.set, s, e}, level
			break
		}
	}
	return c
}

// Set returns the tables to search with, or nil if there are none yet.
func (c *Climb) Set() *Set {
	if c.hold == nil {
		return nil
	}
	return c.hold.Set
}

// End releases the tables.
func (c *Climb) End() { c.hold.Release() }

// Spend records that the search has expanded more boards, and returns ErrOutgrown
// if a higher tier has become worth having. It is safe for concurrent use.
func (c *Climb) Spend(expanded int64) error {
	cost := time.Duration(expanded) * expansionCost
	shared := time.Duration(c.ladder.spent.Add(int64(cost)))
	c.mu.Lock()
	defer c.mu.Unlock()
	c.spent += cost
	for level := len(c.ladder.tiers) - 1; level > c.level; level-- {
		if c.isReady(level) || c.hasEarned(level, shared) {
			c.due = level
			return ErrOutgrown
		}
	}
	return nil
}

func (c *Climb) isReady(level int) bool {
	c.store.mu.Lock()
	defer c.store.mu.Unlock()
	return c.store.ready(c.ladder.tiers[level].key) != nil
}

func (c *Climb) hasEarned(level int, shared time.Duration) bool {
	price := c.priceList()[level]
	if shared < price/sharedPart || c.spent < price/ownPart {
		return false
	}
	return c.deadline.IsZero() || price/time.Duration(c.store.pool.Size()) < time.Until(c.deadline)
}

func (c *Climb) priceList() []time.Duration {
	if c.prices == nil {
		for _, t := range c.ladder.tiers {
			c.prices = append(c.prices, c.store.price(t))
		}
	}
	return c.prices
}

// Up moves to the tier that Spend found due. If that does not fit in memory, the
// climb stays where it is, and that is no error.
func (c *Climb) Up(ctx context.Context, watch func(Status)) error {
	hold, err := c.store.Get(ctx, c.ladder.tiers[c.due].spec, watch)
	if errors.Is(err, memory.ErrLimit) {
		c.priceList()[c.due] = never
		c.ladder.spent.Store(int64(c.spent)) // so that not every search tries it again
		return nil
	}
	if err != nil {
		return err
	}
	c.hold.Release()
	c.hold, c.level = hold, c.due
	return nil
}

// Prepare makes the highest tier that fits in memory for a board in standard
// position, and sees that the cache has it.
func (s *Store) Prepare(ctx context.Context, shape grid.Shape, blankHome int, watch func(Status)) (err error) {
	for _, spec := range slices.Backward(tiers(shape, blankHome)) {
		if err = s.prepare(ctx, spec, watch); !errors.Is(err, memory.ErrLimit) {
			break
		}
	}
	return err
}

func (s *Store) prepare(ctx context.Context, spec Spec, watch func(Status)) error {
	hold, err := s.Get(ctx, spec, func(status Status) {
		if !errors.Is(status.Warning, errNotSaved) { // tried again below
			watch(status)
		}
	})
	if err != nil {
		return err
	}
	defer hold.Release()
	for _, p := range hold.entry.parts {
		if err := s.save(ctx, p); err != nil {
			return err
		}
	}
	return nil
}
