package beam

import (
	"math"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A Recording is every board that a beam kept, for the trainer to learn from.
type Recording struct {
	// Layers has the boards after one move, then those after two, and so on. If the puzzle was
	// solved, the last has only the goal.
	Layers [][]Step
	Solved bool
}

// A Step is a board of a recording. One with no Move is only a gap in its layer.
type Step struct {
	Score  int64 // less the start's; the goal's is not worked out
	Parent int32 // in the layer before
	Move   grid.Dir
}

// Record runs a beam of a fixed width with no pull, until it solves p or stalls. It takes no
// account of the clock, so the same arguments give the same recording.
func Record(w *job.Worker, n *network.Network, p grid.Puzzle, width int) (*Recording, error) {
	recording := new(Recording)
	err := w.Stage(func(w *job.Worker) error {
		r, err := Search{Network: n, Width: width}.newRun(w, p, direct, math.MaxInt, newPace(w, time.Time{}))
		if err != nil {
			return err
		}
		r.recording = recording
		r.patience /= 3 // with no pull, a stall seldom ends
		moves, outcome, err := r.search()
		recording.Layers = recording.Layers[:len(moves)]
		recording.Solved = outcome == solved
		return err
	})
	return recording, err
}

// A nil Recording ignores what it is told.

func (r *Recording) addLayer(slots int) {
	if r != nil {
		r.Layers = append(r.Layers, make([]Step, slots))
	}
}

func (r *Recording) add(slot int, e edge, score int64) {
	if r != nil {
		r.Layers[len(r.Layers)-1][slot] = Step{Score: score, Parent: int32(e.slot()), Move: e.move()}
	}
}

func (r *Recording) end(goal edge) {
	r.addLayer(1)
	r.add(0, goal, 0)
}
