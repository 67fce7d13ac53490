package tablefile

import (
	"io/fs"
	"syscall"
)

// hasOtherChangeTime reports whether a file's inode has changed, which no program can hide as it can a
// modification. Removing the file changes the inode too, but does not affect a mapping.
func hasOtherChangeTime(now, before fs.FileInfo) bool {
	stat := now.Sys().(*syscall.Stat_t)
	return stat.Nlink > 0 && stat.Ctim != before.Sys().(*syscall.Stat_t).Ctim
}
