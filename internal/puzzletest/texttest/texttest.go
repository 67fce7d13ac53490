// Package texttest has the sample texts and helpers that the tests of the board parsers share.
package texttest

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

// ReadAll returns the line of each board, and "!" and the message of each error.
func ReadAll(t *testing.T, r *npuzzle.Reader) (read []string) {
	t.Helper()
	for {
		b, err := r.Read()
		var fault *npuzzle.ParseError
		switch {
		case errors.Is(err, io.EOF):
			return read
		case errors.As(err, &fault):
			require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)
			require.Positive(t, min(fault.Line, fault.Column))
			read = append(read, "!"+err.Error())
		default:
			require.NoError(t, err)
			read = append(read, b.Line())
		}
	}
}

// ReadText is ReadAll for a Reader of text.
func ReadText(t *testing.T, text string) []string {
	t.Helper()
	return ReadAll(t, npuzzle.NewReader(strings.NewReader(text)))
}

// Boards in the one-line form.
const (
	Eight    = "4 1 3/7 2 6/0 5 8"
	Centred  = "1 2 3/4 0 6/7 5 8"
	Five     = "4 1 2/5 0 3"
	Fifteen  = "5 1 2 4/9 6 3 8/0 10 7 11/13 14 15 12"
	ToSpiral = "2 8 3/1 6 4/7 0 5 -> spiral"
)

// GridOf writes a board in the one-line form as a grid.
func GridOf(line string) string { return strings.ReplaceAll(line, "/", "\n") + "\n" }

// FlatOf writes a board in the one-line form as a flat list.
func FlatOf(line string) string { return strings.ReplaceAll(line, "/", " ") + "\n" }
