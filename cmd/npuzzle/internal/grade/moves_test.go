package grade

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/text/source"
)

// A transcript is a Player that writes down its moves.
type transcript struct{ strings.Builder }

func (p *transcript) Play(directions npuzzle.Moves) { p.WriteString(directions.String()) }

func (p *transcript) PlayTile(m TileMove) {
	fmt.Fprintf(&p.Builder, "(%d", m.Tile)
	if m.Direction != 0 {
		fmt.Fprintf(&p.Builder, " %v", m.Direction)
	}
	p.WriteString(")")
}

func TestReadAcceptsEveryForm(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "",
		"U2 L down # comment":            "UULD",
		"3\nU U L":                       "UUL",
		"0":                              "",
		"6":                              "(6)",
		"6\n8\n2":                        "(6)(8)(2)",
		"[6, 8]":                         "(6)(8)",
		"6D, 8 down, 2:R":                "(6 down)(8 down)(2 right)",
		"\xff\xfeR\x00\n\x00":            "R",
		strings.Repeat("up,right ", 500): strings.Repeat("UR", 500),
		strings.Repeat("12 down ", 500):  strings.Repeat("(12 down)", 500),
	} {
		// The result must not depend on how the input is divided into reads.
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			var p transcript
			require.NoError(t, Read(t.Context(), source.New(r), &p), text)
			assert.Equal(t, want, p.String())
		}
	}
}

func TestReadErrors(t *testing.T) {
	for text, want := range map[string]string{
		"U\nUx": "line 2, column 2",
		"6UU":   `line 1, column 3: illegal move: "U" is one direction too many`,
		"2\nU":  "says 2 moves, but 1 follow",
	} {
		assert.ErrorContains(t, Read(t.Context(), source.FromString(text), new(transcript)), want)
	}
}
