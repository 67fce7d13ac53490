// Package upgrade decides when a search should switch to larger pattern databases.
//
// Larger tables make a search faster, but take time to build, and the amount of searching still to
// come is unknown. This is the ski-rental problem, and it has the usual solution: build the tables
// once the time spent searching without them reaches a fixed fraction of their cost.
//
// A [Policy] lists the levels of tables for one kind of board, and accumulates the work of all the
// searches on such boards. A [Registry] holds a policy for each kind. A [Tracker] holds one call's
// current level and its own work, and ends the call's stage when an upgrade is due. Each worker of
// the call reports to the tracker through a [Counter].
package upgrade

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

// A Policy holds the levels of tables for one kind of board, and the total work of the searches on
// such boards. It is safe for concurrent use.
type Policy struct {
	Levels []pdb.Spec // from the smallest to the largest

	store         *pdb.Store
	keys          []string        // the Spec.Key of each level
	minCosts      []time.Duration // the Spec.MinCost of each level
	totalWork     atomic.Int64    // a time.Duration
	levelsReached atomic.Int64    // one more than the highest level that was last seen in memory
}

// Prepare builds or loads the highest level that fits in memory, and ensures that it is in the cache.
func (p *Policy) Prepare(w *job.Worker) (err error) {
	for _, spec := range slices.Backward(p.Levels) {
		if err = p.store.Prepare(w, spec); !errors.Is(err, job.ErrMemoryLimit) {
			break
		}
	}
	return err
}

// A Registry holds a policy for each kind of board. It is safe for concurrent use.
type Registry[Kind comparable] struct {
	store  *pdb.Store
	levels func(Kind) []pdb.Spec

	mu       sync.Mutex
	policies map[Kind]*Policy
}

// maxPolicies bounds the number of kinds of board that a Registry remembers.
const maxPolicies = 1024

// NewRegistry returns a registry whose policies keep their tables in store. It calls levels
// for each new kind of board, to get the [Policy.Levels].
func NewRegistry[Kind comparable](store *pdb.Store, levels func(Kind) []pdb.Spec) *Registry[Kind] {
	return &Registry[Kind]{store: store, levels: levels, policies: map[Kind]*Policy{}}
}

// Policy returns the policy for a kind of board, and creates it on first use.
func (r *Registry[Kind]) Policy(kind Kind) *Policy {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.policies[kind] == nil {
		// Every board may have costs of its own. Forgetting a policy loses only its count of work.
		if len(r.policies) == maxPolicies {
			clear(r.policies)
		}
		p := &Policy{Levels: r.levels(kind), store: r.store}
		for _, spec := range p.Levels {
			p.keys, p.minCosts = append(p.keys, spec.Key()), append(p.minCosts, spec.MinCost())
		}
		r.policies[kind] = p
	}
	return r.policies[kind]
}
