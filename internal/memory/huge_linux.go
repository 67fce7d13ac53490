package memory

import "syscall"

// adviseHuge must come before b is first touched. It is only advice, so a refusal is no error.
func adviseHuge(b []byte) { _ = syscall.Madvise(b, syscall.MADV_HUGEPAGE) }
