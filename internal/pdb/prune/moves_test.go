package prune

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMoveListHasTheAcceptedMoves(t *testing.T) {
	var list MoveList
	var want []uint8
	length := 0
	for node := range 64 {
		var state transitions
		for move := range state {
			if state[move] = Rejected; node>>move&1 != 0 || node >= 16 {
				state[move] = int32(node * move)
				want = append(want, uint8(4*node+move))
			}
		}
		length = list.Add(length, node, Accepted(&state))
	}
	assert.Equal(t, want, list[:length])
}
