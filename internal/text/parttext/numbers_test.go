package parttext_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle/internal/text/parttext"
)

func TestFormatNumbers(t *testing.T) {
	assert.Empty(t, parttext.FormatNumbers(nil))
	assert.Equal(t, "7", parttext.FormatNumbers([]int{7}))
	assert.Equal(t, "1,3-5,8-9", parttext.FormatNumbers([]int{1, 3, 4, 5, 8, 9}))

	var odd []int
	var want []string
	for n := 1; n < 10_000; n += 2 {
		odd, want = append(odd, n), append(want, strconv.Itoa(n))
	}
	assert.Equal(t, strings.Join(want, ","), parttext.FormatNumbers(odd))
}
