package job

import (
	"sync"
	"syscall/js"
	"time"
)

// Go runs on JavaScript's only thread, and returns control to the event loop only when every
// goroutine is blocked. To keep the host responsive, the workers of all pools therefore pause
// together at regular intervals, until the event loop has run a callback.
var eventLoop struct {
	mu              sync.Mutex
	nextPause       time.Time
	resume          chan struct{} // closed at the end of the current pause; nil between pauses
	schedule        func()        // asks the event loop to run the callback that ends a pause
	callbackPending bool          // the callback is scheduled and has not run yet
	timeouts        int           // the number of consecutive pauses that have timed out
}

const (
	pauseInterval = 15 * time.Millisecond

	// If the library is called from a JavaScript callback, the event loop is blocked until that
	// call returns, and every pause times out. After a few timeouts, pauses become less frequent.
	pauseTimeout         = 20 * time.Millisecond
	maxTimeouts          = 2
	blockedPauseInterval = 400 * time.Millisecond
)

// yieldToEventLoop waits for the event loop to run, if a pause is due or in progress.
func yieldToEventLoop() {
	resume := joinPause()
	if resume == nil {
		return
	}
	timer := time.NewTimer(pauseTimeout)
	defer timer.Stop()
	select {
	case <-resume:
	case <-timer.C:
		endPause(false)
	}
}

// joinPause starts a pause if one is due. It returns a channel that is closed at the end of the
// current pause, or nil if there is none.
func joinPause() <-chan struct{} {
	eventLoop.mu.Lock()
	defer eventLoop.mu.Unlock()
	if eventLoop.resume != nil || time.Now().Before(eventLoop.nextPause) {
		return eventLoop.resume
	}
	if eventLoop.schedule == nil {
		eventLoop.schedule = newScheduler(js.FuncOf(func(js.Value, []js.Value) any {
			endPause(true)
			return nil
		}))
	}
	eventLoop.resume = make(chan struct{})
	// With two callbacks pending, Go would run for two intervals in each iteration of the event loop.
	if !eventLoop.callbackPending {
		eventLoop.callbackPending = true
		eventLoop.schedule()
	}
	return eventLoop.resume
}

// endPause resumes the workers, either because the callback has run or because the pause has timed
// out, and sets the time of the next pause.
func endPause(callbackRan bool) {
	eventLoop.mu.Lock()
	defer eventLoop.mu.Unlock()
	switch {
	case callbackRan:
		eventLoop.callbackPending = false
		eventLoop.timeouts = 0
	case eventLoop.resume != nil:
		eventLoop.timeouts++
	}
	if eventLoop.resume != nil {
		close(eventLoop.resume)
		eventLoop.resume = nil
	}
	interval := pauseInterval
	if eventLoop.timeouts > maxTimeouts {
		interval = blockedPauseInterval
	}
	eventLoop.nextPause = time.Now().Add(interval)
}

// newScheduler returns a function that schedules one call of callback on the event loop. It avoids
// setTimeout, which browsers delay by 4 ms, and by a second in a hidden tab.
func newScheduler(callback js.Func) func() {
	global := js.Global()
	switch {
	case global.Get("setImmediate").Truthy(): // Node.js
		return func() { global.Call("setImmediate", callback) }
	case global.Get("MessageChannel").Truthy():
		channel := global.Get("MessageChannel").New()
		channel.Get("port1").Set("onmessage", callback)
		return func() { channel.Get("port2").Call("postMessage", nil) }
	}
	return func() {}
}
