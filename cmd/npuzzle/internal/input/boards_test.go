package input

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAllContinuesAfterBadInput(t *testing.T) {
	stdin := strings.NewReader("1 2/0 3\n1 1/0 3\n0 2/1 3\n")
	var got []string
	for item := range new(BoardReader).All(t.Context(), stdin, []string{"-", "", "1 0/3 2"}) {
		if item.Err != nil {
			got = append(got, "error")
		} else {
			got = append(got, item.Board.Line())
		}
	}
	assert.Equal(t, []string{"1 2/0 3", "error", "0 2/1 3", "error", "1 0/3 2"}, got)
}

func TestOne(t *testing.T) {
	var r BoardReader
	b, err := r.One(t.Context(), strings.NewReader("1 2/0 3"))
	require.NoError(t, err)
	assert.Equal(t, "1 2/0 3", b.Board.Line())

	_, err = r.One(t.Context(), nil, "1 2/0 3\n1 2/3 0")
	assert.ErrorContains(t, err, "several boards")
	_, err = r.One(t.Context(), nil, "1", "2")
	assert.ErrorContains(t, err, "in quotes")
}
