//go:build !linux

package tablefile

import "io/fs"

// hasOtherChangeTime is never called, because only on Linux are files mapped.
func hasOtherChangeTime(_, _ fs.FileInfo) bool { return false }
