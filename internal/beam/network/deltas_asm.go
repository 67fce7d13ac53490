//go:build (amd64 || arm64) && !purego

package network

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// hasAssembly reports whether this processor can run deltasAssembly. Every arm64 processor that Go
// supports has NEON.
func hasAssembly() bool { return runtime.GOARCH == "arm64" || cpu.X86.HasAVX2 }

// deltasAssembly implements [Scorer.Deltas] with AVX2 or NEON. The argument vectors points to the start
// of s.network.vectors, while board and biases point to the elements at the blank's position.
//
//go:noescape
func deltasAssembly(
	s *Scorer, vectors *Vector, board *Offset, biases *Vector, onBoard windowSet, moves uint32, deltas *Deltas,
)
