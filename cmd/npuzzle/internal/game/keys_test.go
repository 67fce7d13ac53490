package game

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

func TestPlayKeys(t *testing.T) {
	var screen strings.Builder
	keyboard := iotest.OneByteReader(strings.NewReader("\x1b[A\x1bOA\x1b[1;5C\x1bRzh?s\x03u"))
	g := newGame(easy, format.Blank)
	interrupted, err := g.PlayKeys(t.Context(), keyboard, &screen)
	require.NoError(t, err)
	assert.True(t, interrupted)
	assert.Equal(t, "UU", g.history[:2].String())
	assert.True(t, g.board.IsWinner())
	assert.Contains(t, screen.String(), "\x1b[H1   3 \x1b[K\r\n4 2 6 \x1b[K\r\n")
	assert.Contains(t, screen.String(), "Hint: ")
	assert.Contains(t, screen.String(), "WINNING BOARD!!")
}

func TestQuittingIsNotAnInterruption(t *testing.T) {
	for _, keys := range []string{"", "Qu", ctrlD + "u"} {
		g := newGame(easy, format.Blank)
		interrupted, err := g.PlayKeys(t.Context(), strings.NewReader(keys), io.Discard)
		require.NoError(t, err)
		assert.False(t, interrupted)
		assert.Empty(t, g.history)
	}
}
