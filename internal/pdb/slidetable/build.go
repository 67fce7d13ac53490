package slidetable

import (
	"math/bits"
	"sort"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// A builder runs a breadth-first search from the goal's line, over a bit for each line that says
// whether it has been seen. Each round reads the lines of one axis and writes those of the other.
//
// While the frontier is small, its lines mark their neighbours. Later it is quicker for the lines
// not yet seen to look for a neighbour that is (Beamer, Asanović and Patterson, "Direction-optimizing
// breadth-first search", 2012). No frontier is kept: the lines seen whose bit is that of the last
// round stand for it, and the older ones among them are few.
type builder struct {
	*Table
	seen []uint64
	runs []run // in the order of the ranks
}

// A run is the sequences that share their later half.
type run struct {
	first uint64 // rank
	high  Word
	lows  []uint32
}

// Build fills the table. The caller reserves its ScratchBytes. Build calls advance as it works,
// with amounts that add up to the table's words at most.
func (t *Table) Build(w *job.Worker, advance func(words int64)) error {
	scratch := memory.NewBlock(len(t.Bits))
	defer scratch.Free()
	b := &builder{Table: t, seen: scratch.Words}
	if err := b.listRuns(w); err != nil {
		return err
	}
	blank := 0
	for t.Goal.At(blank) != 0 {
		blank++
	}
	goal := t.Address(t.Goal, uint8(blank), AlongRow)
	b.seen[goal/64] = 1 << (goal % 64)

	seen, frontier := [2]int64{1, 0}, int64(1)
	for distance := 1; frontier > 0; distance++ {
		axis := Axis(distance % 2)
		unseen := orders(t.counts())*int64(t.lanes(axis)) - seen[axis]
		now, err := b.round(w, distance, unseen*int64(t.lanes(axis.Other())) < 2*frontier*int64(t.lanes(axis)))
		if err != nil {
			return err
		}
		frontier, seen[axis] = now-seen[axis], now
		advance(frontier / 64)
	}
	// A line that cannot be reached gets 0.
	for _, axis := range []Axis{AlongRow, AlongColumn} {
		if err := b.sweep(w, axis, func(first, last int) { b.presume(first, last, 0) }); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) listRuns(w *job.Worker) error {
	low, high := b.halves()
	lows := map[tally][]uint32{}
	err := b.eachHalf(w, low, func(half uint32, used tally) { lows[used] = append(lows[used], half) })
	if err != nil {
		return err
	}
	next, all := uint64(0), b.tally()
	return b.eachHalf(w, high, func(half uint32, used tally) {
		b.runs = append(b.runs, run{next, Word(half) << b.lowBits, lows[all-used]})
		next += uint64(len(lows[all-used]))
	})
}

// round finds the lines at a distance, and returns how many of their axis have now been seen.
func (b *builder) round(w *job.Worker, distance int, pull bool) (seen int64, err error) {
	axis, bit := Axis(distance%2), uint64(distance>>1&1)
	err = b.sweep(w, axis, func(first, last int) {
		b.presume(first, last, bit)
		if pull {
			b.visit(axis, first, last, true, func(word int) uint64 { return ^b.seen[word] })
		}
	})
	if err == nil && !pull {
		before := -uint64(1 - Nearer(distance))
		err = b.sweep(w, axis.Other(), func(first, last int) {
			frontier := func(word int) uint64 { return b.seen[word] & (b.Bits[word] ^ before) }
			b.visit(axis.Other(), first, last, false, frontier)
		})
	}
	if err != nil {
		return 0, err
	}
	var count atomic.Int64
	err = b.sweep(w, axis, func(first, last int) {
		sum := 0
		for _, word := range b.seen[first:last] {
			sum += bits.OnesCount64(word)
		}
		count.Add(int64(sum))
	})
	return count.Load(), err
}

// presume gives a bit to the lines of some words that are not yet seen. Whichever are then found
// have it already, and only their mark need be written.
func (b *builder) presume(first, last int, bit uint64) {
	for i := first; i < last; i++ {
		b.Bits[i] = b.Bits[i]&b.seen[i] | -bit&^b.seen[i]
	}
}

// sweep shares out the words of an axis among the workers.
func (b *builder) sweep(w *job.Worker, axis Axis, work func(first, last int)) error {
	const taskWords = 256
	start, words := int(axis)*int(b.words(AlongRow)), int(b.words(axis))
	tasks := (words + taskWords - 1) / taskWords
	return w.ForEach(tasks/4+1, tasks, func(_ *job.Worker, task int) error {
		work(start+task*taskWords, start+min((task+1)*taskWords, words))
		return nil
	})
}

// A batch is some pairs of lines that are neighbours. Reading their marks together lets the waits
// for memory overlap.
type batch struct {
	ours, theirs [256]uint64
	lines        [256]Line // theirs, before they are located
	size         int
}

// visit goes through the neighbours of the lines that pick chooses from some words.
func (b *builder) visit(axis Axis, first, last int, pull bool, pick func(word int) uint64) {
	var pairs batch
	origin, lanes := b.naming[axis][0].first, uint32(b.lanes(axis))
	runs := b.runs
	for word := first; word < last; word++ {
		for picked := pick(word); picked != 0; picked &= picked - 1 {
			address := uint64(64*word + bits.TrailingZeros64(picked))
			rank, lane := uint64(uint32(address-origin)/lanes), uint32(address-origin)%lanes
			if rank-runs[0].first >= uint64(len(runs[0].lows)) {
				runs = runs[sort.Search(len(runs), func(i int) bool { return runs[i].first > rank })-1:]
				if rank-runs[0].first >= uint64(len(runs[0].lows)) {
					break // into the padding of the last word
				}
			}
			sequence := runs[0].high | Word(runs[0].lows[rank-runs[0].first]) + b.ones
			b.addNeighbours(&pairs, address, sequence, lane, axis)
			if pairs.size > len(pairs.ours)-MaxCells {
				b.settle(&pairs, axis, pull)
			}
		}
	}
	b.settle(&pairs, axis, pull)
}

// addNeighbours pairs a line with the other line of each of its boards.
func (b *builder) addNeighbours(pairs *batch, address uint64, sequence Word, lane uint32, axis Axis) {
	blank := uint8(lane)
	if axis == AlongRow {
		blank *= uint8(b.Shape.Cols)
	}
	before := Word(1)<<(4*blank) - 1
	board := sequence&before | sequence&^before<<4
	n := uint8(pairs.size)
	pairs.ours[n], pairs.lines[n] = address, b.Line(board, blank, axis.Other())
	slides := b.Slides[axis][blank]
	for i := range slides {
		n++
		pairs.ours[n], pairs.lines[n] = address, b.Line(slides[i].Apply(board), slides[i].To, axis.Other())
	}
	pairs.size += 1 + len(slides)
}

// settle marks those of ours that have a neighbour seen, or else all of theirs, and empties the batch.
func (b *builder) settle(pairs *batch, axis Axis, pull bool) {
	var marks [len(pairs.theirs)]uint64
	theirs := pairs.theirs[:pairs.size]
	for i, line := range pairs.lines[:pairs.size] {
		theirs[i] = b.Locate(line, axis.Other())
	}
	for i, address := range theirs {
		marks[i] = atomic.LoadUint64(&b.seen[address/64]) >> (address % 64) & 1
	}
	for i, address := range theirs {
		if pull {
			b.seen[pairs.ours[i]/64] |= marks[i] << (pairs.ours[i] % 64)
		} else if marks[i] == 0 {
			atomic.OrUint64(&b.seen[address/64], 1<<(address%64))
		}
	}
	pairs.size = 0
}
