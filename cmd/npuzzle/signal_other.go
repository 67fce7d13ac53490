//go:build !unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// stopSignals returns the signals that ask a process to stop. On Windows, SIGTERM means that the
// console is closing, the user is logging off, or the system is shutting down.
func stopSignals() []os.Signal {
	if runtime.GOARCH == "wasm" { // WebAssembly has no signals, and signal.Ignored panics there.
		return nil
	}
	return []os.Signal{syscall.SIGINT, syscall.SIGTERM}
}

// ignoreClosedPipes does nothing, because only on Unix does a closed pipe kill the process.
func ignoreClosedPipes() {}

// raise does nothing, because only on Unix can a parent tell that a signal killed a command.
func raise(syscall.Signal) {}
