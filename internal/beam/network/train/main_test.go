package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func TestTrainingDoesNotDependOnTheNumberOfWorkers(t *testing.T) {
	if testing.Short() {
		t.Skip("trains four times")
	}
	train := func(metric job.Metric, workers int) []byte {
		c := config{
			metric: metric, seed: 1, steps: 1, batchSize: 3, finalWidth: 30, learningRate: 0.004, lambda: 0.9,
			outFile: filepath.Join(t.TempDir(), "weights"),
		}
		require.NoError(t, c.train(jobtest.WorkerOn(t, job.NewPool(workers, 1<<30))))
		data, err := os.ReadFile(c.outFile)
		require.NoError(t, err)
		return data
	}
	for _, metric := range []job.Metric{job.Moves, job.Slides} {
		data := train(metric, 1)
		assert.Equal(t, data, train(metric, 2))
		_, err := network.Decode(data)
		require.NoError(t, err)
	}
}
