package input

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOpen(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("file", []byte("in a file"), 0o600))
	for arg, want := range map[string][2]string{
		"-":       {"standard input", "piped"},
		"file":    {"file", "in a file"},
		"1 2/0 3": {`"1 2/0 3"`, "1 2/0 3"},
	} {
		source, err := Open(strings.NewReader("piped"), arg)
		require.NoError(t, err)
		text, err := io.ReadAll(source)
		require.NoError(t, errors.Join(err, source.Close()))
		assert.Equal(t, want, [2]string{source.Name, string(text)})
	}
}
