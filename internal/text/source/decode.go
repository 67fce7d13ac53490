package source

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// newDecoder returns the decoder for a stream that starts with head, or nil if it needs to see more.
// One line of plain text is always enough, because the writer of a pipe may be waiting for its answer.
func newDecoder(head []byte, atEOF bool) transform.Transformer {
	const enoughBytes = 64
	if order, ok := utf16Order(head); ok {
		return transform.Chain(unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder(), new(normalizer))
	}
	line := bytes.TrimRight(head, "\r\n")
	isPlainLine := len(head) > max(len(line), 1) && !bytes.ContainsFunc(line, func(r rune) bool {
		return r < ' ' && !strings.ContainsRune("\t\n\r\x1b", r)
	})
	if atEOF || isPlainLine || len(head) >= enoughBytes {
		return new(normalizer)
	}
	return nil
}

// utf16Order reports whether head is UTF-16, and if so in which byte order. Without a byte order
// mark, it goes by the zero byte that every ASCII character has in UTF-16.
func utf16Order(head []byte) (order unicode.Endianness, ok bool) {
	if len(head) < 2 {
		return order, false
	}
	var zeros [2]int // at even and at odd offsets
	for i, b := range head[:min(len(head), 1<<10)] {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch first := string(head[:2]); {
	case first == "\xff\xfe" || first == "\xfe\xff":
		return first[0] == 0xff, true
	case (first[0] == 0) != (first[1] == 0):
		return first[1] == 0, true
	}
	return zeros[1] > zeros[0], max(zeros[0], zeros[1]) >= 4*(1+min(zeros[0], zeros[1]))
}

// A normalizer copies UTF-8, and reads any byte that is not part of it as Windows-1252. It drops byte
// order marks, and turns every kind of line end into "\n".
type normalizer struct{ afterCR bool }

func (n *normalizer) Reset() { n.afterCR = false }

func (n *normalizer) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for nSrc < len(src) {
		r, size := rune(src[nSrc]), 1
		if r >= utf8.RuneSelf {
			if !atEOF && !utf8.FullRune(src[nSrc:]) {
				return nDst, nSrc, transform.ErrShortSrc
			}
			if r, size = utf8.DecodeRune(src[nSrc:]); size == 1 {
				r = charmap.Windows1252.DecodeByte(src[nSrc])
			}
		}
		if len(dst)-nDst < utf8.UTFMax {
			return nDst, nSrc, transform.ErrShortDst
		}
		switch {
		case r == '\ufeff' || r == '\n' && n.afterCR:
		case r == '\r' || r == '\u2028' || r == '\u2029':
			nDst += utf8.EncodeRune(dst[nDst:], '\n')
		default:
			nDst += utf8.EncodeRune(dst[nDst:], r)
		}
		n.afterCR = r == '\r'
		nSrc += size
	}
	return nDst, nSrc, nil
}
