package job

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMemoryErrorStatesTheNeedOnlyForALargeRequest(t *testing.T) {
	_, err := NewPool(1, 1024).Run(t.Context(), Options{}, func(w *Worker) error {
		require.NoError(t, w.Reserve(1000))
		assert.EqualError(t, w.Reserve(100), "memory limit reached: 1 KiB is not enough")
		return w.Reserve(2072)
	})
	require.ErrorIs(t, err, ErrMemoryLimit)
	assert.EqualError(t, err, "memory limit reached: 1 KiB is not enough; this needs at least 3 KiB")
}
