package source

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

func TestLookingAheadConsumesNothing(t *testing.T) {
	src := FromString("é1\nab\ncd")
	ahead, err := io.ReadAll(&Lookahead{Source: src, Offset: 2})
	require.NoError(t, err)
	assert.Equal(t, "1\nab\ncd", string(ahead))
	line, err := src.PeekLine(7)
	require.NoError(t, err)
	assert.Equal(t, "cd", string(line))

	src.Consume(2)
	assert.Equal(t, syntax.Position{Line: 1, Column: 2}, src.Position())
	src.Consume(3)
	assert.Equal(t, syntax.Position{Line: 2, Column: 2}, src.Position())
}

func TestALongLineIsRefusedAndSkipped(t *testing.T) {
	src := FromString(strings.Repeat("x", 2*syntax.MaxText) + "\nnext")
	_, err := src.PeekLine(0)
	require.ErrorIs(t, err, ErrTooLong)
	src.SkipLine()
	line, err := src.PeekLine(0)
	require.NoError(t, err)
	assert.Equal(t, "next", string(line))
	assert.Equal(t, syntax.Position{Line: 2, Column: 1}, src.Position())
}
