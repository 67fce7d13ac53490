package pdb

import "time"

// Trim evicts idle sets, largest first, until the remaining idle sets take at most maxBytes.
func (s *Store) Trim(maxBytes int64) {
	for evicted := true; evicted; {
		evicted = s.evictAbove(maxBytes)
	}
}

// TrimAfter schedules a call of [Store.Trim] after delay, and cancels any that was scheduled before.
func (s *Store) TrimAfter(delay time.Duration, maxBytes int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.trimTimer != nil {
		s.trimTimer.Stop()
	}
	if idleBytes, _ := s.idleLocked(); idleBytes > maxBytes {
		s.trimTimer = time.AfterFunc(delay, func() { s.Trim(maxBytes) })
	}
}

// evictIfIdle evicts the set of e, unless it is in use or has already been removed.
func (s *Store) evictIfIdle(e *entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e.refs == 0 && s.entries[e.key] == e {
		s.removeLocked(e)
	}
}

// evictAbove evicts the largest idle set if the idle sets together take more than maxBytes, and
// reports whether it did.
func (s *Store) evictAbove(maxBytes int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	idleBytes, largest := s.idleLocked()
	if idleBytes <= maxBytes {
		return false
	}
	s.removeLocked(largest)
	return true
}

// idleLocked returns the total size of the idle sets, and the largest of them. The caller holds s.mu.
func (s *Store) idleLocked() (bytes int64, largest *entry) {
	for _, e := range s.entries {
		if e.refs > 0 {
			continue
		}
		bytes += e.lease.Bytes()
		if largest == nil || e.lease.Bytes() > largest.lease.Bytes() {
			largest = e
		}
	}
	return bytes, largest
}
