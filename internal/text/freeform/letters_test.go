package freeform_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLettersWithOneMistakeAreOneError(t *testing.T) {
	for _, layout := range []string{"123456789", "1 2 3 4 5 6 7 8 9", "123/456/789", "123\n456\n789", "1 2 3\n4 5 6\n7 8 9"} {
		const board = "dacgbf.eh"
		for cell := range board {
			for _, wrong := range []string{"a", "h", "z", ".", board[cell:cell+1] + "e"} {
				if wrong == board[cell:cell+1] {
					continue
				}
				bad, good := layout, layout
				for i := range board {
					place, letter := string(rune('1'+i)), board[i:i+1]
					if good = strings.Replace(good, place, letter, 1); i == cell {
						letter = wrong
					}
					bad = strings.Replace(bad, place, letter, 1)
				}
				read := readText(t, good+"\n\n"+bad+"\n\n"+good)
				if assert.Len(t, read, 3, "%q", bad) {
					assert.Equal(t, []string{eight, "!", eight}, []string{read[0], read[1][:1], read[2]}, "%q", bad)
				}
			}
		}
	}
}

func TestTitlesThatResembleLetters(t *testing.T) {
	for _, title := range []string{"Feedback", "Feedback.", "Cabled", "Beach.", "A,B,C,D,E,F,G,H,I", "A B C"} {
		assert.Equal(t, []string{eight}, readText(t, title+"\n"+gridOf(eight)), title)
		assert.Equal(t, []string{eight}, readText(t, title+"\nD A C\nG B F\n_ E H"), title)
	}
}

func TestATitleThatCouldBeARowOfLetters(t *testing.T) {
	assert.Equal(t, []string{"13 8 1 10/7 4 2 9/6 11 12 15/3 14 0 5"}, readText(t, "Next\nmhaj\ngdbi\nfklo\ncn.e"))
}

func TestHeadersAboveLetters(t *testing.T) {
	for _, header := range []string{"1", "2", "5", "3 2"} {
		assert.Equal(t, []string{"2 0/1 4/5 3", "4 5/1 0/2 3"}, readText(t, header+"\nb .\na d\ne c\nd e\na .\nb c"), header)
	}
}
