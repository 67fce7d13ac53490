package parttext_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle/internal/text/parttext"
)

func TestFormatNumbers(t *testing.T) {
	assert.Empty(t, parttext.FormatNumbers(nil))
	assert.Equal(t, "7", parttext.FormatNumbers([]int{7}))
	assert.Equal(t, "1,3-5,8-9", parttext.FormatNumbers([]int{1, 3, 4, 5, 8, 9}))

	var odd []int
	for n := 1; n < 100; n += 2 {
		odd = append(odd, n)
	}
	assert.Regexp(t, `^1,3,.*,77,79 and 10 more$`, parttext.FormatNumbers(odd))
}
