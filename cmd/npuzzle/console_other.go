//go:build !windows

package main

import (
	"errors"
	"syscall"
)

// enableEscapes does nothing, because only Windows consoles ignore ANSI escape sequences by default.
func enableEscapes() {}

// isClosedPipe reports whether err came from writing to a pipe that its reader has closed.
func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
