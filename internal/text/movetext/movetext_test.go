package movetext_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/movetext"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "",
		"UULDR":                     "UULDR",
		"u2 l d r":                  "UULDR",
		"R2U2LD":                    "RRUULD",
		"l010":                      "LLLLLLLLLL",
		"up, left":                  "UL",
		"upleft":                    "UL",
		"DOWN2;Right":               "DDR",
		`["up", "down"]`:            "UD",
		"('U', 'U', 'L', 'D', 'R')": "UULDR",
		"UL  # 2 moves\nd":          "ULD",
		"r # left":                  "R",
		"\ufeffu\r\n":               "U",
		"↑↑←↓→":                     "UULDR",
		"⬆️2 ⬅️ ⬇️ ➡️":              "UULDR",
	} {
		moves, err := movetext.Parse[grid.Dir](text)
		require.NoError(t, err, text)
		assert.Equal(t, want, movetext.Format(moves), text)
	}
}

func TestParseErrors(t *testing.T) {
	for _, test := range []struct {
		text         string
		line, column int
		cause        string
	}{
		{"ul\n dx", 2, 3, `"x" is not a move`},
		{"u 2", 1, 3, `"2" is not a move`},
		{"↑↑é, u", 1, 3, `"é" is not a move`},
		{"\xff", 1, 1, "save the file as UTF-8"},
		{"[6, 8]", 1, 2, "without a board"},
		{"lu0", 1, 2, `"u0" has a count of 0`},
		{"R255 u256", 1, 6, `"u256" has a count above 255`},
		{"u99999999999999999999999", 1, 1, `"u9999999999999999999" has a count above 255`},
		{strings.Repeat("u250\n", 512_000) + "d", 512_001, 1, `"d" takes the list beyond 128000000`},
	} {
		moves, err := movetext.Parse[grid.Dir](test.text)
		var syntaxErr *syntax.Error
		require.ErrorAs(t, err, &syntaxErr, test.text)
		assert.Nil(t, moves)
		assert.Equal(t, [2]int{test.line, test.column}, [2]int{syntaxErr.Line, syntaxErr.Column}, test.text)
		assert.ErrorContains(t, err, test.cause)
	}
}

func TestFormat(t *testing.T) {
	assert.Equal(t, "ULRD", movetext.Format([]grid.Dir{grid.Up, grid.Left, grid.Right, grid.Down}))
	assert.Equal(t, "???", movetext.Format([]grid.Dir{0, grid.Down + 1, 255}))
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"UULDR", "u2 l d r", "up, left # back", "u0", "d99999999999999999999", "\xff", "rİght", "**Answer:** up → left.\ncost: 2", "2\n1. Move up\n2) `L`", "Step 1: 6 → 8"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		read(t, text)
		moves, err := movetext.Parse[grid.Dir](text)
		if err != nil {
			var syntaxErr *syntax.Error
			require.ErrorAs(t, err, &syntaxErr)
			require.Positive(t, min(syntaxErr.Line, syntaxErr.Column))
		} else if len(moves) < 1000 {
			again, err := movetext.Parse[grid.Dir](movetext.Format(moves))
			require.NoError(t, err)
			require.Equal(t, moves, again)
		}
	})
}
