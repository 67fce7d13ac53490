package beam

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSelectBestKeepsTheLowestRanksInOrder(t *testing.T) {
	var candidates []candidate
	for i, rank := range rand.New(rand.NewPCG(2, 2)).Perm(200) {
		candidates = append(candidates, candidate{edge: edge(i), rank: int32(rank - 100)})
	}
	want := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return c.rank >= -70 })
	assert.Equal(t, want, selectBest(candidates, 30))
}

func TestSelectBestIsExactAmongManyFarWorseCandidates(t *testing.T) {
	var candidates []candidate
	for i, n := range rand.New(rand.NewPCG(2, 2)).Perm(1000) {
		candidates = append(candidates, candidate{edge: edge(i), rank: int32(n + n/100*100_000)})
	}
	want := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return c.rank >= 30 })
	assert.Equal(t, want, selectBest(candidates, 30))
}
