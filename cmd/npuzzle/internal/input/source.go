// Package input reads boards and moves from the command's arguments. An argument is "-" for
// standard input, the name of a file, or the text itself.
package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/grade"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/message"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/stream"
	"github.com/npuzzle/npuzzle/internal/text/source"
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
	text := Source{ReadCloser: io.NopCloser(strings.NewReader(arg)), Name: fmt.Sprintf("%q", message.Truncate(arg))}
	if looksLikeFileName := !strings.ContainsAny(arg, " ,\t\n"); looksLikeFileName {
		text.notAFile = "no such file"
		if errors.Is(err, fs.ErrPermission) {
			text.notAFile = "permission denied"
		}
	}
	return text, nil
}

// wrapError adds the name of the source to an error in its text.
func (s Source) wrapError(err error) error {
	if s.notAFile != "" {
		return fmt.Errorf("%s: %s; read as text: %w", s.Name, s.notAFile, err)
	}
	return fmt.Errorf("%s: %w", s.Name, err)
}

// ReadMoves plays the solution that arg refers to in a.
func ReadMoves(ctx context.Context, stdin io.Reader, arg string, a *grade.Attempt) error {
	in, err := Open(stdin, arg)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }() // nothing was written, so nothing can be lost
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if err := a.Read(ctx, source.New(stream.NewReader(ctx, in))); err != nil {
		return in.wrapError(err)
	}
	return nil
}
