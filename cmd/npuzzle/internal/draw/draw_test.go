package draw

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
)

func TestPaddedRows(t *testing.T) {
	assert.Equal(t, []string{"1 2", "3  "}, PaddedRows(npuzzle.MustParse("1 2/3 0")))
	assert.Equal(t, " 9 10 11   ", PaddedRows(npuzzle.MustParse("1 2 3 4/5 6 7 8/9 10 11 0"))[2])
}
