package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	spiral     = "2 8 3/1 6 4/7 0 5 -> spiral"
	easy       = "4 1 3/7 2 6/0 5 8"
	hardest    = "8 6 7/2 5 4/3 0 1"
	unsolvable = "1 2 3/4 6 5/7 8 0"
	tooHard    = "0 24 23 22 21/20 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 2 1"
)

const runAsCommand = "NPUZZLE_TEST_RUN_AS_COMMAND"

// TestMain points the default cache at a temporary directory, to protect the user's real one. If
// runAsCommand is in the environment, the test binary is the command instead.
func TestMain(m *testing.M) {
	if os.Getenv(runAsCommand) != "" {
		main()
	}
	home, err := os.MkdirTemp("", "npuzzle-test-")
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		err = errors.Join(err, os.Setenv(name, home))
	}
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(home) }()
	m.Run()
}

// A result is the output and exit status of one run of the command.
type result struct {
	out, err string
	status   status
}

// run runs the command in this process.
func run(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	var out, err bytes.Buffer
	a := &app{stdin: strings.NewReader(stdin), stdout: &out, stderr: &err}
	s := a.run(t.Context(), args)
	return result{out.String(), err.String(), s}
}

// An anyRecord can hold any of the JSON objects that the command prints.
type anyRecord struct {
	Board, Moves, Error, Algorithm, Heuristic string
	Length, Expanded                          int
	LowerBound                                int `json:"lower_bound"`
	Optimal                                   bool
}

// records decodes the output of --json.
func (r result) records(t *testing.T) (records []anyRecord) {
	t.Helper()
	for line := range strings.Lines(r.out) {
		var decoded anyRecord
		require.NoError(t, json.Unmarshal([]byte(line), &decoded))
		records = append(records, decoded)
	}
	return records
}

func tempFile(t *testing.T, text string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "boards.txt")
	require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	return name
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(text)
}

func dataFile(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("NPUZZLE_DATA")
	if dir == "" {
		t.Skip("NPUZZLE_DATA does not name a folder of published boards")
	}
	text, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return string(text)
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestInterruptPrintsFinishedResults(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	in, feed := io.Pipe() // never closed, like a terminal
	go func() { _, _ = io.WriteString(feed, easy+"\n"+tooHard+"\n") }()
	var out, err bytes.Buffer
	a := &app{stdin: in, stderr: &err, stdout: writerFunc(func(p []byte) (int, error) {
		interrupt()
		return out.Write(p)
	})}
	assert.Equal(t, statusInterrupted, a.run(ctx, []string{"solve", "--optimal", "--cache", "off"}))
	assert.Equal(t, "UURDDR  # 6 moves\n", out.String())
	assert.Regexp(t, `^$|: interrupted; it needs at least \d+ moves\n$`, err.String(), "if the second board was started")
}

func TestClosedPipeIsNotAnErrorButFullDiskIs(t *testing.T) {
	for cause, want := range map[error]status{syscall.EPIPE: statusOK, syscall.ENOSPC: statusBadInput} {
		var err bytes.Buffer
		a := &app{stdin: strings.NewReader(strings.Repeat(easy+"\n", 1000)), stderr: &err, stdout: writerFunc(func([]byte) (int, error) { return 0, cause })}
		assert.Equal(t, want, a.run(t.Context(), []string{"solve", "--cache", "off"}))
		assert.Equal(t, want == statusOK, err.Len() == 0)
	}
}
