package freeform_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASizeAboveEveryBoardOfTwoByTwo(t *testing.T) {
	for _, tiles := range []string{"123", "132", "213", "231", "312", "321"} {
		for blank := range 4 {
			c := strings.Split(tiles[:blank]+" "+tiles[blank:], "")
			text := "2\n" + c[0] + " " + c[1] + "\n" + c[2] + " " + c[3] + "\n"
			want := strings.ReplaceAll(c[0], " ", "0") + " " + strings.ReplaceAll(c[1], " ", "0") + "/" +
				strings.ReplaceAll(c[2], " ", "0") + " " + strings.ReplaceAll(c[3], " ", "0")
			assert.Equal(t, []string{want, want}, readText(t, text+text), "%q", text)
		}
	}
}

func TestASizeAboveATitleOrDigits(t *testing.T) {
	for _, text := range []string{"2 3\nStart:\n" + flatOf(five), "2 3\n412503"} {
		assert.Equal(t, []string{five}, readText(t, text), "%q", text)
	}
}
