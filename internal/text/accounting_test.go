package text_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// A template writes some puzzles in one format. In it, <name> is a name that may be mistyped, S and G
// after a "%" are a start and its goal in the one-line form, and s and g are the same as lists. With
// "%#" they are grids. R and C are the number of rows and columns.
type template struct{ head, each, separator, tail string }

var templates = []template{
	{each: "%S -> %G\n"},
	{each: "<Start>: %S\n<Goal>: %G\n"},
	{each: "<From>:\n%#s<To>:\n%#g", separator: "\n"},
	{each: "%Rx%C\n<initial> = [%s]\n<desired> = [%g]\n"},
	{head: "<id>,<board>,<goal>\n", each: "7,%S,%G\n"},
	{head: "<target>;<rows>;<cols>;<state>\n", each: "%g;%R;%C;%s\n"},
	{each: `{"<board>": [%s], "<width>": %C, "<height>": %R, "<goal_list>": [%g]}` + "\n"},
	{each: `{"<start>": {"<tiles>": "%S"}, "<goal>": {"<tiles>": "%G"}}` + "\n"},
	{head: "[\n", each: "{\n\"<board>\": \"%S\",\n\"<goal>\": \"%G\"\n}", separator: ",\n", tail: "\n]\n"},
	{head: "{\n\"<puzzles>\": [\n", each: `{"<board>": "%S"}`, separator: ",\n", tail: "\n],\n\"<goal>\": \"%G\"\n}\n"},
	{head: "{\"<goal>\": \"%G\",\n\"<boards>\": [\n", each: `"%S"`, separator: ",\n", tail: "\n]}\n"},
	{head: "Goal: %G\n", each: "%#s", separator: "\n"}, // Under any other label, this goal is one more puzzle.
}

// write returns the text for some starts that share a goal.
func (t template) write(starts []*npuzzle.Board, goal *npuzzle.Board) string {
	fill := func(text string, start *npuzzle.Board) string {
		list := strings.NewReplacer(" ", ",", "/", ",").Replace
		rows, cols := goal.Size()
		return strings.NewReplacer("%S", start.Line(), "%G", goal.Line(), "%s", list(start.Line()), "%g", list(goal.Line()),
			"%#s", gridOf(start.Line()), "%#g", gridOf(goal.Line()), "%R", fmt.Sprint(rows), "%C", fmt.Sprint(cols)).Replace(text)
	}
	var parts []string
	for _, start := range starts {
		parts = append(parts, fill(t.each, start))
	}
	return fill(t.head, goal) + strings.Join(parts, t.separator) + fill(t.tail, goal)
}

// randomIndex returns the index of a random byte of text that is one of chars, or -1.
func randomIndex(r *rand.Rand, text, chars string) int {
	for _, i := range r.Perm(len(text)) {
		if strings.IndexByte(chars, text[i]) >= 0 {
			return i
		}
	}
	return -1
}

// damage makes one change to text. It reports whether all that was written is still there.
func damage(r *rand.Rand, text string) (_ string, isWhole bool) {
	lines := strings.SplitAfter(text, "\n")
	switch name := randomIndex(r, text, "<"); r.IntN(4) {
	case 0:
		if name >= 0 {
			renamed := []string{"objective", "gaol", "data", "x" + text[name+2:name+strings.IndexByte(text[name:], '>')]}
			text = text[:name] + renamed[r.IntN(len(renamed))] + text[name+strings.IndexByte(text[name:], '>'):]
		}
	case 1:
		i := randomIndex(r, regexp.MustCompile(`\dx\d`).ReplaceAllString(text, "   "), "0123456789") // a cell, not a size
		text = text[:i] + []string{"", "l", "99", "oops", "4.5", text[i:i+1] + " 3 3"}[r.IntN(6)] + text[i+1:]
	case 2:
		extra := []string{"\n", "Week 3\n", "# note\n", "Red: 4,8\n", "Moves: 12\n", "a, b\n", "{\n", "]\n"}
		text = strings.Join(slices.Insert(lines, r.IntN(len(lines)), extra[r.IntN(len(extra))]), "")
	default:
		i := r.IntN(len(lines) - 1)
		return strings.Join(slices.Delete(lines, i, i+1), ""), false
	}
	return text, true
}

// After one change to a valid input, either there is an error, or each puzzle is read as it was. If a line
// was removed, each board or goal that is still written must at least be in the result.
func TestNothingThatIsWrittenIsLostInSilence(t *testing.T) {
	r, rounds := puzzletest.Seeded(26), 6000
	if puzzletest.Long {
		rounds *= 4
	}
	unmark := strings.NewReplacer("<", "", "->", "->", ">", "").Replace
	for range rounds {
		size := [][2]int{{3, 3}, {4, 4}, {2, 8}, {2, 3}}[r.IntN(4)]
		goal := puzzletest.Shuffled(r, size[0], size[1], nil)
		var starts []*npuzzle.Board
		var want []string
		for len(starts) < 3 {
			if b := puzzletest.Shuffled(r, size[0], size[1], nil); !b.Equal(goal) {
				starts, want = append(starts, b), append(want, npuzzle.MustParse(b.Line()+" -> "+goal.Line()).Line())
			}
		}
		valid := templates[r.IntN(len(templates))].write(starts, goal)
		if read := readText(t, unmark(valid)); !slices.Equal(read, want) {
			t.Fatalf("%q gave %q", valid, read)
		}
		text, isWhole := damage(r, valid)
		text = unmark(text)
		read := readText(t, text)
		isLost := func(b *npuzzle.Board) bool {
			isRead := func(line string) bool {
				got := npuzzle.MustParse(line)
				return slices.Equal(slices.Concat(got.Rows()...), slices.Concat(b.Rows()...)) ||
					slices.Equal(slices.Concat(got.Goal().Rows()...), slices.Concat(b.Rows()...))
			}
			isWritten := func(form string) bool {
				return strings.Contains(text, template{each: form}.write([]*npuzzle.Board{b}, b))
			}
			return slices.ContainsFunc([]string{"%S", "[%s]", "%s;", ";%s", "\n%#s"}, isWritten) && !slices.ContainsFunc(read, isRead)
		}
		hasError := slices.ContainsFunc(read, func(s string) bool { return s[0] == '!' })
		if !hasError && !slices.Equal(read, want) && (isWhole || isLost(goal) || slices.ContainsFunc(starts, isLost)) {
			t.Errorf("%q gave %q", text, read)
		}
	}
}
