package slidetable

// This file fills a table by breadth-first search from the goal line.
//
// The search has no queue. Its visited set is a bit array with the same layout as the table. Round d
// finds the lines at distance d, which all have the same axis, from the lines of the other axis.
//
// The search is direction-optimizing. While the frontier is small, a round runs top-down: each line in
// the frontier marks its neighbours as visited. Later it is faster to run bottom-up: each unvisited
// line looks for a visited neighbour.
//
// The frontier is not stored. A top-down round expands every visited line whose table bit matches the
// previous distance. That includes the lines found four, eight or more rounds before the frontier, which
// is harmless and cheap, because there are few of them.

import (
	"math/bits"
	"sort"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// A builder holds the state of the search for one table.
type builder struct {
	*Table
	visited []uint64
	runs    []rankRun // in order of rank
}

// A rankRun lists the colour sequences that share one high half, and so have consecutive ranks.
// The builder uses runs for unranking, that is, to recover a sequence from its rank.
type rankRun struct {
	firstRank uint64
	high      Board    // the high half, shifted into position
	lows      []uint32 // the low halves, in order of rank
}

// contains reports whether the sequence with the given rank is in r.
func (r *rankRun) contains(rank uint64) bool { return rank-r.firstRank < uint64(len(r.lows)) }

// A direction is the strategy for one round of the search.
type direction bool

const (
	topDown  direction = false
	bottomUp direction = true
)

// Build fills the table. The caller must have reserved t.ScratchBytes().
//
// Build reports its progress by calling progress with amounts that add up to at most len(t.Bits).
func (t *Table) Build(w *job.Worker, progress func(words int64)) error {
	scratch := memory.NewBlock(len(t.Bits))
	defer scratch.Free()
	b := &builder{Table: t, visited: scratch.Words}
	if err := b.listRuns(w); err != nil {
		return err
	}
	blank := 0
	for t.Goal.At(blank) != 0 {
		blank++
	}
	goal := t.address(t.Goal, uint8(blank), AlongRow)
	b.visited[goal/64] = 1 << (goal % 64)

	visitedLines, frontierSize := [2]int64{AlongRow: 1}, int64(1)
	for distance := 1; frontierSize > 0; distance++ {
		axis := Axis(distance % 2)
		dir := b.chooseDirection(axis, t.lines(axis)-visitedLines[axis], frontierSize)
		if err := b.runRound(w, distance, dir); err != nil {
			return err
		}
		count, err := b.countVisited(w, axis)
		if err != nil {
			return err
		}
		frontierSize, visitedLines[axis] = count-visitedLines[axis], count
		progress(frontierSize / 64)
	}
	// The file format requires 0 for the lines that are unreachable.
	for _, axis := range []Axis{AlongRow, AlongColumn} {
		if err := b.forEachRange(w, axis, func(start, end int) { b.setUnvisited(start, end, 0) }); err != nil {
			return err
		}
	}
	return nil
}

// listRuns fills b.runs.
func (b *builder) listRuns(w *job.Worker) error {
	low, high := b.halfLengths()
	lows := map[multiset][]uint32{}
	err := b.forEachHalf(w, low, func(half uint32, used multiset) { lows[used] = append(lows[used], half) })
	if err != nil {
		return err
	}
	rank, all := uint64(0), b.allTiles()
	return b.forEachHalf(w, high, func(half uint32, used multiset) {
		b.runs = append(b.runs, rankRun{firstRank: rank, high: Board(half) << b.lowBits, lows: lows[all-used]})
		rank += uint64(len(lows[all-used]))
	})
}

// chooseDirection returns the cheaper direction for a round that finds lines along axis, by comparing
// the numbers of edges that each would examine. A line has one edge for each lane of the other axis.
func (b *builder) chooseDirection(axis Axis, unvisited, frontierSize int64) direction {
	const topDownEdgeCost = 2 // relative to an edge examined bottom-up
	bottomUpEdges := unvisited * int64(b.lanes(axis.Other()))
	topDownEdges := frontierSize * int64(b.lanes(axis))
	if bottomUpEdges < topDownEdgeCost*topDownEdges {
		return bottomUp
	}
	return topDown
}

// runRound marks the lines at the given distance as visited, and sets their bits in the table.
//
// It first writes this distance's bit to all the unvisited lines of the axis. The lines that the round
// finds then have the right bit already, so only the visited set needs random writes.
func (b *builder) runRound(w *job.Worker, distance int, dir direction) error {
	axis, bit := Axis(distance%2), uint64(distance>>1&1)
	if dir == bottomUp {
		unvisited := func(word int) uint64 { return ^b.visited[word] }
		return b.forEachRange(w, axis, func(start, end int) {
			b.setUnvisited(start, end, bit)
			b.expand(axis, start, end, bottomUp, unvisited)
		})
	}
	if err := b.forEachRange(w, axis, func(start, end int) { b.setUnvisited(start, end, bit) }); err != nil {
		return err
	}
	invert := -uint64(1 - CloserBit(distance)) // all ones if the frontier's bit in the table is 0
	frontier := func(word int) uint64 { return b.visited[word] & (b.Bits[word] ^ invert) }
	return b.forEachRange(w, axis.Other(), func(start, end int) {
		b.expand(axis.Other(), start, end, topDown, frontier)
	})
}

// countVisited returns the number of visited lines along axis.
func (b *builder) countVisited(w *job.Worker, axis Axis) (int64, error) {
	var total atomic.Int64
	err := b.forEachRange(w, axis, func(start, end int) {
		count := 0
		for _, word := range b.visited[start:end] {
			count += bits.OnesCount64(word)
		}
		total.Add(int64(count))
	})
	return total.Load(), err
}

// setUnvisited writes bit to the table for every unvisited line in the words from start up to end.
func (b *builder) setUnvisited(start, end int, bit uint64) {
	for i := start; i < end; i++ {
		b.Bits[i] = b.Bits[i]&b.visited[i] | -bit&^b.visited[i]
	}
}

// forEachRange splits the words that hold the lines along axis into ranges, and calls work on the
// ranges in parallel.
func (b *builder) forEachRange(w *job.Worker, axis Axis, work func(start, end int)) error {
	const wordsPerTask, minTasksPerWorker = 256, 4
	offset, words := int(axis)*int(b.words(AlongRow)), int(b.words(axis))
	tasks := (words + wordsPerTask - 1) / wordsPerTask
	return w.ForEach(tasks/minTasksPerWorker+1, tasks, func(_ *job.Worker, task int) error {
		work(offset+task*wordsPerTask, offset+min((task+1)*wordsPerTask, words))
		return nil
	})
}

// edgeBatchSize is the capacity of an edgeBatch. Any uint8 is a valid index, with no bounds check.
const edgeBatchSize = 256

// An edgeBatch holds edges from the lines being expanded (the sources) to their neighbours (the
// targets). Looking up many targets together lets the cache misses overlap.
type edgeBatch struct {
	sources, targets [edgeBatchSize]uint64  // addresses
	targetKeys       [edgeBatchSize]LineKey // flush converts these to targets
	size             int
}

// expand processes the edges of some lines along axis. For each word from start up to end, selectLines
// returns a mask of the lines to expand.
func (b *builder) expand(axis Axis, start, end int, dir direction, selectLines func(word int) uint64) {
	var batch edgeBatch
	origin, lanes := b.blanks[axis][0].laneAddress, uint32(b.lanes(axis))
	runs := b.runs // ranks only increase, so the runs before the current one are dropped
	for word := start; word < end; word++ {
		for selected := selectLines(word); selected != 0; selected &= selected - 1 {
			address := uint64(64*word + bits.TrailingZeros64(selected))
			rank, lane := uint64(uint32(address-origin)/lanes), uint32(address-origin)%lanes
			if !runs[0].contains(rank) {
				runs = runs[sort.Search(len(runs), func(i int) bool { return runs[i].firstRank > rank })-1:]
				if !runs[0].contains(rank) {
					break // the address is in the padding of the last word
				}
			}
			sequence := (runs[0].high | Board(runs[0].lows[rank-runs[0].firstRank])) + b.ones
			b.addEdges(&batch, address, sequence, lane, axis)
			if batch.size > edgeBatchSize-MaxCells {
				b.flush(&batch, axis, dir)
			}
		}
	}
	b.flush(&batch, axis, dir)
}

// addEdges adds the edges of the line with the given address, colour sequence, lane and axis to batch.
// Each state of the line is an edge, which leads to that state's line along the other axis.
func (b *builder) addEdges(batch *edgeBatch, address uint64, sequence Board, lane uint32, axis Axis) {
	// Start from the state whose blank is on the first cell of the lane.
	blank := uint8(lane)
	if axis == AlongRow {
		blank *= uint8(b.Shape.Cols)
	}
	beforeBlank := cellsBefore(int(blank))
	board := sequence&beforeBlank | (sequence&^beforeBlank)<<CellBits
	n := uint8(batch.size)
	batch.sources[n], batch.targetKeys[n] = address, b.Key(board, blank, axis.Other())
	slides := b.SlidesFrom[axis][blank]
	for i := range slides {
		n++
		batch.sources[n], batch.targetKeys[n] = address, b.Key(slides[i].Apply(board), slides[i].To, axis.Other())
	}
	batch.size += 1 + len(slides)
}

// flush processes and empties a batch whose sources are along axis. Top-down, it marks every target as
// visited. Bottom-up, it marks every source that has a visited target.
//
// The sources are in this worker's own range of words. The targets can be anywhere, so they are accessed
// atomically.
func (b *builder) flush(batch *edgeBatch, axis Axis, dir direction) {
	var targetVisited [edgeBatchSize]uint64
	targets := batch.targets[:batch.size]
	for i, key := range batch.targetKeys[:batch.size] {
		targets[i] = b.AddressOfKey(key, axis.Other())
	}
	for i, address := range targets {
		targetVisited[i] = atomic.LoadUint64(&b.visited[address/64]) >> (address % 64) & 1
	}
	for i, address := range targets {
		if dir == bottomUp {
			b.visited[batch.sources[i]/64] |= targetVisited[i] << (batch.sources[i] % 64)
		} else if targetVisited[i] == 0 {
			atomic.OrUint64(&b.visited[address/64], 1<<(address%64))
		}
	}
	batch.size = 0
}
