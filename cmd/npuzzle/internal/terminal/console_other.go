//go:build !windows

package terminal

import (
	"errors"
	"syscall"
)

// EnableEscapes does nothing, because only Windows consoles ignore ANSI escape sequences by default.
func EnableEscapes() {}

// IsClosedPipe reports whether err came from writing to a pipe that its reader has closed.
func IsClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
