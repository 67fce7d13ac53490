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

// ExpansionCost is the approximate time that any search takes to expand a node on one core. Except
// in comparisons with a deadline, only its ratio to the cost of tables matters.
const ExpansionCost = 100 * time.Nanosecond

const (
	// A level is due once the work of all the searches under its policy reaches its cost divided by
	// totalWorkDivisor, and the work of the current search reaches its cost divided by ownWorkDivisor.
	// The second condition ensures that an easy board never waits for tables.
	totalWorkDivisor = 2
	ownWorkDivisor   = 100

	// A catalog, combined tables, and general tables that cost more than largeGeneralCost speed a search
	// up less than other levels do, so building them requires buildWorkFactor times the total work.
	buildWorkFactor  = 3
	largeGeneralCost = 15 * time.Second

	// Combined tables are for large batches, in which no single board takes long. Any search that has
	// done this much work may wait for them, which is about one random fifteen puzzle in 500.
	enoughOwnWorkForCombined = 10 * time.Millisecond

	// infiniteCost is the cost of a level that does not fit in memory.
	infiniteCost = time.Duration(math.MaxInt64)
)

// A Tracker holds the tables that one call is using, and decides when the call should upgrade.
// Several workers may call [Tracker.AddWork] at once. The other methods must not run concurrently
// with any method.
type Tracker struct {
	Policy *Policy
	Handle *pdb.Handle // the current tables, or nil if there are none yet
	Level  int         // the level of Handle, or -1 if it is nil

	ownWork atomic.Int64   // a time.Duration
	costs   []atomic.Int64 // a time.Duration for each level; 0 until it is first needed
	damages int64          // the store's count of damaged files when costs was last cleared

	mu       sync.Mutex
	dueLevel int // the highest level found due since the last call of Upgrade
}

// Start returns a tracker at the highest level that is already in memory, if there is one. The
// caller must close it.
func (p *Policy) Start(w *job.Worker) *Tracker {
	t := &Tracker{Policy: p, Level: -1, costs: make([]atomic.Int64, len(p.Levels)), damages: p.store.Damages()}
	for level, key := range slices.Backward(p.keys) {
		if handle := p.store.GetIfLoaded(w, key); handle != nil {
			t.Handle, t.Level = handle, level
			break
		}
	}
	// If a level has been evicted, the total work restarts from zero. Otherwise every call would
	// build that level again.
	if reached := int64(t.Level + 1); p.levelsReached.Swap(reached) > reached {
		p.totalWork.Store(0)
	}
	return t
}

// Close releases the tracker's tables.
func (t *Tracker) Close() { t.Handle.Release() }

// Discard gives up the tracker's tables after reading them has failed with cause, which wraps
// [pdb.ErrChanged]. The search continues without tables, until they are due again.
func (t *Tracker) Discard(w *job.Worker, cause error) {
	t.Handle.Discard(w, cause)
	t.Handle, t.Level = nil, -1
	t.clearCosts()
}

func (t *Tracker) clearCosts() {
	t.damages = t.Policy.store.Damages()
	for level := range t.costs {
		t.costs[level].Store(0)
	}
}

// AddWork records that the search has expanded more nodes. If a higher level is now due, it ends
// the worker's stage and returns the error of [job.Worker.EndStage]. The code that started the stage
// then calls [Tracker.Upgrade].
func (t *Tracker) AddWork(w *job.Worker, expanded int64) error {
	work := expanded * int64(ExpansionCost)
	own, total := t.ownWork.Add(work), t.Policy.totalWork.Add(work)
	return t.endStageIfDue(w, time.Duration(own), time.Duration(total))
}

// Anticipate is like [Tracker.AddWork] for work that is still to come, and does not record it. If a
// level would become due during an iteration, it is better to upgrade before the iteration starts.
func (t *Tracker) Anticipate(w *job.Worker, work time.Duration) error {
	own, total := t.ownWork.Load(), t.Policy.totalWork.Load()
	return t.endStageIfDue(w, time.Duration(own)+work, time.Duration(total)+work)
}

// endStageIfDue ends the stage if a higher level is already in memory, or is justified by the given
// work of this search and of all searches.
func (t *Tracker) endStageIfDue(w *job.Worker, ownWork, totalWork time.Duration) error {
	for level := len(t.Policy.Levels) - 1; level > t.Level; level-- {
		state := t.Policy.store.State(t.Policy.keys[level])
		if state == pdb.Loaded || (state == pdb.Absent && t.isJustified(w, level, ownWork, totalWork)) {
			if state == pdb.Absent {
				level = t.highestOfSimilarCost(w, level)
			}
			t.mu.Lock()
			t.dueLevel = max(t.dueLevel, level)
			t.mu.Unlock()
			return w.EndStage()
		}
	}
	return nil
}

// highestOfSimilarCost returns the highest level that costs less than twice as much as the given one, or
// else that level. The higher level would soon be due too, so it is cheaper to go there directly.
func (t *Tracker) highestOfSimilarCost(w *job.Worker, level int) int {
	for higher := len(t.Policy.Levels) - 1; higher > level; higher-- {
		if t.IsWorthBuilding(w, higher, 2*t.cost(w, level)) {
			return higher
		}
	}
	return level
}

// isJustified reports whether the work justifies the cost of a level, and the level could be ready
// before the deadline.
func (t *Tracker) isJustified(w *job.Worker, level int, ownWork, totalWork time.Duration) bool {
	spec, minCost := &t.Policy.Levels[level], t.Policy.minCosts[level]
	if len(spec.Combined) > 0 && ownWork >= enoughOwnWorkForCombined {
		ownWork = infiniteCost
	}
	isEnoughFor := func(cost time.Duration) bool {
		work := totalWork
		buildsCatalogOrCombined := cost > minCost && (len(spec.Catalog) > 0 || len(spec.Combined) > 0)
		buildsLargeGeneral := spec.General != nil && cost > largeGeneralCost
		if buildsCatalogOrCombined || buildsLargeGeneral {
			work /= buildWorkFactor
		}
		return work >= cost/totalWorkDivisor && ownWork >= cost/ownWorkDivisor
	}
	// The first test saves an easy board from looking for the level's files.
	return isEnoughFor(minCost) && isEnoughFor(t.cost(w, level)) && fitsDeadline(w, t.cost(w, level))
}

// fitsDeadline reports whether the pool's workers together could finish work of the given cost
// before w's deadline.
func fitsDeadline(w *job.Worker, cost time.Duration) bool {
	return w.Deadline().IsZero() || cost/time.Duration(w.Pool().Workers()) < w.TimeUntil(w.Deadline())
}

// cost returns the time to build or load a level, or infiniteCost if it clearly does not fit in
// memory. The estimate opens files, so it is made without a lock. Workers that need it at the same
// time may each compute it, which is harmless.
func (t *Tracker) cost(w *job.Worker, level int) time.Duration {
	if known := t.costs[level].Load(); known != 0 {
		return time.Duration(known)
	}
	cost, minBytes := t.Policy.store.Cost(t.Policy.Levels[level])
	if minBytes > w.Pool().MemoryLimit() {
		cost = infiniteCost
	}
	t.costs[level].Store(int64(cost))
	return cost
}

// IsWorthBuilding reports whether the tracker has already reached level, or could reach it before
// the deadline at a cost of at most saving.
func (t *Tracker) IsWorthBuilding(w *job.Worker, level int, saving time.Duration) bool {
	if t.Level >= level {
		return true
	}
	cost := t.cost(w, level)
	return cost <= saving && fitsDeadline(w, cost) && t.Policy.store.State(t.Policy.keys[level]) != pdb.Draining
}

// Upgrade switches to the level that [Tracker.AddWork] or [Tracker.Anticipate] found due. If that level
// does not fit in memory, or costs more than expected because a file is damaged, the tracker keeps its
// current level and Upgrade returns nil.
func (t *Tracker) Upgrade(w *job.Worker) (err error) {
	level, store := t.dueLevel, t.Policy.store
	if t.dueLevel = 0; t.damages == store.Damages() {
		err = t.switchTo(w, level, store.TryGet)
	}
	if t.damages != store.Damages() && (err == nil || errors.Is(err, pdb.ErrDamaged)) {
		t.clearCosts()
		return nil
	}
	if !errors.Is(err, job.ErrMemoryLimit) {
		return err
	}
	t.costs[level].Store(int64(infiniteCost))
	// Discard the work of the other searches, so that later calls do not all try the level again.
	t.Policy.totalWork.Store(t.ownWork.Load())
	return nil
}

// UpgradeTo switches to level, building or loading its tables if necessary. It does nothing if the
// tracker is already at that level or a higher one.
func (t *Tracker) UpgradeTo(w *job.Worker, level int) error {
	return t.switchTo(w, level, t.Policy.store.Get)
}

func (t *Tracker) switchTo(w *job.Worker, level int, get func(*job.Worker, pdb.Spec) (*pdb.Handle, error)) error {
	if t.Level >= level {
		return nil
	}
	handle, err := get(w, t.Policy.Levels[level])
	if err != nil {
		return err
	}
	t.Handle.Release()
	t.Handle, t.Level = handle, level
	t.Policy.levelsReached.Store(int64(level + 1))
	return nil
}
