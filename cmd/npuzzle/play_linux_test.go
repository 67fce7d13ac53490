package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/draw"
)

// openTerminal returns the two ends of a new pseudo-terminal.
func openTerminal(t *testing.T) (screen, device *os.File) {
	t.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { _ = screen.Close() })
	require.NoError(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(int(screen.Fd()), unix.TIOCGPTN)
	require.NoError(t, err)
	device, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	require.NoError(t, err)
	return screen, device
}

func TestSignalsRestoreTheTerminal(t *testing.T) {
	for s, want := range map[syscall.Signal]status{syscall.SIGINT: 130, syscall.SIGTERM: 143, syscall.SIGHUP: 129, syscall.SIGQUIT: 130} {
		screen, device := openTerminal(t)
		mode := func() *unix.Termios {
			termios, err := unix.IoctlGetTermios(int(screen.Fd()), unix.TCGETS)
			require.NoError(t, err)
			return termios
		}
		before := mode()
		p := newProcess(t, "", "play", "--keys")
		p.Stdin, p.Stdout = device, device
		p.start(t)
		require.NoError(t, device.Close())
		out := bufio.NewReader(screen)
		_, err := out.Peek(1)
		require.NoError(t, err)
		require.NotEqual(t, before, mode())

		assert.Equal(t, want, p.stop(t, s).status)
		assert.Equal(t, before, mode())
		text, _ := io.ReadAll(out) // a terminal that is closed reports an error instead of EOF
		assert.Contains(t, string(text), draw.LeaveFullScreen)
	}
}
