package network

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEncodeInvertsDecode(t *testing.T) {
	assert.Equal(t, moveWeights, string(Trained().Encode()))
}

func TestDecodeRejectsTruncatedData(t *testing.T) {
	_, err := Decode([]byte(moveWeights[1:]))
	require.Error(t, err)
}
