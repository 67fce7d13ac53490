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
	t.Setenv("GODEBUG", "")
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

func TestGODEBUGDisablesHugePages(t *testing.T) {
	for godebug, disabled := range map[string]bool{
		"disablethp=1": true, "a=1,disablethp=1,b=0": true, "disablethp=1,disablethp=0": false, "xdisablethp=1": false,
	} {
		t.Setenv("GODEBUG", godebug)
		b := NewBlock(hugePageSize() / 8)
		assert.Equal(t, disabled, b.mapping.all == nil, godebug)
		b.Free()
	}
}
