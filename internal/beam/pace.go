package beam

import "time"

// A pace sets the width at each depth, from what boards have been costing.
type pace struct {
	widest   int
	deadline time.Time
	last     time.Time
	spent    float64 // seconds, on the latest depths
	boards   float64 // in those depths
	surplus  float64 // candidates chosen for each that was not a duplicate
}

func newPace(widest int, deadline time.Time) *pace {
	return &pace{widest: widest, deadline: deadline, last: time.Now(), surplus: 1}
}

// width returns how many candidates to choose from a layer of so many boards.
func (p *pace) width(boards, depthsLeft int) int {
	width := float64(p.widest)
	if !p.deadline.IsZero() {
		const memory = 0.9 // of the depths before
		now := time.Now()
		p.spent, p.boards = memory*p.spent+now.Sub(p.last).Seconds(), memory*p.boards+float64(boards)
		p.last = now
		if p.spent > 0 {
			width = min(width, p.deadline.Sub(now).Seconds()/float64(depthsLeft)*p.boards/p.spent)
		}
	}
	return int(max(width, 1) * p.surplus)
}

// note records how many of the candidates chosen were kept.
func (p *pace) note(chosen, kept int) {
	const caution = 0.97 // since a layer that overflows loses good boards, not the worst
	p.surplus = max(1, caution*float64(chosen)/float64(max(kept, 1)))
}
