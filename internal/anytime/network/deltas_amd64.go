//go:build !purego

package network

import "golang.org/x/sys/cpu"

func hasAVX2() bool { return cpu.X86.HasAVX2 }

// deltasAVX2 is the AVX2 implementation of [Scorer.Deltas]. The argument vectors points to the start
// of s.network.vectors, while board and biases point to the elements at the blank's position.
//
//go:noescape
func deltasAVX2(
	s *Scorer, vectors *Vector, board *Offset, biases *Vector, onBoard windowSet, moves uint32, deltas *Deltas,
)
