package job

// This file decides what happens to a request for memory that does not fit. The budget's mutex is
// held throughout. The first of these rules that applies is followed:
//
//  1. Refuse the request if it would not fit even after every call that can continue has finished.
//  2. Evict a lease that nobody is using.
//  3. Wait for a call that has reserved more than the requesting call would have.
//  4. Wait for a lease that is larger than the requesting call would be, if none of its users is
//     itself waiting for memory. The lease takes no new users meanwhile, so the wait ends.
//  5. Refuse the request, because its call is the largest.
//
// No rule waits for a stalled call, which is one that cannot continue by itself: it is paused, or it
// needs a lease whose own job is short of memory. A deadlock would be a cycle of waiting calls, and
// there is none, because rule 3 waits only for a larger call and rule 4 only for running ones.

// Headroom is the memory that a search needs besides its cached tables.
const Headroom = 2 << 20

// A request is a call of [Worker.Reserve] that could not be granted at once.
type request struct {
	account *account
	bytes   int64
	waiting bool   // bytes is counted in account.requested
	wanted  *Lease // the lease that it is waiting for, if any
}

// want records that r is waiting for lease, which may be nil.
func (r *request) want(lease *Lease) {
	if r.wanted != nil {
		r.wanted.wantedBy--
	}
	if r.wanted = lease; lease != nil {
		lease.wantedBy++
	}
}

// A decision says what to do with a request. The zero decision is to wait for a larger call.
type decision struct {
	grant   bool
	err     error  // the reason for a refusal
	evict   *Lease // an idle lease to evict before deciding again
	waitFor *Lease // a lease to wait for
}

// decide applies the rules to r.
func (b *budget) decide(r *request) decision {
	if r.bytes > b.limit-r.account.reserved {
		return decision{err: b.limitError(r.account.reserved, r.bytes)}
	}
	s := b.newShortage(r)
	fits := r.bytes <= b.free()
	// If a large call took the last of the memory, the users of a lease might be unable to finish
	// and release it. It therefore starts to wait for them a little early.
	waitsEarly := b.takesHeadroom(r.account, r.bytes) && s.busyLease != nil && s.idleLease == nil
	if fits && !waitsEarly {
		return decision{grant: true}
	}
	switch {
	case r.bytes > b.limit-s.unavailable:
		return decision{err: b.notEnough()}
	case s.idleLease != nil:
		return decision{evict: s.idleLease}
	case s.hasLargerCall && !fits:
		return decision{}
	case s.busyLease != nil:
		return decision{waitFor: s.busyLease}
	}
	return decision{err: b.notEnough()}
}

// takesHeadroom reports whether a request would make its call larger than Headroom, and leave less
// than that free.
func (b *budget) takesHeadroom(a *account, bytes int64) bool {
	return bytes > Headroom-a.reserved && bytes > b.free()-Headroom
}

// A shortage describes who holds the budget, as seen from one request.
type shortage struct {
	unavailable   int64  // the bytes that the requesting call and the stalled calls hold or use
	hasLargerCall bool   // rule 3 applies
	idleLease     *Lease // the largest that rule 2 applies to, or nil
	busyLease     *Lease // the largest that rule 4 applies to, or nil
}

func (b *budget) newShortage(r *request) (s shortage) {
	stalled := map[*account]bool{r.account: true}
	for lease := range b.leases {
		if lease.filler == r.account || (lease.filler != nil && b.isShort(lease.filler)) {
			for user := range lease.users {
				stalled[user] = true
			}
		}
	}
	size := r.account.reserved + r.bytes
	for a := range b.holders {
		if a.paused || stalled[a] {
			s.unavailable += a.reserved
		} else if a.reserved > size {
			s.hasLargerCall = true
		}
	}
	for lease := range b.leases {
		hasStalledUser, hasWaitingUser := false, false
		for user := range lease.users {
			hasStalledUser = hasStalledUser || user.paused || stalled[user]
			hasWaitingUser = hasWaitingUser || b.isShort(user)
		}
		switch {
		case hasStalledUser:
			s.unavailable += lease.bytes
		case len(lease.users) == 0:
			s.idleLease = larger(s.idleLease, lease, 0)
		case !hasWaitingUser:
			s.busyLease = larger(s.busyLease, lease, size)
		}
	}
	return s
}

// isShort reports whether a call is waiting for memory, and is not sure to get it when it wakes.
func (b *budget) isShort(a *account) bool {
	return a.requested > 0 && (a.requested > b.free() || b.takesHeadroom(a, a.requested))
}

// larger returns candidate if it is larger than minBytes and than best, which may be nil. Otherwise
// it returns best.
func larger(best, candidate *Lease, minBytes int64) *Lease {
	if candidate.bytes > minBytes && (best == nil || candidate.bytes > best.bytes) {
		return candidate
	}
	return best
}
