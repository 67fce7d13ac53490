//go:build unix

package terminal

import (
	"os"
	"syscall"
	"time"
)

// RaiseInterrupt kills the process with SIGINT. It returns only if that signal is ignored or handled.
func RaiseInterrupt() {
	if syscall.Kill(os.Getpid(), syscall.SIGINT) == nil {
		// The signal may be delivered to another thread, so give it time to arrive.
		time.Sleep(100 * time.Millisecond)
	}
}
