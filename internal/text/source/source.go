// Package source decodes a stream of text, and lets parsers look ahead in it. Boards and moves are
// both read through it.
//
// The stream is UTF-8, or UTF-16 with a byte order mark. The text that comes out has "\n" for every line
// end. A byte that is not UTF-8 is left for the parser to report, since it does no harm in a title.
package source

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// ErrTooLong means that a parser tried to look more than [syntax.MaxText] bytes ahead.
var ErrTooLong = errors.New(syntax.TooMuchText)

// A Source is the text that has not been consumed yet.
type Source struct {
	in      io.Reader
	err     error // the error that ended in
	drained bool  // the last read took all that in had to give
	decoder transform.Transformer

	raw      []byte // the bytes that have been read but not decoded, at the start of the read buffer
	text     []byte // the bytes that have been decoded but not consumed
	storage  []byte // the array that holds text
	position syntax.Position
	skipping bool // SkipLine has not yet found the end of the line
}

// New returns a Source that reads from in.
func New(in io.Reader) *Source { return newSource(in, 64<<10) }

// FromString returns a Source that reads text, and allocates in proportion to its length.
func FromString(text string) *Source {
	return newSource(strings.NewReader(text), min(len(text)+utf8.UTFMax, 64<<10))
}

func newSource(in io.Reader, bufferSize int) *Source {
	start := syntax.Position{Line: 1, Column: 1}
	return &Source{in: in, decoder: newDecoder(), raw: make([]byte, 0, bufferSize), position: start}
}

// fill reads and decodes more of the stream, which may add nothing to the text. It returns an error
// only if the stream had already ended.
func (s *Source) fill() error {
	if s.err != nil {
		return s.err
	}
	n, err := io.ReadAtLeast(s.in, s.raw[len(s.raw):cap(s.raw)], 1)
	s.raw, s.err = s.raw[:len(s.raw)+n], err
	s.drained = len(s.raw) < cap(s.raw)

	for status := transform.ErrShortDst; errors.Is(status, transform.ErrShortDst); {
		if space := len(s.raw) + 2*utf8.UTFMax; cap(s.text)-len(s.text) < space {
			s.storage = append(slices.Grow(s.storage[:0], 2*len(s.text)+space), s.text...)
			s.text = s.storage
		}
		var decoded, used int
		decoded, used, status = s.decoder.Transform(s.text[len(s.text):cap(s.text)], s.raw, err != nil)
		s.text = s.text[:len(s.text)+decoded]
		s.raw = s.raw[:copy(s.raw, s.raw[used:])]
	}
	if s.skipping {
		s.SkipLine()
	}
	return nil
}

// Position returns the position of the first byte that has not been consumed.
func (s *Source) Position() syntax.Position { return s.position }

// MayBlock reports whether reading on may have to wait for the writer of a pipe.
func (s *Source) MayBlock() bool { return s.drained && s.err == nil && len(s.text) == 0 }

// Peek returns all the text that is available from an offset on, and waits only if there is none. The
// result is valid until the next call of a method other than Position. If there is no text at the offset,
// the error is io.EOF, ErrTooLong or that of the stream.
func (s *Source) Peek(offset int) ([]byte, error) {
	if offset > syntax.MaxText {
		return nil, ErrTooLong
	}
	for len(s.text) <= offset {
		if err := s.fill(); err != nil {
			return nil, err
		}
	}
	return s.text[offset:min(len(s.text), syntax.MaxText+1)], nil
}

// PeekLine is like Peek, but returns one whole line. It includes the line end, if there is one.
func (s *Source) PeekLine(offset int) ([]byte, error) {
	for end := offset; ; {
		more, err := s.Peek(end)
		if errors.Is(err, io.EOF) && end > offset {
			return s.text[offset:end], nil
		}
		if err != nil {
			return nil, err
		}
		if i := bytes.IndexByte(more, '\n'); i >= 0 {
			return s.text[offset : end+i+1], nil
		}
		end += len(more)
	}
}

// Consume moves past n bytes that have been peeked at.
func (s *Source) Consume(n int) {
	s.position = Advance(s.position, string(s.text[:n]))
	s.text = s.text[n:]
}

// SkipLine moves past the rest of the line, however long it is. It does not wait for the line to end:
// what has not been read yet is dropped as it arrives.
func (s *Source) SkipLine() {
	rest, _, found := bytes.Cut(s.text, []byte("\n"))
	s.Consume(len(rest))
	if s.skipping = !found; found {
		s.Consume(1)
	}
}

// Read consumes text, and implements io.Reader.
func (s *Source) Read(p []byte) (int, error) {
	text, err := s.Peek(0)
	n := copy(p, text)
	s.Consume(n)
	return n, err
}

// Advance returns the position at the end of text that starts at p.
func Advance(p syntax.Position, text string) syntax.Position {
	if i := strings.LastIndexByte(text, '\n'); i >= 0 {
		p = syntax.Position{Line: p.Line + strings.Count(text, "\n"), Column: 1}
		text = text[i+1:]
	}
	p.Column += utf8.RuneCountInString(text)
	return p
}

// A Lookahead is an io.Reader of a Source's text that consumes none of it. Each read stops at the end
// of a line, so a parser that buffers its input takes no more lines than it needs.
type Lookahead struct {
	Source *Source
	Offset int // the number of bytes that have been read
}

// Read implements io.Reader. Its errors are those of [Source.Peek].
func (l *Lookahead) Read(p []byte) (int, error) {
	text, err := l.Source.Peek(l.Offset)
	text = text[:min(len(text), len(p))]
	if i := bytes.IndexByte(text, '\n'); i >= 0 {
		text = text[:i+1]
	}
	l.Offset += copy(p, text)
	return len(text), err
}
