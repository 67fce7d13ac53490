package input

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"
	"os"

	"golang.org/x/term"
)

// This file makes blocking reads cancellable.
//
// A read from a terminal or a pipe cannot be interrupted portably, so the reading is done in a
// separate goroutine. After cancellation that goroutine remains until its read returns or the
// process exits.

// Cancellable yields the same values as seq, but stops when ctx is done, even if seq is blocked.
// It runs seq in another goroutine, a few values ahead of the caller.
func Cancellable[Value any](ctx context.Context, seq iter.Seq[Value]) iter.Seq[Value] {
	const readAhead = 16
	return func(yield func(Value) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		values := make(chan Value, readAhead)
		go func() {
			defer close(values)
			for v := range seq {
				select {
				case values <- v:
				case <-ctx.Done():
					return
				}
			}
		}()
		for ctx.Err() == nil {
			select {
			case v, ok := <-values:
				if !ok || !yield(v) {
					return
				}
			case <-ctx.Done():
			}
		}
	}
}

// NewReader returns a reader of r that fails with ctx's error when ctx is done, even if r is blocked.
// It reads r in another goroutine, so cancel ctx if the reader is not read to its end.
func NewReader(ctx context.Context, r io.Reader) io.Reader {
	pipeReader, pipeWriter := io.Pipe()
	stop := context.AfterFunc(ctx, func() { pipeWriter.CloseWithError(ctx.Err()) })
	go func() {
		defer stop()
		_, err := io.Copy(pipeWriter, r)
		pipeWriter.CloseWithError(err)
	}()
	return pipeReader
}

// A Token is a piece of text from Scan, or the error that ended the scan.
type Token struct {
	Text string
	Err  error
}

// Scan yields the tokens that split finds in r, until the input ends or ctx is done. A token
// longer than 4 MiB is an error.
func Scan(ctx context.Context, r io.Reader, split bufio.SplitFunc) iter.Seq[Token] {
	const bufferSize, maxTokenSize = 64 << 10, 4 << 20
	return Cancellable(ctx, func(yield func(Token) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, bufferSize), maxTokenSize)
		scanner.Split(split)
		for scanner.Scan() {
			if !yield(Token{Text: scanner.Text()}) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(Token{Err: errors.New("a line is longer than 4 MiB")})
		} else if err != nil {
			yield(Token{Err: err})
		}
	})
}

// IsTerminal reports whether r reads from a terminal.
func IsTerminal(r io.Reader) bool {
	f, _ := r.(*os.File)
	return f != nil && term.IsTerminal(int(f.Fd()))
}
