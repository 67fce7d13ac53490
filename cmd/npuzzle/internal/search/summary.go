package search

import (
	"maps"
	"slices"
	"sync"
)

// A Summary groups trials by their Search and by the optimal length of their board. The zero value
// is empty, and it is safe for concurrent use.
type Summary struct {
	mu       sync.Mutex
	byLength map[int][]Row
}

// A Row summarises one Search on the boards that have one optimal length.
type Row struct {
	Length int
	Search
	Boards, Solved int

	sum Stats // over the solved boards
}

// Stats are the quantities that a Row averages.
type Stats struct {
	Expanded, Generated, MaxFrontier, BranchingFactor, Moves, Cost, Seconds float64
}

// Add records the trials of a board whose optimal solution has the given length.
func (s *Summary) Add(length int, trials []Trial) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byLength == nil {
		s.byLength = map[int][]Row{}
	}
	rows := s.byLength[length]
	for _, t := range trials {
		i := slices.IndexFunc(rows, func(r Row) bool { return r.Search == t.Search })
		if i < 0 {
			i = len(rows)
			rows = append(rows, Row{Length: length, Search: t.Search})
		}
		rows[i].add(t)
	}
	s.byLength[length] = rows
}

func (r *Row) add(t Trial) {
	r.Boards++
	if !t.Solved() {
		return
	}
	r.Solved++
	stats := t.Solution.Stats
	r.sum.Expanded += float64(stats.Expanded)
	r.sum.Generated += float64(stats.Generated)
	r.sum.MaxFrontier += float64(stats.MaxFrontier)
	r.sum.BranchingFactor += t.Solution.BranchingFactor()
	r.sum.Moves += float64(len(t.Solution.Moves))
	r.sum.Cost += float64(t.Solution.Cost)
	r.sum.Seconds += stats.Elapsed.Seconds()
}

// Mean returns the means over the solved boards. r.Solved must be positive.
func (r *Row) Mean() Stats {
	n := float64(r.Solved)
	return Stats{
		Expanded:        r.sum.Expanded / n,
		Generated:       r.sum.Generated / n,
		MaxFrontier:     r.sum.MaxFrontier / n,
		BranchingFactor: r.sum.BranchingFactor / n,
		Moves:           r.sum.Moves / n,
		Cost:            r.sum.Cost / n,
		Seconds:         r.sum.Seconds / n,
	}
}

// Rows returns the rows by increasing length, and within a length in the order they were added.
func (s *Summary) Rows() (rows []Row) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, length := range slices.Sorted(maps.Keys(s.byLength)) {
		rows = append(rows, s.byLength[length]...)
	}
	return rows
}
