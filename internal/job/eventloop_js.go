package job

import (
	"sync"
	"syscall/js"
	"time"
)

// Go shares JavaScript's one thread, and gives it back only when every goroutine is blocked. So now
// and then all workers, of every host, wait together for one turn of the event loop.
var page struct {
	mu      sync.Mutex
	due     time.Time     // of the next turn
	turn    chan struct{} // closed when the turn that is waited for has come; nil between turns
	request func()
	pending bool // a request has not been answered
	missed  int  // turns in a row
}

const (
	pageEvery = 15 * time.Millisecond

	// A caller that is itself JavaScript's callback holds the event loop up, so the turn cannot
	// come. After a few such waits, they are made seldom.
	longestPageWait = 20 * time.Millisecond
	mostMissed      = 2
	heldPageEvery   = 400 * time.Millisecond
)

// letPageRun waits for a turn of the event loop, if one is due.
func letPageRun() {
	turn := pageTurn()
	if turn == nil {
		return
	}
	timer := time.NewTimer(longestPageWait)
	defer timer.Stop()
	select {
	case <-turn:
	case <-timer.C:
		endPageTurn(false)
	}
}

// pageTurn returns the turn to wait for, or nil.
func pageTurn() <-chan struct{} {
	page.mu.Lock()
	defer page.mu.Unlock()
	if page.turn != nil || time.Now().Before(page.due) {
		return page.turn
	}
	if page.request == nil {
		page.request = newRequest(js.FuncOf(func(js.Value, []js.Value) any {
			endPageTurn(true)
			return nil
		}))
	}
	page.turn = make(chan struct{})
	// With two under way, Go would have two spells for each of the page's.
	if !page.pending {
		page.pending = true
		page.request()
	}
	return page.turn
}

func endPageTurn(answered bool) {
	page.mu.Lock()
	defer page.mu.Unlock()
	switch {
	case answered:
		page.pending = false
		page.missed = 0
	case page.turn != nil:
		page.missed++
	}
	if page.turn != nil {
		close(page.turn)
		page.turn = nil
	}
	page.due = time.Now().Add(pageEvery)
	if page.missed > mostMissed {
		page.due = time.Now().Add(heldPageEvery)
	}
}

// newRequest returns a function that has the event loop make a call. A timer would not do: browsers
// hold those back by 4 ms, and by a second in a hidden tab.
func newRequest(call js.Func) func() {
	global := js.Global()
	switch {
	case global.Get("setImmediate").Truthy(): // Node.js
		return func() { global.Call("setImmediate", call) }
	case global.Get("MessageChannel").Truthy():
		channel := global.Get("MessageChannel").New()
		channel.Get("port1").Set("onmessage", call)
		return func() { channel.Get("port2").Call("postMessage", nil) }
	}
	return func() {}
}
