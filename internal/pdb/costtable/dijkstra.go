package costtable

import (
	"bytes"

	"github.com/npuzzle/npuzzle/internal/job"
)

// The limits on a batch of entries, which are expanded together so that their cache misses overlap.
const (
	batchSize     = 32
	maxNeighbours = batchSize * 2 * MaxCells
)

// A dijkstra is the state of Dijkstra's algorithm, with the table itself as the queue: it scans the table for each
// value in turn. An entry that gets the current value behind the scan goes on a stack instead.
type dijkstra struct {
	*builder
	value   uint8
	scanned int                 // the number of entries that have been scanned for value
	stack   []uint32            // entries that have value, and have not been expanded
	isUsed  [unreached + 1]bool // by value, whether some entry may have it

	neighbours [maxNeighbours]neighbour
	isLower    [maxNeighbours]uint8 // 1 or 0
}

// A neighbour is an entry, and the value that one move offers it.
type neighbour struct{ entry, value uint32 }

// search fills the table, in which only the entries that win have a value so far.
func (b *builder) search() error {
	d, err := job.New[dijkstra](b.worker)
	if err != nil {
		return err
	}
	d.builder = b
	d.isUsed[0] = true
	for d.value < unreached {
		if d.stack, err = job.Grow(b.worker, d.stack, batchSize+maxNeighbours); err != nil {
			return err
		}
		d.scan()
		if len(d.stack) == 0 {
			d.value, d.scanned = d.value+1, 0
		} else {
			d.lower(d.expandBatch())
		}
		if err := b.worker.Step(0, 0); err != nil {
			return err
		}
	}
	return nil
}

// scan pushes the next entries that have the current value, until the stack holds a batch or the table ends.
func (d *dijkstra) scan() {
	for len(d.stack) < batchSize && d.isUsed[d.value] {
		skipped := bytes.IndexByte(d.values[d.scanned:], d.value)
		if skipped < 0 {
			d.scanned = len(d.values)
			return
		}
		d.scanned += skipped + 1
		d.stack = append(d.stack, uint32(d.scanned-1))
	}
}

// expandBatch pops a batch of entries, and returns their neighbours.
func (d *dijkstra) expandBatch() []neighbour {
	rest := max(len(d.stack)-batchSize, 0)
	b, value, count := d.builder, uint32(d.value), 0
	for _, entry := range d.stack[rest:] {
		cohort, order := entry/uint32(b.orders), entry%uint32(b.orders)
		moved := b.moved[int(order)*b.shifts:]
		for _, e := range b.edges[b.firstEdge[cohort]:b.firstEdge[cohort+1]] {
			item := moved[e.shift]
			d.neighbours[count] = neighbour{e.target + item/32, value + uint32(b.weights[item%32][e.arc%128])}
			count++
		}
	}
	d.stack = d.stack[:rest]
	return d.neighbours[:count]
}

// lower gives the neighbours their values where those are lower. It pushes those that get the current value and
// that the scan has passed.
func (d *dijkstra) lower(neighbours []neighbour) {
	// No branch or address in this loop depends on the table, so the processor can have many reads in flight.
	values, isLower := d.values, d.isLower[:len(neighbours)]
	for i, n := range neighbours {
		isLower[i] = uint8((n.value - uint32(values[n.entry])) >> 31)
	}
	count := 0
	for i, n := range neighbours {
		neighbours[count] = n
		count += int(isLower[i])
	}
	for _, n := range neighbours[:count] {
		if n.value < uint32(values[n.entry]) { // A batch may reach an entry twice.
			values[n.entry], d.isUsed[uint8(n.value)] = uint8(n.value), true
			if n.value == uint32(d.value) && n.entry < uint32(d.scanned) {
				d.stack = append(d.stack, n.entry)
			}
		}
	}
}
