//go:build linux || darwin

package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A process is the command running as a child of the test.
type process struct {
	*exec.Cmd
	out *bufio.Reader // nil if the test has set Stdout
	err bytes.Buffer
}

// newProcess prepares to run the command from a shell that first runs setup.
func newProcess(t *testing.T, setup string, args ...string) *process {
	t.Helper()
	// A child inherits the signals that the test ignores, as under nohup, but not those that it handles.
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGHUP} {
		if signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	self, err := os.Executable()
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	p := &process{Cmd: exec.CommandContext(ctx, "sh", append([]string{"-c", setup + "\n" + `exec "$0" "$@"`, self}, args...)...)}
	p.Env, p.Stderr = append(os.Environ(), runAsCommand+"=1"), &p.err
	return p
}

func (p *process) start(t *testing.T) *process {
	t.Helper()
	if p.Stdout == nil {
		out, err := p.StdoutPipe()
		require.NoError(t, err)
		p.out = bufio.NewReader(out)
	}
	require.NoError(t, p.Start())
	t.Cleanup(func() { _ = p.Wait() }) // the end of the test's context has killed it
	return p
}

// awaitOutput waits until the command has printed something, and so has its signal handlers.
func (p *process) awaitOutput(t *testing.T) *process {
	t.Helper()
	_, err := p.out.Peek(1)
	require.NoError(t, err)
	return p
}

// stop sends the signals and returns the output, with the status that a shell would report.
func (p *process) stop(t *testing.T, signals ...syscall.Signal) result {
	t.Helper()
	for _, s := range signals {
		require.NoError(t, p.Process.Signal(s))
	}
	var out []byte
	if p.out != nil {
		out, _ = io.ReadAll(p.out)
	}
	require.ErrorAs(t, p.Wait(), new(*exec.ExitError))
	s := status(p.ProcessState.ExitCode())
	if wait := p.ProcessState.Sys().(syscall.WaitStatus); wait.Signaled() {
		s = 128 + status(wait.Signal())
	}
	return result{string(out), p.err.String(), s}
}

// startSolving returns a solve command that is searching tooHard, with a result that waits behind it.
func startSolving(t *testing.T, setup string) *process {
	t.Helper()
	p := newProcess(t, setup, "solve", "--optimal", "--json", "--workers", "2", "--cache", "off")
	// The command reads only a little ahead of its searches. So once it has taken more text than the pipe
	// and its buffers hold, it has started tooHard and finished some of the boards that follow.
	in, err := p.StdinPipe()
	require.NoError(t, err)
	p.start(t)
	_, err = io.WriteString(in, tooHard+"\n"+strings.Repeat(easy+strings.Repeat(" ", 4096)+"\n", 100))
	require.NoError(t, err)
	return p
}

func TestSignalsPrintFinishedResults(t *testing.T) {
	for s, want := range map[syscall.Signal]status{syscall.SIGINT: 130, syscall.SIGTERM: 143, syscall.SIGHUP: 129} {
		r := startSolving(t, "").stop(t, s)
		assert.Equal(t, want, r.status)
		records := r.records(t)
		require.Greater(t, len(records), 1, s)
		assert.Equal(t, "interrupted", records[0].Error)
		assert.Positive(t, records[0].LowerBound)
		assert.Equal(t, "UURDDR", records[1].Moves)
	}
}

func TestIgnoredSignalsStayIgnored(t *testing.T) {
	p := newProcess(t, "trap '' INT HUP", "solve", "--optimal", "--cache", "off", "--timeout", "300ms", easy, tooHard)
	r := p.start(t).awaitOutput(t).stop(t, syscall.SIGINT, syscall.SIGHUP)
	assert.Equal(t, statusUnsolved, r.status)
	assert.Contains(t, r.err, "out of time")

	assert.Equal(t, status(143), startSolving(t, "trap '' INT HUP").stop(t, syscall.SIGHUP, syscall.SIGTERM).status)
}

func TestSignalStopsEveryCommand(t *testing.T) {
	hardParts := run(t, tooHard, "proof", "split", "--time", "0s", "--parts", "2", "--cache", "off").out
	_, done := splitAndRun(t)
	for _, c := range []struct {
		args     []string
		out, err string // patterns
	}{
		{[]string{"shuffle", "--size", "2", "--count", "2000000000"}, `^(\d \d/\d \d\n)+$`, `^$`},
		{[]string{"compare", "--time", "1h", "--algorithms", "idastar", tooHard}, `misplaced .* interrupted\n$`, `^$`},
		{[]string{"proof", "run", tempFile(t, hardParts+done[0])}, "^" + done[0] + "$", `line 1: interrupted\n.*best solution so far`},
	} {
		r := newProcess(t, "", append(c.args, "--cache", "off")...).start(t).awaitOutput(t).stop(t, syscall.SIGTERM)
		assert.Equal(t, status(143), r.status, c.args)
		assert.Regexp(t, c.out, r.out)
		assert.Regexp(t, c.err, r.err)
	}
}

func TestSignalEndsACommandWhoseOutputIsBlocked(t *testing.T) {
	p := newProcess(t, "", "shuffle", "--moves", "500000", "--scramble").start(t).awaitOutput(t) // one line, larger than a pipe
	p.out = nil
	assert.Equal(t, statusInterrupted, p.stop(t, syscall.SIGINT).status)
}

func TestJournalIsLockedUntilItsProcessEnds(t *testing.T) {
	file := tempFile(t, "")
	args := []string{"solve", "--optimal", "--journal", file, "--cache", "off", "--workers", "1", tooHard, "--timeout"}
	split := run(t, tooHard, "proof", "split", "--time", "0s", "--parts", "2", "--cache", "off").out
	for _, s := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		// The command adds the missing newline once it holds the lock.
		require.NoError(t, os.WriteFile(file, []byte(strings.TrimSpace(split)), 0o600))
		p := newProcess(t, "", append(args, "1h")...).start(t)
		require.Eventually(t, func() bool { return strings.HasPrefix(readFile(t, file), split) }, time.Minute, time.Millisecond)

		second := run(t, "", append(args, "1ns")...)
		assert.Equal(t, result{err: "npuzzle: --journal: " + file + " is in use by another process\n", status: statusBadInput}, second)

		first := p.stop(t, s)
		assert.Equal(t, 128+status(s), first.status)
		if s == syscall.SIGTERM {
			assert.Contains(t, readFile(t, file), requireBestSoFar(t, tooHard, first.err))
		}
		assert.Equal(t, statusUnsolved, run(t, "", append(args, "1ns")...).status)
		assert.NoFileExists(t, file+".lock")
	}
}
