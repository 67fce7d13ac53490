package text_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEncodingsWithoutAByteOrderMark(t *testing.T) {
	for _, text := range []string{
		"\x93Start\x94\r\n4 1 3\r\n7 2 6\r\n\x96 5 8\r\n", inUTF16("初期\n"+gridOf(eight), false), inUTF16("初期\n"+gridOf(eight), true),
	} {
		assert.Equal(t, []string{eight}, readText(t, text), "%q", text)
	}
}
