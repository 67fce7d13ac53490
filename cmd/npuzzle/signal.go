package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// This file handles the signals that ask the command to stop. Such a signal cancels the command's
// context. The command prints what it has finished, and the process ends with the signal's status.

// How long the command has after a signal to print its partial results.
const (
	interruptTimeout = 300 * time.Millisecond // for Ctrl-C: short enough that the user does not notice
	terminateTimeout = 2 * time.Second        // for the others: well within a scheduler's grace period
	restoreTimeout   = 100 * time.Millisecond // extra, for a terminal in raw mode
)

// statusSignalBase plus the number of a signal is the status that a shell reports for that signal.
const statusSignalBase status = 128

// A signalError is the cause of a context that was cancelled by a signal.
type signalError struct{ signal syscall.Signal }

func (e signalError) Error() string { return e.signal.String() }

// cancelledStatus returns the exit status for a run whose context was cancelled.
func cancelledStatus(ctx context.Context) status {
	var cause signalError
	if errors.As(context.Cause(ctx), &cause) {
		return statusSignalBase + status(cause.signal)
	}
	return statusInterrupted
}

// handleSignals returns a context that the first stop signal cancels. If the command has not ended soon
// after that, for example because its output is blocked, the process exits anyway. Further signals
// change nothing, because timeout(1) and schedulers may send the same one twice.
func (a *app) handleSignals() context.Context {
	received := make(chan os.Signal, 1)
	for _, s := range stopSignals() {
		// Notify would override the parent's choice to ignore a signal, as nohup does with SIGHUP.
		if !signal.Ignored(s) {
			signal.Notify(received, s)
		}
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	go func() {
		s := (<-received).(syscall.Signal)
		// The signal may also have killed the reader of standard error. A message written there must
		// not end the process before the results reach standard output.
		ignoreClosedPipes()
		cancel(signalError{s})
		if s == syscall.SIGINT {
			time.Sleep(interruptTimeout)
		} else {
			time.Sleep(terminateTimeout)
		}
		if restore := a.restoreTerminal.Load(); restore != nil {
			go (*restore)() // it writes to the terminal, which may be what is blocked
			time.Sleep(restoreTimeout)
		}
		exit(cancelledStatus(ctx))
	}()
	return ctx
}

// exit ends the process. If s is the status of a signal, it does so by raising that signal, so that the
// parent can tell it from a failure. A shell abandons a loop only if the command was killed by SIGINT.
func exit(s status) {
	if s > statusSignalBase {
		raise(syscall.Signal(s - statusSignalBase))
	}
	os.Exit(int(s))
}
