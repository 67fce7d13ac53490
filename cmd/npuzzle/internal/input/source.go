// Package input reads boards and other text from the command's arguments, and can be cancelled while it
// waits. An argument is "-" for standard input, the name of a file, or the text itself.
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A Source is the text that an argument refers to.
type Source struct {
	io.ReadCloser
	Name string // how messages refer to it

	// notAFile is why the argument could not be used as a file name, if it looks like one but was
	// taken as text. It is "" otherwise.
	notAFile string
}

// Open returns stdin if arg is "-" and stdin is not nil, the file named arg if there is one, and
// otherwise the text of arg.
func Open(stdin io.Reader, arg string) (Source, error) {
	if arg == "-" && stdin != nil {
		return Source{ReadCloser: io.NopCloser(stdin), Name: "standard input"}, nil
	}
	_, err := os.Stat(arg)
	if err == nil {
		file, err := os.Open(arg)
		return Source{ReadCloser: file, Name: arg}, err
	}
	text := Source{ReadCloser: io.NopCloser(strings.NewReader(arg)), Name: fmt.Sprintf("%q", format.Truncate(arg))}
	if looksLikeFileName := !strings.ContainsAny(arg, " ,\t\n"); looksLikeFileName {
		text.notAFile = "no such file"
		if errors.Is(err, fs.ErrPermission) {
			text.notAFile = "permission denied"
		}
	}
	return text, nil
}

// WrapError adds the name of the source to an error in its text.
func (s Source) WrapError(err error) error {
	if s.notAFile != "" {
		return fmt.Errorf("%s: %s; read as text: %w", s.Name, s.notAFile, err)
	}
	return fmt.Errorf("%s: %w", s.Name, err)
}

// AsParseError converts a *syntax.Error to an *npuzzle.ParseError that wraps kind, as the library does.
// It returns any other error unchanged.
func AsParseError(err, kind error) error {
	var e *syntax.Error
	if !errors.As(err, &e) {
		return err
	}
	return &npuzzle.ParseError{Line: e.Line, Column: e.Column, Err: fmt.Errorf("%w: %s", kind, e.Cause)}
}
