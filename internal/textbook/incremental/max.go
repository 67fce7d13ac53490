package incremental

import (
	"github.com/npuzzle/npuzzle/internal/job"
)

// A Part is one of the heuristics of a Max.
type Part struct {
	Heuristic Heuristic

	// Additive says that After returns its h plus a change that does not depend on h, as this
	// package's heuristics do. Otherwise After must not use h at all.
	Additive bool

	// Weigh, if not nil, applies the part's weights to its estimate.
	Weigh func(h int64) int64
}

func (p *Part) weigh(h int64) int64 {
	if p.Weigh == nil {
		return h
	}
	return p.Weigh(h)
}

// Max is the maximum of several heuristics. It stores every part's estimate for each node.
type Max struct {
	parts     []Part
	stateful  []Stateful
	starts    []int64
	estimates nodeState[int64]
}

// NewMax returns the maximum of parts that all estimate the same board.
func NewMax(parts []Part) *Max {
	m := &Max{parts: parts, estimates: nodeState[int64]{perNode: len(parts)}}
	for _, p := range parts {
		if part, ok := p.Heuristic.(Stateful); ok {
			m.stateful = append(m.stateful, part)
		}
	}
	return m
}

// Start implements Heuristic.
func (m *Max) Start() (highest int64) {
	m.starts = make([]int64, len(m.parts))
	for i, p := range m.parts {
		m.starts[i] = p.Heuristic.Start()
		highest = max(highest, p.weigh(m.starts[i]))
	}
	return highest
}

// After implements Heuristic.
func (m *Max) After(node Slot, _ int64, s Slide) (highest int64) {
	for i, h := range m.estimates.at(node) {
		p := &m.parts[i]
		highest = max(highest, p.weigh(p.Heuristic.After(node, h, s)))
	}
	return highest
}

// Save implements Stateful.
func (m *Max) Save(w *job.Worker, node, parent Slot, s Slide) error {
	for _, part := range m.stateful {
		if err := part.Save(w, node, parent, s); err != nil {
			return err
		}
	}
	estimates, err := m.estimates.ensure(w, node)
	if err != nil {
		return err
	}
	if node == 0 {
		copy(estimates, m.starts)
		return nil
	}
	// The slide has already been made, so its change is the opposite of the change from undoing it.
	back := Slide{From: s.To, To: s.From}
	for i, h := range m.estimates.at(parent) {
		if p := &m.parts[i]; p.Additive {
			estimates[i] = h - p.Heuristic.After(node, 0, back)
		}
	}
	return nil
}
