package puzzletest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

// DataFile returns a file of published boards, or skips the test if there is no folder of them.
func DataFile(tb testing.TB, name string) string {
	tb.Helper()
	dir := os.Getenv("NPUZZLE_DATA")
	if dir == "" {
		tb.Skip("NPUZZLE_DATA does not name a folder of published boards")
	}
	text, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(tb, err)
	return string(text)
}

// A KnownBoard is a line of a published file: a board, its length, and perhaps a count of nodes.
type KnownBoard struct {
	*npuzzle.Board
	Length int
	Nodes  int64
}

// KnownBoards reads a file of published boards, as DataFile does.
func KnownBoards(tb testing.TB, name string) (boards []KnownBoard) {
	tb.Helper()
	for line := range strings.Lines(DataFile(tb, name)) {
		if text, note, _ := strings.Cut(line, "#"); text != "" {
			known := KnownBoard{Board: npuzzle.MustParse(text)}
			_, err := fmt.Sscan(note+" 0", &known.Length, &known.Nodes)
			require.NoError(tb, err)
			boards = append(boards, known)
		}
	}
	return boards
}
