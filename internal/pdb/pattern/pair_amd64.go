//go:build !purego

package pattern

func (p *Pair) locate(b *PairBatch, moves []MoveID) {
	if useAssembly() && len(moves) > 0 {
		locatePairBMI2(p, b, moves)
	} else {
		p.locateGeneric(b, moves)
	}
}

func (p *Pair) filter(b *PairBatch, moves []MoveID) int {
	if useAssembly() && len(moves) > 0 {
		return filterPairBMI2(p, b, moves)
	}
	return p.filterGeneric(b, moves)
}

// These are the assembly versions of locateGeneric and filterGeneric. They require at least one move,
// and do no bounds checking.

//go:noescape
func locatePairBMI2(p *Pair, b *PairBatch, moves []MoveID)

//go:noescape
func filterPairBMI2(p *Pair, b *PairBatch, moves []MoveID) (kept int)
