//go:build !unix

package terminal

// RaiseInterrupt does nothing, because only Unix shells check whether a signal killed a command.
func RaiseInterrupt() {}
