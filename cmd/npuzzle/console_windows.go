package main

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// enableEscapes makes the Windows console interpret ANSI escape sequences on standard output and
// standard error. It has no effect on a console that is too old to support them.
func enableEscapes() {
	for _, f := range []*os.File{os.Stdout, os.Stderr} {
		var mode uint32
		if console := windows.Handle(f.Fd()); windows.GetConsoleMode(console, &mode) == nil {
			_ = windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
		}
	}
}

// isClosedPipe reports whether err came from writing to a pipe that its reader has closed.
func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA) ||
		errors.Is(err, syscall.EPIPE)
}
