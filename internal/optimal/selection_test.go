package optimal

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/pdb"
)

func TestSelectionIsNoWorseThanASingleView(t *testing.T) {
	set, w := buildSet(t, levels(fifteenPuzzle)[0])
	exhaustive := mustSizeEstimator(t, w, exhaustiveSample)
	r := rand.New(rand.NewPCG(3, 3))
	for range 3 {
		p, bound := randomIteration(r, set)
		single := candidate{problem: &p, views: []pdb.Partition{set.Views[0].Partition}}
		best, err := (&selector{set: set, bound: bound}).selectBest(w, single, []*problem{&p}, 1e6)
		require.NoError(t, err)
		single.size, err = exhaustive.estimate(w, set.Tilings(0).WithViews(single.views), p, bound)
		require.NoError(t, err)
		assert.Less(t, best.cost(), 1.1*single.cost())
	}
}
