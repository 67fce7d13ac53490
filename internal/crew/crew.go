// Package crew shares a fixed number of workers among concurrent jobs.
//
// A goroutine computes only while it has one of the pool's seats, and gives the
// seat up every millisecond or so. A short job therefore never waits for a long
// one to end, and a long one takes every seat that falls free.
package crew

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// turn is how long a worker keeps its seat before it lets others have a go.
const turn = time.Millisecond

// A Pool is a set of seats. It is safe for concurrent use.
type Pool struct{ seats chan struct{} }

// NewPool returns a pool in which size goroutines compute at a time.
func NewPool(size int) *Pool { return &Pool{make(chan struct{}, size)} }

// Size returns the number of seats.
func (p *Pool) Size() int { return cap(p.seats) }

// A Worker is one goroutine's hold on a seat.
type Worker struct {
	pool    *Pool
	done    <-chan struct{}
	cause   func() error // of done being closed
	seated  bool
	started time.Time // the present turn
}

// Poll must be called at least every millisecond or so of work. It passes the
// seat on when the turn is over, and returns an error once the work should end.
func (w *Worker) Poll() error {
	select {
	case <-w.done:
		return w.cause()
	default:
	}
	if time.Since(w.started) < turn {
		return nil
	}
	w.stand()
	runtime.Gosched() // without preemption, as on js/wasm, timers fire only here
	if !w.sit(nil) {
		return w.cause()
	}
	return nil
}

// sit waits for a seat, unless the work ends or needless is closed first.
func (w *Worker) sit(needless <-chan struct{}) bool {
	select {
	case w.pool.seats <- struct{}{}:
		w.seated, w.started = true, time.Now()
	case <-w.done:
	case <-needless:
	}
	return w.seated
}

func (w *Worker) stand() {
	if w.seated {
		w.seated = false
		<-w.pool.seats
	}
}

// Solo runs work on the calling goroutine, once a seat is free.
func (p *Pool) Solo(ctx context.Context, work func(*Worker) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	w := &Worker{pool: p, done: ctx.Done(), cause: ctx.Err}
	if !w.sit(nil) {
		return ctx.Err()
	}
	defer w.stand()
	return work(w)
}

// Team runs work on the calling goroutine and on as many more, up to size in
// all, as find a seat before the first returns. The calls must draw their tasks
// from a common source. The first error stops the others, and Team returns it
// once all have ended.
func (p *Pool) Team(ctx context.Context, size int, work func(*Worker) error) error {
	if size = min(size, p.Size()); size <= 1 {
		return p.Solo(ctx, work)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		helpers  sync.WaitGroup
		once     sync.Once
		failure  error
		needless = make(chan struct{})
	)
	record := func(err error) {
		if err != nil {
			once.Do(func() { failure = err })
			cancel()
		}
	}
	help := func() {
		defer helpers.Done()
		if w := (&Worker{pool: p, done: ctx.Done(), cause: ctx.Err}); w.sit(needless) {
			defer w.stand()
			record(work(w))
		}
	}
	record(p.Solo(ctx, func(w *Worker) error {
		helpers.Add(size - 1)
		for range size - 1 {
			go help()
		}
		return work(w)
	}))
	close(needless)
	helpers.Wait()
	return failure
}

// Each calls task for every number from 0 up to count, on up to size workers.
func (p *Pool) Each(ctx context.Context, size, count int, task func(w *Worker, i int) error) error {
	var taken atomic.Int64
	return p.Team(ctx, min(size, count), func(w *Worker) error {
		for i := taken.Add(1) - 1; i < int64(count); i = taken.Add(1) - 1 {
			if err := w.Poll(); err != nil {
				return err
			}
			if err := task(w, int(i)); err != nil {
				return err
			}
		}
		return nil
	})
}
