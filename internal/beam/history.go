package beam

import (
	"errors"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A history is the tree of the boards that the beam has kept, from which their paths are reconstructed.
//
// Most boards soon have no descendant left in the beam. When the history is full, a mark-and-compact
// pass removes those, so its size depends on the beam's width far more than on the depth.
type history struct {
	links []link // a parent comes before its children
}

// A link is a board in a history.
type link struct {
	parent   int32 // the index of the parent's link
	step     step  // from the parent to this board
	newIndex int32 // used by compact, and 0 at other times
}

// startLink is the index of the start board's link.
const startLink = 0

// historyBytes estimates the memory of the history of a search of the given width and depth.
func historyBytes(width, depth int) int64 {
	const linksPerSlot, linksPerDepth = 32, 4
	return job.SizeOf[link](linksPerSlot*width + linksPerDepth*depth)
}

// newHistory returns a history that holds only the start board.
func newHistory(w *job.Worker) (history, error) {
	const initialLinks = 1024
	links, err := job.Make[link](w, initialLinks)
	if err != nil {
		return history{}, err
	}
	return history{links[:startLink+1]}, nil
}

// add returns the index of a new link, for which makeSpace must have been called.
func (h *history) add(parent int32, s step) int32 {
	h.links = append(h.links, link{parent: parent, step: s})
	return int32(len(h.links) - 1)
}

// makeSpace ensures that count links can be added. It may remove every link that is not an ancestor of one
// that inUse yields, and it then updates those indexes. After an error other than [job.ErrMemoryLimit],
// the history is not valid.
func (h *history) makeSpace(w *job.Worker, count int, inUse func(yield func(*int32) bool)) error {
	if len(h.links)+count <= cap(h.links) {
		return nil
	}
	if err := h.compact(w, inUse); err != nil {
		return err
	}
	// Leaving at least half of the space free keeps the cost of compaction constant for each link.
	grown, err := job.Grow(w, h.links, len(h.links)+2*count)
	if err == nil {
		h.links = grown
	} else if errors.Is(err, job.ErrMemoryLimit) && len(h.links)+count <= cap(h.links) {
		return nil
	}
	return err
}

// linksPerPoll is how many links are read between checks for cancellation.
const linksPerPoll = 1 << 16

// compact removes the links that makeSpace describes. Its loops avoid unpredictable branches.
func (h *history) compact(w *job.Worker, inUse func(yield func(*int32) bool)) error {
	// Set newIndex to 1 in the links to keep.
	links := h.links
	for index := range inUse {
		links[*index].newIndex = 1
	}
	for i, l := range slices.Backward(links) {
		links[l.parent].newIndex |= l.newIndex
		if i%linksPerPoll == linksPerPoll-1 {
			if err := w.Step(0, 0); err != nil {
				return err
			}
		}
	}
	// Move them to the front, and leave each one's new index in its old place.
	kept := int32(0)
	for i, l := range links {
		links[i].newIndex = kept
		links[kept].parent, links[kept].step = links[l.parent].newIndex, l.step
		kept += l.newIndex
		if i%linksPerPoll == linksPerPoll-1 {
			if err := w.Step(0, 0); err != nil {
				return err
			}
		}
	}
	for index := range inUse {
		*index = links[*index].newIndex
	}
	h.links = links[:kept]
	for i := range h.links {
		h.links[i].newIndex = 0
	}
	return nil
}

// path returns the moves from the start to the board whose link has the given index.
func (h *history) path(index int32) []grid.Dir {
	var moves []grid.Dir
	for ; index != startLink; index = h.links[index].parent {
		moves = h.links[index].step.appendTo(moves)
	}
	slices.Reverse(moves)
	return moves
}
