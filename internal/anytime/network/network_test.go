package network

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEmbeddedWeightsAreSmallAndInRange(t *testing.T) {
	assert.LessOrEqual(t, len(weights), 256<<10)
	for _, row := range Trained().Rows {
		require.LessOrEqual(t, max(slices.Max(row[:]), -slices.Min(row[:])), int16(MaxWeight))
	}
}

func TestEncodeInvertsDecode(t *testing.T) {
	assert.Equal(t, weights, string(Trained().Encode()))
}

func TestDecodeRejectsTruncatedData(t *testing.T) {
	_, err := Decode([]byte(weights[1:]))
	require.Error(t, err)
}
