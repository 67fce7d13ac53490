package draw

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFilesAndBuffersAreNotTerminals(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "file"))
	require.NoError(t, err)
	for _, rw := range []io.ReadWriter{file, new(bytes.Buffer), (*os.File)(nil)} {
		assert.False(t, IsTerminal(rw))
	}
	require.NoError(t, file.Close())
}

func TestRedrawErasesOldText(t *testing.T) {
	var screen strings.Builder
	require.NoError(t, Redraw(&screen, "a\nb"))
	assert.Equal(t, "\x1b[Ha\x1b[K\r\nb\x1b[J", screen.String())
}
