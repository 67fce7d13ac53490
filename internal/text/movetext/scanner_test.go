package movetext_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/movetext"
	"github.com/npuzzle/npuzzle/internal/text/source"
)

// read returns the steps in text, as in "U2L" or "(6)(8D)", or else "error: " and the cause. It requires
// the same result when the text arrives a byte at a time.
func read(t *testing.T, text string) string {
	t.Helper()
	decoded, err := io.ReadAll(source.FromString(text))
	require.NoError(t, err)
	scan := func(in io.Reader) string {
		var steps strings.Builder
		err := movetext.Scan(in, func(step movetext.Step) error {
			letter := strings.Trim(string(movetext.Letter(step.Dir)), "?")
			switch {
			case step.Tile != movetext.NoTile:
				fmt.Fprintf(&steps, "(%d%s)", step.Tile, letter)
			case step.Count > 1:
				fmt.Fprint(&steps, letter, step.Count)
			default:
				steps.WriteString(letter)
			}
			return nil
		})
		if err != nil {
			return "error: " + err.Error()
		}
		return steps.String()
	}
	whole := scan(strings.NewReader(string(decoded)))
	require.Equal(t, whole, scan(iotest.OneByteReader(strings.NewReader(string(decoded)))))
	return whole
}

func assertReads(t *testing.T, stepsOfText map[string]string) {
	t.Helper()
	for text, want := range stepsOfText {
		assert.Equal(t, want, read(t, text), text)
	}
}

func assertRefuses(t *testing.T, cause string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		assert.Regexp(t, "^error: .*"+cause, read(t, text), text)
	}
}

func TestPunctuation(t *testing.T) {
	assertReads(t, map[string]string{
		"up, left.": "UL", "**RR**.": "RR", "`U2`": "U2", "“UL.”": "UL", "U -> L => D": "ULD", "↑ -> ↓": "UD",
		"\x1b[1;32mUp\x1b[0m left": "UL",
		"Up. Left.":                "UL", "6 -> 8.": "(6)(8)", "U # a\rL": "UL", "\xff\xfe\x91\x21L\x00": "UL",
	})
	assertRefuses(t, "is not a move", "RR...", "U.L", "1.5", "6. 8", ".", "->", "U <- L", "6*2", "no idea")
	assertRefuses(t, "has no move after it", "U ->", "U -> -> L")
	assertRefuses(t, "full stop", "RR. Dull.")
	assertRefuses(t, "too many digits", "U"+strings.Repeat("0", 5000)+"1")
}

func TestWhatIsWrittenInEachStyleReadsBack(t *testing.T) {
	spellings := [][]string{{"U", "L", "R", "D"}, {"u", "l", "r", "d"}, {"Up", "Left", "Right", "Down"}}
	styles := []struct{ item, separator string }{
		{"%[2]s", ""}, {"%[2]s", " "}, {"'%[2]s'", ", "}, {"%[2]s", " → "}, {"%[2]s", "➡️"}, {"`%[2]s`", " -> "},
		{"%[2]s", "\r"}, {"- %[2]s", "\n"}, {"* **%[2]s**", "\r\n"}, {"%d. %s", "\n"}, {"%d) %s", " "},
		{"Step %d: %s", "\n"}, {"**Move %d:** %s", "\n"}, {"Move the blank %[2]s", ". "}, {"Action: %[2]s", "\n"},
	}
	frames := []string{"%s", "%s.", "```text\n%s\n```", "**Answer:**\n%s\n", "cost: 6\nPath:\n%s\nsearch: A*", "%s # done"}
	random := rand.New(rand.NewPCG(1, 2))
	for _, style := range styles {
		for _, frame := range frames {
			for _, length := range []int{1, 2, 1 + random.IntN(30), 1500 + random.IntN(1000)} {
				spelling := spellings[random.IntN(len(spellings))]
				moves, items := make([]grid.Dir, length), make([]string, length)
				for i := range moves {
					moves[i] = grid.Up + grid.Dir(random.IntN(4))
					items[i] = fmt.Sprintf(style.item, i+1, spelling[moves[i]-grid.Up])
				}
				text := fmt.Sprintf(frame, strings.Join(items, style.separator))
				require.Equal(t, movetext.Format(moves), read(t, text), "%.200s", text)
			}
		}
	}
}

func TestALongCommentIsSkipped(t *testing.T) {
	assert.Equal(t, "UL", read(t, "U #"+strings.Repeat("down ", 5000)+"\nL"))
}
