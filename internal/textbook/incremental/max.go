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

	// Weigh, if not nil, turns the part's estimate into what it counts.
	Weigh func(h int) int
}

func (p *Part) weigh(h int) int {
	if p.Weigh == nil {
		return h
	}
	return p.Weigh(h)
}

// Max is the greatest of some heuristics. Each node remembers the estimate of each.
type Max struct {
	parts     []Part
	keepers   []Keeper
	starts    []int
	estimates memo[int]
}

// NewMax returns the greatest of some parts, all of which follow one board.
func NewMax(parts []Part) *Max {
	m := &Max{parts: parts, estimates: memo[int]{each: len(parts)}}
	for _, p := range parts {
		if keeper, ok := p.Heuristic.(Keeper); ok {
			m.keepers = append(m.keepers, keeper)
		}
	}
	return m
}

// Start implements Heuristic.
func (m *Max) Start() (greatest int) {
	m.starts = make([]int, len(m.parts))
	for i, p := range m.parts {
		m.starts[i] = p.Heuristic.Start()
		greatest = max(greatest, p.weigh(m.starts[i]))
	}
	return greatest
}

// After implements Heuristic.
func (m *Max) After(node Slot, _ int, s Slide) (greatest int) {
	for i, h := range m.estimates.at(node) {
		p := &m.parts[i]
		greatest = max(greatest, p.weigh(p.Heuristic.After(node, h, s)))
	}
	return greatest
}

// Keep implements Keeper.
func (m *Max) Keep(w *job.Worker, node, parent Slot, s Slide) error {
	for _, keeper := range m.keepers {
		if err := keeper.Keep(w, node, parent, s); err != nil {
			return err
		}
	}
	estimates, err := m.estimates.reach(w, node)
	if err != nil {
		return err
	}
	if node == 0 {
		copy(estimates, m.starts)
		return nil
	}
	// The slide has been made, and it added what taking it back would take away.
	back := Slide{From: s.To, To: s.From}
	for i, h := range m.estimates.at(parent) {
		if p := &m.parts[i]; p.Additive {
			estimates[i] = h - p.Heuristic.After(node, 0, back)
		}
	}
	return nil
}
