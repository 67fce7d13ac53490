//go:build !purego

package network

import "golang.org/x/sys/cpu"

func hasAVX2() bool { return cpu.X86.HasAVX2 }

// gainsAVX2 is plainGains. It takes the network's vectors, and the board and the biases at the
// blank's place.
//
//go:noescape
func gainsAVX2(s *Scorer, vectors *Vector, board *Way, biases *Vector, onBoard windowSet, moves uint32, gains *Gains)
