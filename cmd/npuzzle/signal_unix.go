//go:build unix

package main

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// stopSignals returns the signals with which a user, a terminal or a scheduler asks a process to stop.
func stopSignals() []os.Signal { return []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} }

// ignoreClosedPipes makes a write to a closed pipe return an error instead of killing the process.
func ignoreClosedPipes() { signal.Ignore(syscall.SIGPIPE) }

// raise kills the process with a signal. It returns if the parent set that signal to be ignored, or if
// this is the first process of a container, which cannot be killed in this way.
func raise(s syscall.Signal) {
	pid := os.Getpid()
	if pid == 1 {
		return
	}
	signal.Reset(s)
	if syscall.Kill(pid, s) == nil {
		// The signal may be delivered to another thread, so give it time to arrive.
		time.Sleep(100 * time.Millisecond)
	}
}
