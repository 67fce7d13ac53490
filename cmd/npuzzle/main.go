// Npuzzle plays and solves sliding-tile puzzles.
//
//	npuzzle                                  play the fifteen puzzle
//	npuzzle solve '2 8 3/1 6 4/7 0 5 -> spiral'
//	npuzzle compare '8 6 7/2 5 4/3 0 1'
//
// Run "npuzzle --help" to list the commands, and "npuzzle solve --help" to list
// the flags of one. The manual is docs/command.md.
package main

import (
	"context"
	"io"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A status is an exit status. If several apply, the highest is used, unless a signal stops the command.
type status int

const (
	statusOK          status = 0
	statusUnsolved    status = 1
	statusBadInput    status = 2
	statusInterrupted status = 130
)

// An app holds the streams and the state that all the commands share.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	// limitHeap, if not nil, is called with the solver's memory limit. Tests leave it nil, because
	// it affects the whole process.
	limitHeap func(bytes int64)

	// restoreTerminal is set while the terminal is in raw mode, for use before a forced exit.
	restoreTerminal atomic.Pointer[func()]

	mu              sync.Mutex // guards the fields below, and writes to stderr
	status          status
	progressVisible bool // a progress line is on the screen
}

func main() {
	enableEscapes()
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, limitHeap: limitHeap}
	exit(a.run(a.handleSignals(), os.Args[1:]))
}

// run runs the command that args name, and returns the exit status.
func (a *app) run(ctx context.Context, args []string) status {
	err := a.execute(ctx, args)
	a.clearProgress()
	switch {
	case ctx.Err() != nil:
		return cancelledStatus(ctx)
	case err != nil && !isClosedPipe(err): // a reader such as head may stop early
		a.reportError(statusBadInput, err)
	}
	return a.status
}

// limitHeap sets the garbage collector's soft limit a little above --memory, so that garbage cannot
// take the process far beyond it. It never raises a limit that GOMEMLIMIT has set.
func limitHeap(bytes int64) {
	const overhead = 64 << 20
	current := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(current-overhead, bytes) + overhead) // in this order, the sum cannot overflow
}
