//go:build !unix

package terminal

import (
	"os"
	"syscall"
)

// StopSignals returns the signals that ask a process to stop. On Windows, SIGTERM means that the
// console is closing, the user is logging off, or the system is shutting down.
func StopSignals() []os.Signal { return []os.Signal{syscall.SIGINT, syscall.SIGTERM} }

// IgnoreClosedPipes does nothing, because only on Unix does a closed pipe kill the process.
func IgnoreClosedPipes() {}

// Raise does nothing, because only on Unix can a parent tell that a signal killed a command.
func Raise(syscall.Signal) {}
