package main

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachLineOfJSONGetsOneReplyAtOnce(t *testing.T) {
	stdin, requests := io.Pipe()
	replies, stdout := io.Pipe()
	done := make(chan status)
	go func() {
		a := &app{stdin: stdin, stdout: stdout, stderr: io.Discard}
		done <- a.run(t.Context(), []string{"solve", "--json", "--cache", "off"})
		_ = stdout.Close()
	}()
	lines := bufio.NewScanner(replies)
	for _, c := range [][2]string{
		{`{"id": 1, "board": "1 2`, `"id":1}`},
		{`{"id": "a", "start": [1,2,0,3]}`, `"id":"a"}`},
		{`{"id": 12345678901234567890, "board": "nonsense"}`, `"id":12345678901234567890}`},
		{`{"id": [3, "x"]}`, `"id":[3,"x"]}`},
		{`{"id": 4, "board": [1,2,0,3]`, `"id":4}`},
		{`{"id": 5, "board": oops}`, `"id":5}`},
		{`{"id": 6, "board": "` + unsolvable + `"}`, `"id":6}`},
		{`{"id": 7, "puzzle": {"start": "1 2/0 3"}}`, `"id":7}`},
		{`{}`, `"error"`}, {`[]`, `"error"`}, {`null`, `"error"`}, {`"nonsense"`, `"error"`},
		{`[1,2,0,3]`, `"moves":"R"`}, {`"1203"`, `"moves":"R"`},
	} {
		_, err := io.WriteString(requests, c[0]+"\n")
		require.NoError(t, err)
		require.True(t, lines.Scan(), c[0])
		assert.Contains(t, lines.Text(), c[1], c[0])
	}
	require.NoError(t, requests.Close())
	assert.Equal(t, statusBadInput, <-done)
	assert.False(t, lines.Scan())
}

func TestIDsAreCopied(t *testing.T) {
	const table = "id,board,answer\n007,1 2/0 3,R\n=cmd,oops,R\nshort\n"
	for _, command := range []string{"solve", "check"} {
		assert.Regexp(t, `(?s)"id":"007".*"id":"=cmd".*"id":"short"`, run(t, table, command, "--json", "-").out)
		assert.Regexp(t, `(?s),id\b.*,007\b.*,'=cmd\b.*,short\b`, run(t, table, command, "--csv", "-").out)
	}
}

func TestFirstMoves(t *testing.T) {
	const tied = "0 8 7/6 3 2/5 4 1"
	for args, want := range map[string]string{
		spiral: `"U"`, tied: `"RD"`, "1 2/3 0": `""`, tied + ";--notation;tile": `"LU"`, tied + ";--notation;number": `"8 6"`,
		"1 2 3/4 5 6/0 7 8;--metric;multi": `"R"`,
	} {
		r := run(t, "", append([]string{"solve", "--json", "--first-moves"}, strings.Split(args, ";")...)...)
		assert.Contains(t, r.out, `"first_moves":`+want, args)
	}
	assert.Equal(t, "UULDR  # 5 moves; optimal first moves: U\n", run(t, "", "solve", "--first-moves", spiral).out)
	assert.Regexp(t, ",first_moves,cost\n.*,U,\n", run(t, "", "solve", "--first-moves", "--csv", spiral).out)
}
