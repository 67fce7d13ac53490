package memory

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPrefetchNeitherWritesNorFaults(t *testing.T) {
	word := uint64(15)
	Prefetch(&word)
	assert.Equal(t, uint64(15), word)
	assert.NotPanics(t, func() { Prefetch(nil) })
}
