package text_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle/internal/text"
	"github.com/npuzzle/npuzzle/internal/text/source"
)

// outcomes returns "b" for each board that a Scanner which refuses a lone pair reads, and "!" for each error.
func outcomes(in io.Reader) (letters string) {
	s := text.NewScanner(source.New(in))
	s.RefusesLonePair = true
	for {
		switch _, err := s.Next(); {
		case errors.Is(err, io.EOF):
			return letters
		case err != nil:
			letters += "!"
		default:
			letters += "b"
		}
	}
}

func TestALonePair(t *testing.T) {
	const first, spiral = "0 1 2/3 4 5/6 7 8", "1 2 3/8 0 4/7 6 5"
	grids := gridOf(eight) + "\n" + gridOf(centred)
	for text, want := range map[string]string{
		grids:                                "!",
		"3\n" + grids:                        "!",
		"# a comment\n" + grids:              "!",
		flatOf(eight) + flatOf(first):        "!",
		"413726058\n123804765\n":             "!",
		gridOf(eight):                        "b",
		"2\n" + grids:                        "bb",
		"Week 3\n" + grids:                   "bb",
		grids + "The end":                    "bb",
		grids + gridOf(eight):                "bbb",
		gridOf(eight) + gridOf(fifteen):      "bb",
		flatOf(eight) + flatOf(centred):      "bb",
		eight + "\n" + spiral:                "bb",
		"id,board\n1,413726058\n2,012345678": "bb",
	} {
		assert.Equal(t, want, outcomes(strings.NewReader(text)), "%q", text)
		assert.Equal(t, want, outcomes(iotest.OneByteReader(strings.NewReader(text))), "%q", text)
	}

	// A writer that waits for each answer gets it, and still learns of the doubt.
	lists := io.MultiReader(strings.NewReader("[4,1,3,7,2,6,0,5,8]\n"), strings.NewReader("[0,1,2,3,4,5,6,7,8]\n"))
	assert.Equal(t, "bb!", outcomes(lists))
}
