package beam

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEdgeToReversesTheAssignmentOfSlots(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for slots := 1; slots < 100; slots++ {
		// Choose random edges. Each slot goes to its last edge, and the others wait to be copied.
		es := make(edgeSet, (slots+slotsPerWord-1)/slotsPerWord)
		var copied []edge
		want := map[int]edge{}
		for e := range edge(4 * slots) {
			if random.IntN(1+slots%5) == 0 {
				es.add(e)
				if sibling, ok := want[e.slot()]; ok {
					copied = append(copied, sibling)
				}
				want[e.slot()] = e
			}
		}
		// The copied children take the lowest free slots.
		for slot := 0; len(copied) > 0; slot++ {
			if _, taken := want[slot]; !taken {
				want[slot], copied = copied[0], copied[1:]
			}
		}
		for slot, e := range want {
			require.Equal(t, e, es.edgeTo(slot))
		}
	}
}
