package memory

import (
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPrefetchNeitherWritesNorFaults(t *testing.T) {
	block := NewBlock(1 << 20) // large enough to be mapped, where that is supported
	words := block.Words
	for i := range words {
		words[i] = uint64(i)
		Prefetch(&words[i/2])
	}
	for i, word := range words {
		if word != uint64(i) {
			require.Equal(t, uint64(i), word)
		}
	}

	// A load from these addresses would fault, so this fails if Prefetch ever reads its word.
	unmapped := &words[len(words)/2]
	block.Free()
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	assert.NotPanics(t, func() { Prefetch(unmapped) })
	assert.NotPanics(t, func() { Prefetch(nil) })
}
