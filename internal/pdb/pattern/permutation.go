package pattern

import "math"

// An order is a permutation of a group's tiles, numbered as in a dictionary. Its
// digits in the factorial base count, for each tile, the lesser ones after it.

func factorial(n int) int {
	product := 1
	for i := 2; i <= n; i++ {
		product *= i
	}
	return product
}

// orderOf returns the number of a permutation.
func orderOf(labels []uint8) uint16 {
	order := 0
	for i, label := range labels {
		order *= len(labels) - i
		for _, later := range labels[i+1:] {
			if later < label {
				order++
			}
		}
	}
	return uint16(order)
}

// reorderings[i][j][order] is the order once the tile in place i has gone to place j.
type reorderings [MaxTiles][MaxTiles][]uint16

// newReorderings fills in the moves that pass up to reach other tiles.
func newReorderings(tiles, reach int) (r reorderings) {
	same := make([]uint16, factorial(tiles))
	for order := range same {
		same[order] = uint16(order)
	}
	for i := range tiles {
		r[i][i] = same
		for j := i + 1; j < tiles && j <= i+reach; j++ {
			r[i][j], r[j][i] = make([]uint16, len(same)), make([]uint16, len(same))
			for order, halfway := range r[i][j-1] {
				moved := swapWithNext(int(halfway), tiles-j+1)
				r[i][j][order], r[j][i][moved] = uint16(moved), uint16(order)
			}
		}
	}
	return r
}

// A shift does the work of one table of reorderings in a hundredth of the memory,
// which matters to a search because it then stays in the cache. Taking a tile from
// place i to j changes only the digits from i to j, so those alone choose what to add.
type shift struct {
	inverse uint32 // 2^32 over the weight of the digit before them, rounded up
	values  uint16 // that those digits can take together
	first   uint16 // of their addends
}

// shifts holds a shift for each pair of places.
type shifts struct {
	between [MaxTiles][MaxTiles]shift
	addends [1 << 16]uint16 // modulo 2^16; a small part is used
}

func (s *shifts) init(tiles int, r *reorderings) {
	used := 1 // the zero shift adds addends[0]
	for i := range tiles {
		for j, reordered := range r[i] {
			if i == j || reordered == nil {
				continue
			}
			above, below := factorial(tiles-min(i, j)), factorial(tiles-1-max(i, j))
			s.between[i][j] = shift{math.MaxUint32/uint32(above) + 1, uint16(above / below), uint16(used)}
			for order := 0; order < above; order += below {
				s.addends[used] = reordered[order] - uint16(order)
				used++
			}
		}
	}
}

// apply returns the order once the tile in place i has gone to place j.
func (s *shifts) apply(order uint16, i, j int) uint16 {
	h := s.between[i&(MaxTiles-1)][j&(MaxTiles-1)]
	// The first product overflows to drop the digits before; the second drops those after.
	return order + s.addends[h.first+uint16(uint64(uint32(order)*h.inverse)*uint64(h.values)>>32)]
}

// swapWithNext returns the order once the first two of its last n tiles have
// changed places. Only their two digits change.
func swapWithNext(order, n int) int {
	low := factorial(n - 2)
	high := low * (n - 1)
	first, second := order/high%n, order/low%(n-1)
	order -= first*high + second*low
	if first > second {
		return order + second*high + (first-1)*low
	}
	return order + (second+1)*high + first*low
}
