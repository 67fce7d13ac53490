package parttext_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/parttext"
)

// exampleBody is a line without its checksum. Every field has a distinct value.
const exampleBody = "npuzzle-part 1;1 2/0 3;0123456789abcdef;2/4;done;backwards;RD;D;313+ccc f000;1;ULR;5 6 7;"

func withChecksum(body string) string { return body + parttext.Checksum(body) }

// storedLines returns the lines that version 1 of the format wrote.
func storedLines(tb testing.TB) []string {
	tb.Helper()
	files, err := filepath.Glob("../../../testdata/parts-v1/*.txt")
	require.NoError(tb, err)
	require.NotEmpty(tb, files)
	var lines []string
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(tb, err)
		for line := range strings.Lines(string(text)) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

func TestEachFieldHasItsPlace(t *testing.T) {
	want := parttext.Part{
		Board: "1 2/0 3", SplitID: "0123456789abcdef", Number: 2, Count: 4, Done: true,
		Backwards: true, From: []grid.Dir{grid.Right, grid.Down}, To: []grid.Dir{grid.Down},
		Partitions: [][]uint32{{0x313, 0xccc}, {0xf000}},
		LowerBound: 1, Best: []grid.Dir{grid.Up, grid.Left, grid.Right},
		Expanded: 5, Generated: 6, Elapsed: 7 * time.Microsecond,
	}
	line := withChecksum(exampleBody)
	assert.Equal(t, line, parttext.Format(want))
	for _, text := range []string{line, " " + line + "\r\n"} {
		got, err := parttext.Parse(text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestChecksumIsAPrefixOfSHA256(t *testing.T) {
	assert.Equal(t, "ba7816bf8f01cfea", parttext.Checksum("abc"))
}

func TestStoredLinesRoundTrip(t *testing.T) {
	for _, line := range storedLines(t) {
		p, err := parttext.Parse(line)
		require.NoError(t, err)
		assert.Equal(t, line, parttext.Format(p))
	}
}

func TestDamageAtAnyByteIsDetected(t *testing.T) {
	line := storedLines(t)[1]
	for i := range line {
		truncated, deleted, flipped := line[:i], line[:i]+line[i+1:], line[:i]+string(line[i]^1)+line[i+1:]
		for _, damaged := range []string{truncated, deleted, flipped} {
			_, err := parttext.Parse(damaged)
			require.Error(t, err, damaged)
		}
	}
}

func TestOtherTextIsNotCalledDamaged(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"my notes", "not a part of a proof"},
		{"npuzzle-part 2;anything", "version 2"},
		{strings.Repeat(" ", parttext.MaxSize+1), "longer than 64 MiB"},
	} {
		_, err := parttext.Parse(test.text)
		require.ErrorContains(t, err, test.want)
		assert.NotErrorIs(t, err, parttext.ErrDamaged)
	}
}

func TestInvalidFieldsAreRejectedDespiteAValidChecksum(t *testing.T) {
	for _, test := range []struct{ old, replacement, want string }{
		{"part 1", "part x", "checksum"},
		{";done", "", "12 fields"},
		{"abcdef", "abcdeg", "16 hex digits"},
		{"abcdef", "abcde", "16 hex digits"},
		{"2/4", "0/4", "number 0 of 4"},
		{"2/4", "5/4", "number 5 of 4"},
		{"2/4", "2/524289", "number 2 of 524289"},
		{"2/4", "two", "valid numbers"},
		{"2/4", "02/4", "standard form"},
		{"done", "finished", "standard form"},
		{"backwards", "", "standard form"},
		{";RD;", ";R9D;", "U, L, R or D"},
		{";D;", ";down;", "U, L, R or D"},
		{"ULR", "U L R", "U, L, R or D"},
		{"f000", "g000", "standard form"},
		{"f000", "100000000", "standard form"},
		{"5 6 7", "5 6 9223372036854775807", "standard form"},
	} {
		_, err := parttext.Parse(withChecksum(strings.Replace(exampleBody, test.old, test.replacement, 1)))
		require.ErrorIs(t, err, parttext.ErrDamaged, test.replacement)
		assert.ErrorContains(t, err, test.want)
	}
}

// FuzzParse appends a valid checksum to its input, because otherwise no input would get past it.
func FuzzParse(f *testing.F) {
	for _, line := range storedLines(f) {
		f.Add(line[:strings.LastIndex(line, ";")+1])
	}
	f.Fuzz(func(t *testing.T, body string) {
		p, err := parttext.Parse(withChecksum(body))
		if err != nil {
			require.Zero(t, p)
			return
		}
		again, err := parttext.Parse(parttext.Format(p))
		require.NoError(t, err)
		require.Equal(t, p, again)
	})
}
