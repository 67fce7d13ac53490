package nodes

import "math/bits"

// A Key is a board packed into words, with the blank as tile 0. A fifteen
// puzzle takes one word.
type Key []uint64

// A Packing converts between the cells of boards of one size and their keys.
type Packing struct {
	cells   int
	width   uint // bits for a tile
	perWord int
	fields  []field // for each cell
}

type field struct {
	word  uint16
	shift uint8
}

// NewPacking returns the packing for boards of so many cells.
func NewPacking(cells int) *Packing {
	width := bits.Len(uint(cells - 1))
	p := &Packing{cells, uint(width), 64 / width, make([]field, cells)}
	for cell := range p.fields {
		p.fields[cell] = field{uint16(cell / p.perWord), uint8(cell % p.perWord * width)}
	}
	return p
}

// Words returns the length of a key.
func (p *Packing) Words() int { return (p.cells + p.perWord - 1) / p.perWord }

// Pack returns the key of a board.
func (p *Packing) Pack(tiles []uint16) Key {
	key := make(Key, p.Words())
	for cell, tile := range tiles {
		p.toggle(key, tile, cell)
	}
	return key
}

// Unpack writes the board of key into tiles, and returns the blank's cell.
func (p *Packing) Unpack(key Key, tiles []uint16) (blank int) {
	width := p.width % 64
	mask := uint64(1)<<width - 1
	for i, word := range key {
		first := i * p.perWord
		part := tiles[first:min(first+p.perWord, p.cells)]
		for j := range part {
			part[j] = uint16(word & mask)
			if word&mask == 0 {
				blank = first + j
			}
			word >>= width
		}
	}
	return blank
}

// Slide moves a tile between two cells of key, one of which holds the blank.
// Doing it again undoes it.
func (p *Packing) Slide(key Key, tile uint16, from, to int) {
	p.toggle(key, tile, from)
	p.toggle(key, tile, to)
}

func (p *Packing) toggle(key Key, tile uint16, cell int) {
	f := p.fields[cell]
	key[f.word] ^= uint64(tile) << (f.shift & 63)
}

func (k Key) hash() uint32 {
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	var h uint64
	for _, word := range k {
		h = (h ^ word) * golden
		h ^= h >> 32
	}
	return uint32(h * golden >> 32)
}
