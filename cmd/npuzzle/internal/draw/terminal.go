package draw

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// This file draws on a terminal.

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

// IsTerminal reports whether w writes to a terminal.
func IsTerminal(w io.Writer) bool {
	f, _ := w.(*os.File)
	return f != nil && term.IsTerminal(int(f.Fd()))
}

// Redraw replaces the contents of the screen with text, on a terminal in raw mode. To avoid flicker
// it overwrites the old contents and erases what remains, instead of clearing the screen first.
func Redraw(w io.Writer, text string) error {
	text = strings.ReplaceAll(text, "\n", eraseToEndOfLine+"\r\n")
	_, err := io.WriteString(w, cursorHome+text+eraseToEndOfScreen)
	return err
}
