package memory

import (
	"runtime"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLargeBlockHasItsOwnMapping(t *testing.T) {
	words := hugePageSize()/8 + 1
	b := NewBlock(words)
	require.Len(t, b.Words, words)
	assert.Zero(t, uintptr(unsafe.Pointer(&b.Words[0]))%uintptr(hugePageSize()))
	assert.Zero(t, b.Words[0]|b.Words[words-1])
	assert.Positive(t, Mapped())
	b.Free()
	b.Free()
	assert.Zero(t, Mapped())

	_ = NewBlock(words)
	require.Eventually(t, func() bool {
		runtime.GC()
		return Mapped() == 0
	}, 20*time.Second, time.Millisecond, "an unreachable block was not unmapped")
}
