package beam

import (
	"math"
	"time"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A Recording lists every board that a beam search kept. The network's trainer learns from it.
type Recording struct {
	// Layers[i] holds the boards that are i+1 steps from the start, indexed by slot.
	Layers [][]Step
	// Solved reports whether the search reached the goal. If so, the last layer holds only the goal.
	Solved bool
}

// A Step describes one board of a [Recording] by the moves that produced it from its parent.
type Step struct {
	Score  int64    // relative to the start board; not computed for the goal
	Parent int32    // the parent's slot in the previous layer
	Move   grid.Dir // zero if the slot is empty
	Count  uint8    // how many times Move is made
}

// Record runs a beam search of a fixed width, with no penalty, until it solves p or stalls. It does not
// depend on the clock, so the same arguments always give the same recording.
func Record(w *job.Worker, metric job.Metric, n *network.Network, p grid.Puzzle, width int) (*Recording, error) {
	recording := new(Recording)
	err := w.Stage(func(w *job.Worker) error {
		fixedWidth := newWidthController(w, metric, time.Time{})
		s, err := Search{Metric: metric, Network: n, Width: width}.newSearcher(w, p, direct, math.MaxInt, fixedWidth)
		if err != nil {
			return err
		}
		s.recording = recording
		s.patience /= 3 // without the penalty, a search seldom recovers from a stall
		moves, result, err := s.search()
		recording.Layers = recording.Layers[:metric.Length(moves)]
		recording.Solved = result == solved
		return err
	})
	return recording, err
}

// addLayer starts a new layer. Like add and addGoal, it does nothing if r is nil.
func (r *Recording) addLayer(slots int) {
	if r != nil {
		r.Layers = append(r.Layers, make([]Step, slots))
	}
}

// add records that the edge e led to a slot of the newest layer.
func (r *Recording) add(slot int, e edge, score int64) {
	if r != nil {
		r.Layers[len(r.Layers)-1][slot] = Step{
			Score: score, Parent: int32(e.slot()), Move: e.step().dir(), Count: uint8(e.step().moves()),
		}
	}
}

// addGoal adds a final layer that holds only the goal.
func (r *Recording) addGoal(goal edge) {
	r.addLayer(1)
	r.add(0, goal, 0)
}
