//go:build !js

package job

// letPageRun does nothing, since only JavaScript shares its thread with Go.
func letPageRun() {}
