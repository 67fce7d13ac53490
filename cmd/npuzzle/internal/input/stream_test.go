package input

import (
	"bufio"
	"context"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestScanYieldsTokensThenError(t *testing.T) {
	r := io.MultiReader(strings.NewReader("a\nb\n"), iotest.ErrReader(io.ErrClosedPipe))
	want := []Token{{Text: "a"}, {Text: "b"}, {Err: io.ErrClosedPipe}}
	assert.Equal(t, want, slices.Collect(Scan(t.Context(), r, bufio.ScanLines)))
}

func TestScanRejectsHugeToken(t *testing.T) {
	tokens := slices.Collect(Scan(t.Context(), strings.NewReader(strings.Repeat("x", 5<<20)), bufio.ScanLines))
	require.Len(t, tokens, 1)
	assert.ErrorContains(t, tokens[0].Err, "longer than 4 MiB")
}

func TestCancellableStopsWhileSequenceIsBlocked(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	blocking := func(yield func(int) bool) {
		yield(1)
		<-t.Context().Done()
	}
	var got []int
	for v := range Cancellable(ctx, blocking) {
		got = append(got, v)
		go cancel()
	}
	assert.Equal(t, []int{1}, got)
}

func TestReaderStopsWhileItsInputIsBlocked(t *testing.T) {
	blocked, writer := io.Pipe()
	defer func() { _ = writer.Close() }()
	ctx, cancel := context.WithCancel(t.Context())
	reader := NewReader(ctx, blocked)
	cancel()
	_, err := io.ReadAll(reader)
	assert.ErrorIs(t, err, context.Canceled)
}
