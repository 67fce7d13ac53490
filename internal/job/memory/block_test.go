package memory

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSmallBlockIsOnTheHeap(t *testing.T) {
	b := NewBlock(3)
	assert.Equal(t, []uint64{0, 0, 0}, b.Words)
	assert.Zero(t, b.mapping)
	b.Free()
	assert.Nil(t, b.Words)
	assert.NotPanics(t, (*Block)(nil).Free)
}

func TestBytesSharesTheMemoryOfATable(t *testing.T) {
	words, states := []uint64{1, 1 << 40}, [][4]int32{{1, -1, 2, 3}, {4, 5, 6, -1}}
	want, err := binary.Append(nil, binary.NativeEndian, words)
	require.NoError(t, err)
	assert.Equal(t, want, Bytes(words))
	want, err = binary.Append(nil, binary.NativeEndian, states)
	require.NoError(t, err)
	assert.Equal(t, want, Bytes(states))

	clear(Bytes(words))
	assert.Equal(t, []uint64{0, 0}, words)
}
