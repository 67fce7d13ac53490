package format

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// This file formats the numbers and the user's text that appear in the command's messages.

// Count returns n followed by a noun, in the plural unless n is 1: "1 move", "2 moves".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Truncate returns the first 80 characters of text, followed by "..." if there were more.
func Truncate(text string) string {
	const maxLength = 80
	if runes := []rune(text); len(runes) > maxLength {
		return string(runes[:maxLength]) + "..."
	}
	return text
}

// Escape replaces control characters with Go escape sequences, and invalid UTF-8 with U+FFFD, so
// that a file name or flag quoted in a message cannot send commands to the terminal.
func Escape(text string) string {
	var escaped strings.Builder
	for _, r := range strings.ToValidUTF8(text, "\ufffd") {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			escaped.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}

// Join is like strings.Join, but skips empty parts.
func Join(separator string, parts ...string) string {
	var nonEmpty []string
	for _, part := range parts {
		if part != "" {
			nonEmpty = append(nonEmpty, part)
		}
	}
	return strings.Join(nonEmpty, separator)
}
