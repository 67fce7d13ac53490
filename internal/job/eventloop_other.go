//go:build !js

package job

// yieldToEventLoop does nothing, because only under JavaScript does Go share its thread with an
// event loop.
func yieldToEventLoop() {}
