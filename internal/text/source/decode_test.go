package source

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestEveryEncodingAndLineEndGivesTheSameText(t *testing.T) {
	want := strings.Repeat("4 1 – “é” ×\n\n", 8000) // more than one buffer
	for name, e := range map[string]encoding.Encoding{
		"UTF-8":                unicode.UTF8,
		"UTF-8 with a mark":    unicode.UTF8BOM,
		"UTF-16LE with a mark": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE with a mark": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r", "\u2028"} {
			encoded, err := e.NewEncoder().String(strings.ReplaceAll(want, "\n", lineEnd))
			require.NoError(t, err)
			for _, src := range []*Source{FromString(encoded), New(iotest.OneByteReader(strings.NewReader(encoded)))} {
				got, err := io.ReadAll(src)
				require.NoError(t, err)
				assert.True(t, want == string(got), "%s with %q", name, lineEnd)
			}
		}
	}
}
