package freeform_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHashAsTheBlank(t *testing.T) {
	forms := []func(string) string{
		func(line string) string { return line },
		flatOf,
		gridOf,
		strings.NewReplacer(" ", "", "/", "").Replace,
		strings.NewReplacer(" ", "", "/", "\n").Replace,
		strings.NewReplacer(" ", ",", "/", "\n").Replace,
		func(line string) string {
			return "[[" + strings.NewReplacer(" ", ", ", "/", "], [").Replace(line) + "]]"
		},
		func(line string) string { return "Start: " + flatOf(line) },
	}
	for _, tiles := range []string{"12345678", "41372658", "32145786"} {
		for blank := range 9 {
			cells := strings.Split(tiles[:blank]+"#"+tiles[blank:], "")
			line := strings.Join(cells[:3], " ") + "/" + strings.Join(cells[3:6], " ") + "/" + strings.Join(cells[6:], " ")
			for _, form := range forms {
				// At the end of a row, a comment leaves the gap that shows where the blank is.
				if read := strings.Join(readText(t, form(line)), ";"); read != strings.ReplaceAll(line, "#", "0") {
					assert.Regexp(t, `^![^;]*"#" begins a comment[^;]*$`, read, "%q", form(line))
				}
			}
		}
	}
}

func TestCommentsOfNumbersAreStillComments(t *testing.T) {
	for _, text := range []string{
		"# 1 2 3 4 5 6 7 8\n" + flatOf(eight),
		"# 1 2 3\n" + gridOf(eight),
		"# 1 2 3 4 0 6 7 5 8\n" + flatOf(eight),
		"# 1 2 3 4 9 6 7 5 8\n" + flatOf(eight),
		"4 1 3 7 2 6 9 5 8 # 10",
		"4 1 3 # 1\n7 2 6 # 2\n0 5 8 # 3",
		"4 1 3\n7 2 6\n  5 8 # 9",
	} {
		assert.Equal(t, []string{eight}, readText(t, text), "%q", text)
	}
}
