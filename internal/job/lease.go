package job

import "context"

// A Lease is the reservation for data that is cached between jobs. The budget knows which calls are
// using the data, so that a job that needs the memory can wait for them, or evict the data if there
// are none. Its methods are safe for concurrent use.
type Lease struct {
	pool  *Pool
	evict func()

	// The remaining fields are guarded by the budget's mutex.
	bytes    int64
	users    map[*account]int // the number of uses by each call
	filler   *account         // the job that Fill is running, if any
	wantedBy int              // the number of requests that are waiting for this memory
}

// NewLease returns an empty lease, which the caller must release.
//
// The pool calls evict, with no lock held, when it is short of memory and the lease has no users.
// That function should drop the data and release the lease. It may do nothing if the lease has
// meanwhile gained a user or been released.
func (p *Pool) NewLease(evict func()) *Lease {
	l := &Lease{pool: p, evict: evict, users: map[*account]int{}}
	p.budget.update(func() { p.budget.leases[l] = struct{}{} })
	return l
}

// Take transfers everything that w has reserved in the current scope to the lease.
func (l *Lease) Take(w *Worker) {
	b, bytes := l.pool.budget, w.scope.reserved
	w.scope.reserved = 0
	b.update(func() {
		b.add(&w.Job.call.account, -bytes)
		b.used += bytes
		l.bytes += bytes
	})
}

// Fill runs engine as a job of its own, to create the data that the lease's users are waiting for.
// If engine succeeds, the lease takes what it has left reserved.
func (l *Lease) Fill(ctx context.Context, engine Engine) error {
	b := l.pool.budget
	defer b.update(func() { l.filler = nil })
	_, err := l.pool.Run(ctx, Options{}, func(w *Worker) error {
		b.update(func() { l.filler = &w.Job.call.account })
		err := engine(w)
		if err == nil {
			l.Take(w)
		}
		return err
	})
	return err
}

// Bytes returns the size of the lease.
func (l *Lease) Bytes() int64 {
	l.pool.budget.mu.Lock()
	defer l.pool.budget.mu.Unlock()
	return l.bytes
}

// IsWanted reports whether a job is waiting for the lease's memory. Calls that can do without the
// data should then not start to use it, or that job might wait indefinitely.
func (l *Lease) IsWanted() bool {
	l.pool.budget.mu.Lock()
	defer l.pool.budget.mu.Unlock()
	return l.wantedBy > 0
}

// Release returns the lease's memory to the pool's budget. Further calls do nothing.
func (l *Lease) Release() {
	b := l.pool.budget
	b.update(func() {
		b.used -= l.bytes
		l.bytes = 0
		delete(b.leases, l)
	})
}

// A Use records that the data of a lease is in use.
type Use struct {
	lease *Lease
	user  *account
}

// Use records that w's call is using the lease's data, or is waiting for [Lease.Fill] to create it.
func (l *Lease) Use(w *Worker) Use { return l.useBy(&w.Job.call.account) }

// Pin records a use that belongs to no call. It may last indefinitely, so no job waits for it to end.
func (l *Lease) Pin() Use { return l.useBy(&account{paused: true}) }

func (l *Lease) useBy(user *account) Use {
	l.pool.budget.mu.Lock()
	defer l.pool.budget.mu.Unlock()
	l.users[user]++
	return Use{l, user}
}

// End ends the use. It must be called only once.
func (u Use) End() {
	u.lease.pool.budget.update(func() {
		if u.lease.users[u.user]--; u.lease.users[u.user] == 0 {
			delete(u.lease.users, u.user)
		}
	})
}
