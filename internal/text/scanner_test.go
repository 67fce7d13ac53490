package text_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
	"github.com/npuzzle/npuzzle/internal/puzzletest/texttest"
)

const (
	eight    = texttest.Eight
	centred  = texttest.Centred
	five     = texttest.Five
	fifteen  = texttest.Fifteen
	toSpiral = texttest.ToSpiral
)

var (
	readAll, readText = texttest.ReadAll, texttest.ReadText
	gridOf, flatOf    = texttest.GridOf, texttest.FlatOf
	readings          = texttest.Readings
)

func inUTF16(text string, bigEndian bool) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if encoded = append(encoded, byte(unit), byte(unit>>8)); bigEndian {
			slices.Reverse(encoded[len(encoded)-2:])
		}
	}
	return string(encoded)
}

// resavings change how a text is saved, but not what it says.
var resavings = map[string]func(string) string{
	"CRLF":       func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":         func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"UTF-8 BOM":  func(s string) string { return "\ufeff" + s },
	"UTF-16LE":   func(s string) string { return inUTF16("\ufeff"+s, false) },
	"UTF-16BE":   func(s string) string { return inUTF16("\ufeff"+s, true) },
	"Latin-1":    func(s string) string { return "Caf\xe9\n\xc9t\xe9 \xe0\n" + s },
	"title":      func(s string) string { return "Week 3 homework\n===\n\n" + s + "\n\nThe end\n" },
	"empty rows": func(s string) string { return "\n\n" + strings.ReplaceAll(s, "\n", "\n\n") + "\n\n" },
	"one gap":    func(s string) string { return strings.Replace(s, "\n", "\n \n", 1) },
	"indent":     func(s string) string { return "   " + strings.ReplaceAll(s, "\n", "  \n   ") },
}

func TestReadingsSavedOtherWays(t *testing.T) {
	for name, resave := range resavings {
		for _, c := range readings {
			assert.Equal(t, c[1], strings.Join(readText(t, resave(c[0])), ";"), "%s: %q", name, c[0])
		}
	}
}

func TestPublishedSamples(t *testing.T) {
	for _, row := range strings.Split(strings.TrimSpace(puzzletest.DataFile(t, "formats/expected.tsv")), "\n")[1:] {
		fields := strings.Split(row, "\t")
		text := puzzletest.DataFile(t, "formats/"+fields[0])
		texts := []string{text}
		for _, resave := range resavings {
			if len(fields) == 3 && fields[0] != "powershell.txt" {
				texts = append(texts, resave(text))
			}
		}
		for _, text := range texts {
			r := npuzzle.NewReader(strings.NewReader(text))
			if goal, ok := strings.CutPrefix(fields[1], "--goal "); ok {
				r.Goal = npuzzle.Layout(goal)
			}
			_, _ = fmt.Sscanf(fields[1], "--size %dx%d", &r.Rows, &r.Cols) // most have no size
			read := readAll(t, r)
			boards := slices.DeleteFunc(slices.Clone(read), func(s string) bool { return s[0] == '!' })
			assert.Equal(t, fields[2], strings.Join(boards, ";"), "%s: %q", fields[0], text)
			assert.Equal(t, len(fields) > 3, len(boards) < len(read) || len(read) == 0, fields[0])
		}
	}
}

func TestAReadErrorIsFinalAndLosesNoBoard(t *testing.T) {
	broken := errors.New("broken")
	r := npuzzle.NewReader(io.MultiReader(strings.NewReader(eight+"\n1 2 3\n4 5 0\n"), iotest.ErrReader(broken)))
	b, err := r.Read()
	require.NoError(t, err)
	assert.Equal(t, eight, b.Line())
	for range 2 {
		_, err = r.Read()
		require.ErrorIs(t, err, broken)
	}
}

func TestWhatAPipeGetsAtOnce(t *testing.T) {
	for _, c := range []struct {
		text, want string
		rows, cols int
	}{
		{eight + "\n", eight, 0, 0},
		{eight + "\r\n", eight, 0, 0},
		{toSpiral + "\n", toSpiral, 0, 0},
		{`{"board": "` + eight + `"}` + "\n", eight, 0, 0},
		{`[{"board": "` + eight + `"},` + "\n", eight, 0, 0},
		{"id,board\n1,\"" + eight + "\"\n", eight, 0, 0},
		{"[[4,1,2],[5,0,3]]\n", five, 0, 0},
		{"(4,1,3,7,2,6,0,5,8)\n", eight, 0, 0},
		{flatOf(five), five, 2, 3},
		{"413726058\n", eight, 3, 3},
		{flatOf(eight) + flatOf(centred), eight, 0, 0},
		{gridOf(eight) + "\n\n", eight, 0, 0},
		{gridOf(eight) + "1 2 3\n", eight, 0, 0},
	} {
		in, out := io.Pipe()
		go func() { _, _ = io.WriteString(out, c.text) }()
		timer := time.AfterFunc(puzzletest.Timeout, func() { out.CloseWithError(errors.New("it waited for more")) })
		r := npuzzle.NewReader(in)
		r.Rows, r.Cols = c.rows, c.cols
		b, err := r.Read()
		timer.Stop()
		require.NoError(t, err, c.text)
		assert.Equal(t, c.want, b.Line())
	}
}

// A loop is a stream that repeats some text for ever.
type loop struct {
	text string
	at   int
}

func (l *loop) Read(p []byte) (int, error) {
	for i := range p {
		p[i], l.at = l.text[l.at], (l.at+1)%len(l.text)
	}
	return len(p), nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	wide := strings.Repeat(" ", 20_000)
	for text, want := range map[string]string{
		`{"a":[`: "64 MiB", "[[1,": "64 MiB", "1 ": "4 MiB", "\x00": "4 MiB", "[1,\n": "never closed", "7a 7b\n": "at most 256 rows", "7a" + wide + "7b\n": "4 MiB",
	} {
		_, err := npuzzle.NewReader(&loop{text: text}).Read()
		require.ErrorContains(t, err, want)
	}
	_, err := npuzzle.NewReader(io.MultiReader(strings.NewReader("["), &loop{text: "1,\n"})).Read()
	require.ErrorContains(t, err, "more cells")

	_, err = npuzzle.NewReader(io.MultiReader(strings.NewReader("["), &loop{text: "1, #" + wide + "\n"})).Read()
	require.ErrorContains(t, err, "4 MiB")
	assert.Len(t, readText(t, strings.Repeat("[[1,2],[é,0]]", 20_000)), 20_000)

	read := readText(t, strings.Repeat("1 ", 3<<20)+"\n"+strings.Repeat("1 ", 1<<20)+"\n"+eight)
	require.Len(t, read, 3)
	assert.Contains(t, read[1], "line 2")
	assert.Equal(t, eight, read[2])
}

func TestMemoryStaysFlat(t *testing.T) {
	for _, text := range []string{eight + "\n", flatOf(eight), gridOf(eight), "[[4,1,2],[5,0,3]],\n", `{"board":[1,2,3,0]},`, "id,board\n1,1230\n"} {
		r, before := npuzzle.NewReader(&loop{text: text}), puzzletest.HeapInUse()
		for range 10_000 {
			if _, err := r.Read(); err != nil {
				t.Fatal(err)
			}
		}
		assert.Less(t, puzzletest.HeapInUse()-before, int64(200_000), text)
		runtime.KeepAlive(r)
	}
}

// samples returns the tests' own texts, and the published ones if they are available.
func samples(tb testing.TB) []string {
	tb.Helper()
	texts := []string{
		"id,board,goal\n1," + eight + ",\n2,\"" + gridOf(centred) + "\",first\n",
		"[{\"board\": \"" + eight + "\"},\n {\"start\": [[4,1,2],[5,0,3]], \"n\": NaN}, {\"board\" 1}]\n",
	}
	for _, c := range readings {
		texts = append(texts, c[0])
	}
	if dir := os.Getenv("NPUZZLE_DATA"); dir != "" {
		paths, err := filepath.Glob(filepath.Join(dir, "*", "*.*"))
		require.NoError(tb, err)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			require.NoError(tb, err)
			texts = append(texts, string(text))
		}
	}
	return texts
}

// requireSameInChunks reads text in reads that end at the given offsets, and compares the result with that
// of one read. The only difference allowed is a board without its goal, followed by an error that says so.
func requireSameInChunks(t *testing.T, text string, whole []string, ends ...int) {
	t.Helper()
	var chunks []io.Reader
	start := 0
	for _, end := range append(ends, len(text)) {
		chunks, start = append(chunks, strings.NewReader(text[start:end])), end
	}
	var merged []string
	for _, read := range readAll(t, npuzzle.NewReader(io.MultiReader(chunks...))) {
		last := len(merged) - 1
		if !strings.Contains(read, "had been read without it") {
			merged = append(merged, read)
		} else if tiles, _, _ := strings.Cut(merged[last], " -> "); whole[last][0] == '!' ||
			strings.Contains(merged[last], "has no goal, but") || strings.HasPrefix(whole[last], tiles) {
			merged[last] = whole[last]
		}
	}
	require.Equal(t, whole, merged, "%q in reads that end at %v", text, ends)
}

func TestBoardsAndGoalsDoNotDependOnTheChunks(t *testing.T) {
	texts, r := samples(t), puzzletest.Seeded(3)
	for _, text := range texts {
		// Another sample, as a goal or as more boards, puts every form before and after a goal.
		other := texts[r.IntN(len(readings))]
		for i, text := range []string{text, text + "\nGoal:\n" + other + "\n" + eight, text + "\n\n\n" + other} {
			whole := readText(t, text)
			var everyByte, lineEnds []int
			for end := 1; end < len(text); end++ {
				if everyByte = append(everyByte, end); text[end-1] == '\n' {
					lineEnds = append(lineEnds, end)
				}
			}
			requireSameInChunks(t, text, whole, everyByte...)
			requireSameInChunks(t, text, whole, lineEnds...)
			if puzzletest.Long && i == 0 && len(text) < 500 {
				lineEnds = everyByte
			}
			for _, end := range lineEnds {
				requireSameInChunks(t, text, whole, end)
			}
		}
	}
}

func TestALateGoalIsAnError(t *testing.T) {
	in := io.MultiReader(strings.NewReader(eight+"\n"), strings.NewReader("Goal: first\n"+centred+"\n"))
	read := readAll(t, npuzzle.NewReader(in))
	require.Len(t, read, 3)
	assert.Contains(t, read[1], "line 2, column 1: invalid board: this goal came after the board on line 1")
	assert.Equal(t, []string{eight, centred}, []string{read[0], read[2]})
}

// Any text gives only valid boards and errors with positions, and the same ones however it arrives.
func FuzzScanner(f *testing.F) {
	for i, text := range samples(f) {
		f.Add(text, uint(i))
	}
	f.Fuzz(func(t *testing.T, text string, cut uint) {
		whole := readText(t, text)
		for _, line := range whole {
			if line[0] != '!' {
				require.Equal(t, line, npuzzle.MustParse(line).Line())
			}
		}
		requireSameInChunks(t, text, whole, int(cut%uint(len(text)+1)))
	})
}

// BenchmarkRead reads batches of two sizes in each format. The time for a board should be the same in both.
func BenchmarkRead(b *testing.B) {
	const list = "[5,1,2,4,9,6,3,8,0,10,7,11,13,14,15,12]"
	for _, format := range []struct{ name, head, board, tail string }{
		{"one-line", "", fifteen + "\n", ""},
		{"grid", "", gridOf(fifteen) + "\n", ""},
		{"csv", "id,board,depth\n", "7,\"" + list + "\",12\n", ""},
		{"json-lines", "", `{"id":7,"board":"` + fifteen + `","depth":12}` + "\n", ""},
		{"json-list", "[", `{"id":7,"board":` + list + `},`, "]"},
	} {
		for _, count := range []int{5_000, 50_000} {
			b.Run(fmt.Sprintf("format=%s/boards=%d", format.name, count), func(b *testing.B) {
				text := format.head + strings.Repeat(format.board, count) + format.tail
				for b.Loop() {
					r := npuzzle.NewReader(strings.NewReader(text))
					for range count {
						if _, err := r.Read(); err != nil {
							b.Fatal(err)
						}
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/board")
			})
		}
	}
}
