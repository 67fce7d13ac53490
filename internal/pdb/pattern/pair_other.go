//go:build !amd64 || purego

package pattern

func (p *Pair) locate(b *PairBatch, moves []MoveID) { p.locateGeneric(b, moves) }

func (p *Pair) filter(b *PairBatch, moves []MoveID) int {
	return p.filterGeneric(b, moves)
}
