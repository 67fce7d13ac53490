package closedlist

import "math/bits"

// A Key is a board packed into words, with a bit field for each cell and 0 for the blank.
// A 4x4 board takes one word.
type Key []uint64

// A Packing converts between boards of one size and their keys.
type Packing struct {
	cells   int
	width   uint // bits per cell
	perWord int
	fields  []field // where each cell is in a key

	lowBits, highBits uint64 // masks of the lowest and the highest bit of each field in a word
}

type field struct {
	word  uint16
	shift uint8
}

// NewPacking returns the packing for boards with the given number of cells.
func NewPacking(cells int) *Packing {
	width := bits.Len(uint(cells - 1))
	p := &Packing{cells: cells, width: uint(width), perWord: 64 / width, fields: make([]field, cells)}
	for i := range p.perWord {
		p.lowBits |= 1 << (i * width)
	}
	p.highBits = p.lowBits << (width - 1)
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
	p.PackInto(key, tiles)
	return key
}

// PackInto writes the key of a board into key.
func (p *Packing) PackInto(key Key, tiles []uint16) {
	if len(tiles) == 16 { // unrolled for the fifteen puzzle
		t := (*[16]uint16)(tiles)
		key[0] = pack4(t[0:]) | pack4(t[4:])<<16 | pack4(t[8:])<<32 | pack4(t[12:])<<48
		return
	}
	width := p.width % 64
	for i := range key {
		part := tiles[i*p.perWord : min((i+1)*p.perWord, p.cells)]
		var word uint64
		for j := len(part) - 1; j >= 0; j-- {
			word = word<<width | uint64(part[j])
		}
		key[i] = word
	}
}

func pack4(t []uint16) uint64 { return uint64(t[0] | t[1]<<4 | t[2]<<8 | t[3]<<12) }

// Unpack writes the board of key into tiles, and returns the blank's cell.
func (p *Packing) Unpack(key Key, tiles []uint16) (blank int) {
	if len(tiles) == 16 {
		t, word := (*[16]uint16)(tiles), key[0]
		unpack4(uint16(word), t[0:])
		unpack4(uint16(word>>16), t[4:])
		unpack4(uint16(word>>32), t[8:])
		unpack4(uint16(word>>48), t[12:])
		return p.Blank(key)
	}
	width := p.width % 64
	mask := uint64(1)<<width - 1
	for i, word := range key {
		part := tiles[i*p.perWord : min((i+1)*p.perWord, p.cells)]
		for j := range part {
			part[j] = uint16(word & mask)
			word >>= width
		}
	}
	return p.Blank(key)
}

// At returns the tile on a cell.
func (p *Packing) At(key Key, cell int) uint16 {
	f := p.fields[cell]
	return uint16(key[f.word] >> (f.shift % 64) & (1<<(p.width%64) - 1))
}

// Blank returns the blank's cell.
func (p *Packing) Blank(key Key) int {
	for i := 0; ; i++ {
		if zeros := p.zeroFields(key[i]); zeros != 0 {
			return i*p.perWord + bits.OnesCount64((zeros-1)&^zeros&p.highBits)
		}
	}
}

// zeroFields returns a word whose lowest set bit is the highest bit of the first zero field, or 0
// if no field is zero. Subtracting 1 from every field sets a clear high bit there first.
func (p *Packing) zeroFields(word uint64) uint64 { return (word - p.lowBits) &^ word & p.highBits }

// Child writes into child the key of a board after a move that adds offset to the blank's cell.
func (p *Packing) Child(child, parent Key, offset int) {
	width := p.width % 64
	if len(parent) == 1 { // with one word, the shifts of both cells need no table
		word := parent[0]
		to := uint(bits.TrailingZeros64(p.zeroFields(word))+1) - width
		from := to + uint(offset)*width
		tile := word >> (from % 64) & (1<<width - 1)
		child[0] = word ^ tile<<(from%64) ^ tile<<(to%64)
		return
	}
	blank := p.Blank(parent)
	from := p.fields[blank+offset]
	tile := parent[from.word] >> (from.shift % 64) & (1<<width - 1)
	child.Set(parent)
	p.Slide(child, uint16(tile), blank+offset, blank)
}

func unpack4(four uint16, t []uint16) {
	t[0], t[1], t[2], t[3] = four&15, four>>4&15, four>>8&15, four>>12
}

// Slide moves a tile between two cells of key, one of which holds the blank.
// Repeating the call undoes it.
func (p *Packing) Slide(key Key, tile uint16, from, to int) {
	p.toggle(key, tile, from)
	p.toggle(key, tile, to)
}

func (p *Packing) toggle(key Key, tile uint16, cell int) {
	f := p.fields[cell]
	key[f.word] ^= uint64(tile) << (f.shift & 63)
}

// Set copies another key. For a one-word key, an assignment is faster than copy.
func (k Key) Set(other Key) {
	if len(other) == 1 {
		k[0] = other[0]
	} else {
		copy(k, other)
	}
}

// Hash is Fibonacci hashing, a word at a time.
func (k Key) Hash() uint32 {
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	var h uint64
	for _, word := range k {
		h = (h ^ word) * golden
		h ^= h >> 32
	}
	return uint32(h * golden >> 32)
}
