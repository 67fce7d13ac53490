package format

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCount(t *testing.T) {
	assert.Equal(t, []string{"0 moves", "1 move", "2 moves"}, []string{Count(0, "move"), Count(1, "move"), Count(2, "move")})
}

func TestTruncateCountsCharactersNotBytes(t *testing.T) {
	limit := strings.Repeat("é", 80)
	assert.Equal(t, limit, Truncate(limit))
	assert.Equal(t, limit+"...", Truncate(limit+"x"))
}

func TestEscape(t *testing.T) {
	assert.Equal(t, `é\x1b[0m\n\u202e`+"\ufffd", Escape("é\x1b[0m\n\u202e\xff"))
}

func TestJoinSkipsEmptyParts(t *testing.T) {
	assert.Equal(t, "a; b", Join("; ", "", "a", "", "b", ""))
}
