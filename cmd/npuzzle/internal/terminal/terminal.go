// Package terminal contains the command's terminal handling: detection, raw mode, ANSI escape
// sequences, and the differences between operating systems in signals and closed pipes.
package terminal

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// ANSI escape sequences.
const (
	// ClearLine erases the current line and moves the cursor to its start.
	ClearLine = "\r" + eraseToEndOfLine
	// EnterFullScreen switches to the alternate screen and hides the cursor.
	EnterFullScreen = "\x1b[?1049h\x1b[?25l"
	// LeaveFullScreen undoes EnterFullScreen.
	LeaveFullScreen = "\x1b[?25h\x1b[?1049l"

	cursorHome         = "\x1b[H"
	eraseToEndOfLine   = "\x1b[K"
	eraseToEndOfScreen = "\x1b[J"
)

// IsInput reports whether r reads from a terminal.
func IsInput(r io.Reader) bool {
	f, _ := r.(*os.File)
	return isTerminal(f)
}

// IsOutput reports whether w writes to a terminal.
func IsOutput(w io.Writer) bool {
	f, _ := w.(*os.File)
	return isTerminal(f)
}

func isTerminal(f *os.File) bool { return f != nil && term.IsTerminal(int(f.Fd())) }

// MakeRaw puts a terminal into raw mode, in which each key is delivered as it is pressed and is not
// echoed. It returns a function that restores the previous mode.
func MakeRaw(f *os.File) (restore func() error, err error) {
	fd := int(f.Fd())
	previous, err := term.MakeRaw(fd)
	if err != nil {
		return nil, err
	}
	return func() error { return term.Restore(fd, previous) }, nil
}

// Redraw replaces the contents of the screen with text, on a terminal in raw mode. To avoid flicker
// it overwrites the old contents and erases what remains, instead of clearing the screen first.
func Redraw(w io.Writer, text string) error {
	text = strings.ReplaceAll(text, "\n", eraseToEndOfLine+"\r\n")
	_, err := io.WriteString(w, cursorHome+text+eraseToEndOfScreen)
	return err
}
