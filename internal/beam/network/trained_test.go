package network

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEmbeddedWeightsAreSmallAndInRange(t *testing.T) {
	assert.LessOrEqual(t, len(moveWeights)+len(slideWeights), 256<<10)
	for _, n := range []*Network{Trained(), TrainedForSlides()} {
		for _, row := range n.Rows {
			require.LessOrEqual(t, max(slices.Max(row[:]), -slices.Min(row[:])), int16(MaxWeight))
		}
	}
}

func TestAProgramLinksOnlyTheWeightsThatItUses(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	file := filepath.Join(t.TempDir(), "program")
	output, err := exec.CommandContext(t.Context(), "go", "build", "-o", file, "./testdata/solvewithin").CombinedOutput()
	require.NoError(t, err, "%s", output)
	program, err := os.ReadFile(file)
	require.NoError(t, err)
	hasMoveWeights := strings.Contains(string(program), moveWeights)
	hasSlideWeights := strings.Contains(string(program), slideWeights)
	assert.True(t, hasMoveWeights)
	assert.False(t, hasSlideWeights)
}
