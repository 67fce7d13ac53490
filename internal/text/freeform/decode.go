package freeform

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// MaxText is the most bytes of text that one board may take, as UTF-8.
const MaxText = 4 << 20

var errLongLine = errors.New("line too long")

// A decoder cuts a stream into lines, whatever its encoding and its line ends.
type decoder struct {
	source source
	in     *bufio.Reader
	utf16  binary.ByteOrder // nil for UTF-8
	number int              // of the last line
	text   []byte

	afterCR  bool // so a LF next belongs to the last line
	skipping bool // the rest of a line that was too long
}

// A source notes whether its last read took all that there was.
type source struct {
	io.Reader
	drained bool
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	s.drained = n < len(p)
	return n, err
}

// idle reports whether reading on may have to wait for the writer of a pipe.
func (d *decoder) idle() bool {
	ahead, _ := d.in.Peek(min(d.in.Buffered(), 3))
	onlyEndsLine := d.afterCR && len(ahead) < 3 && strings.Trim(string(ahead), "\x00") == "\n"
	return d.source.drained && (len(ahead) == 0 || onlyEndsLine)
}

// start tells UTF-16 by its byte order mark, or by the zero halves of its characters.
func (d *decoder) start() error {
	d.in = bufio.NewReaderSize(&d.source, 64<<10)
	switch first, err := d.in.Peek(2); {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case len(first) < 2:
	case first[0] == 0xff && first[1] == 0xfe, first[0] != 0 && first[1] == 0:
		d.utf16 = binary.LittleEndian
	case first[0] == 0xfe && first[1] == 0xff, first[0] == 0 && first[1] != 0:
		d.utf16 = binary.BigEndian
	default:
		ahead, _ := d.in.Peek(min(d.in.Buffered(), 1<<10))
		d.utf16 = orderOf(ahead)
	}
	return nil
}

// orderOf returns the byte order of text that is UTF-16, which has zeros mostly in every other byte, or nil.
func orderOf(text []byte) binary.ByteOrder {
	const fewest, ratio = 4, 4
	var zeros [2]int
	for i, b := range text {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case zeros[1] >= fewest+ratio*zeros[0]:
		return binary.LittleEndian
	case zeros[0] >= fewest+ratio*zeros[1]:
		return binary.BigEndian
	}
	return nil
}

// fromWindows1252 returns the character for a byte. It is that of Latin-1, but for 32.
func fromWindows1252(b byte) rune {
	if b < 0x80 || b >= 0xa0 {
		return rune(b)
	}
	return []rune("€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ")[b-0x80]
}

func (d *decoder) next() (rune, error) {
	if d.utf16 == nil {
		r, size, err := d.in.ReadRune()
		if r == utf8.RuneError && size == 1 { // not UTF-8, so most likely Windows-1252
			_ = d.in.UnreadRune() // which cannot fail after ReadRune
			b, err := d.in.ReadByte()
			return fromWindows1252(b), err
		}
		return r, err
	}
	unit, err := d.in.Peek(2)
	if err != nil {
		if len(unit) == 0 {
			return 0, err
		}
		_, err = d.in.Discard(1)
		return utf8.RuneError, err
	}
	r := rune(d.utf16.Uint16(unit))
	if utf16.IsSurrogate(r) {
		r = utf8.RuneError // nothing that needs two units means anything in a board
	}
	_, err = d.in.Discard(2)
	return r, err
}

// line returns the next line. At the limit it returns errLongLine at once, and
// the next call skips the rest.
func (d *decoder) line() (*line, error) {
	if d.in == nil {
		if err := d.start(); err != nil {
			return nil, err
		}
	}
	for d.text = d.text[:0]; ; {
		r, err := d.next()
		if err != nil && (len(d.text) == 0 || !errors.Is(err, io.EOF)) {
			return nil, err
		}
		afterCR := d.afterCR
		d.afterCR = r == '\r'
		switch ends := err != nil || r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029'; {
		case r == '\n' && afterCR, r == '\ufeff':
		case d.skipping:
			d.skipping = !ends
		case ends:
			d.number++
			return newLine(d.number, string(d.text)), nil
		case len(d.text) >= MaxText:
			d.number++
			d.skipping = true
			return nil, errLongLine
		default:
			d.text = utf8.AppendRune(d.text, r)
		}
	}
}

// A line is a line of input.
type line struct {
	number int
	raw    string
	plain  string // a byte for each character of raw; see simplify
	note   span   // words in its margin, if its line is not nil

	// The last character whose place in raw was sought, so that quoting many parts of a long line stays linear.
	column, offset int
}

var escapePattern = lazyPattern("\x1b(\\[[0-?]*[@-~]|\\([A-Z])")

// newLine drops a terminal's colours, which take no column there either.
func newLine(number int, raw string) *line {
	if strings.Contains(raw, "\x1b") {
		raw = escapePattern().ReplaceAllString(raw, "")
	}
	return &line{number: number, raw: raw, plain: strings.Map(simplify, raw)}
}

// rawFrom returns the line as it was written, from a character on.
func (l *line) rawFrom(column int) string {
	for ; l.column < column; l.column++ {
		_, size := utf8.DecodeRuneInString(l.raw[l.offset:])
		l.offset += size
	}
	for ; l.column > column; l.column-- {
		_, size := utf8.DecodeLastRuneInString(l.raw[:l.offset])
		l.offset -= size
	}
	return l.raw[l.offset:]
}

// simplify returns the ASCII character that plays the same part as r.
func simplify(r rune) rune {
	switch {
	case r == '"' || r == '\'' || r == '`' || r == '\x1a' || r == '\f' || r == '\v':
		return ' '
	case r < utf8.RuneSelf:
		return r
	case '！' <= r && r <= '～': // full-width forms
		return simplify(r - '！' + '!')
	case unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Quotation_Mark):
		return ' '
	case strings.ContainsRune("│┃║┆┊¦", r):
		return '|'
	case unicode.Is(unicode.Dash, r) || '─' <= r && r <= '╿':
		return '-'
	case strings.ContainsRune("□■◻◼⬜⬛·•␣×", r):
		return 'x'
	case r == '→' || r == '⇒':
		return arrow
	case r == '←':
		return '<'
	case unicode.IsLetter(r):
		return 'z'
	}
	return '~'
}

// arrow stands for a one-character "->".
const arrow = '\x10'
