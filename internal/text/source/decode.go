package source

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// newDecoder returns a decoder of UTF-8, or of UTF-16 that starts with a byte order mark.
func newDecoder() transform.Transformer {
	return transform.Chain(unicode.BOMOverride(unicode.UTF8.NewDecoder()), new(lineEnds))
}

// lineEnds is a transformer that turns every kind of line end into "\n".
type lineEnds struct{ afterCR bool }

func (l *lineEnds) Reset() { l.afterCR = false }

func (l *lineEnds) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	const lineSeparator, paragraphSeparator = "\u2028", "\u2029"
	for nSrc < len(src) {
		if nDst == len(dst) {
			return nDst, nSrc, transform.ErrShortDst
		}
		b, size := src[nSrc], 1
		if rest := src[nSrc:]; b == lineSeparator[0] {
			if len(rest) < len(lineSeparator) && !atEOF {
				return nDst, nSrc, transform.ErrShortSrc
			}
			if bytes.HasPrefix(rest, []byte(lineSeparator)) || bytes.HasPrefix(rest, []byte(paragraphSeparator)) {
				b, size = '\n', len(lineSeparator)
			}
		}
		if dst[nDst] = b; b == '\r' {
			dst[nDst] = '\n'
		}
		if b != '\n' || !l.afterCR {
			nDst++
		}
		l.afterCR = b == '\r'
		nSrc += size
	}
	return nDst, nSrc, nil
}
