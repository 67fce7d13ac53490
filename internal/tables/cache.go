package tables

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/crew"
	"github.com/npuzzle/npuzzle/internal/tablefile"
)

// errNotSaved marks the warning that Prepare returns as its error.
var errNotSaved = errors.New("cannot save tables")

// A part is one of a set's tables, as the cache sees it.
type part struct {
	tablefile.Table
	saved atomic.Bool
}

func (s *Store) isCached(subject string) bool { return s.dir != "" && s.dir.Has(subject) }

// load fills a table from the cache, and reports whether it did. A file that cannot
// be trusted is a warning. The error is that of ctx, or of room, which is asked for
// the table to fill once the file's size is known.
func (a *assembly) load(ctx context.Context, subject string, room func(bytes int64) (tablefile.Table, error)) (loaded bool, err error) {
	if a.dir == "" {
		return false, nil
	}
	file, err := a.dir.Open(subject)
	if err != nil {
		a.warnIfDamaged(err)
		return false, nil
	}
	defer file.Close()
	table, err := room(file.Size)
	if err != nil {
		return false, err
	}
	err = a.pool.Solo(ctx, func(w *crew.Worker) error { return file.Read(table, w.Poll) })
	if err != nil {
		clear(table.Bytes)
		a.warnIfDamaged(err)
		return false, ctx.Err()
	}
	p := &part{Table: table}
	p.saved.Store(true)
	a.parts = append(a.parts, p)
	return true, nil
}

func (a *assembly) warnIfDamaged(err error) {
	if errors.Is(err, tablefile.ErrDamaged) {
		a.warn(fmt.Errorf("%w; building it again", err))
	}
}

func (a *assembly) warn(warning error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.warnings = append(a.warnings, warning)
}

// keep saves a table that has just been built. After one failure it tries no more.
func (a *assembly) keep(ctx context.Context, table tablefile.Table) error {
	p := &part{Table: table}
	a.parts = append(a.parts, p)
	if a.cannotSave {
		return nil
	}
	if err := a.save(ctx, p); err != nil && ctx.Err() == nil {
		a.cannotSave = true
		a.warn(err)
	}
	return ctx.Err()
}

// save writes a part, unless the cache has it.
func (s *Store) save(ctx context.Context, p *part) error {
	if s.dir == "" || p.saved.Load() && s.dir.Has(p.Subject) {
		return nil
	}
	err := s.pool.Solo(ctx, func(w *crew.Worker) error { return s.dir.Save(p.Table, w.Poll) })
	if p.saved.Store(err == nil); err != nil && ctx.Err() == nil {
		return fmt.Errorf("%w in %s: %w", errNotSaved, s.dir, err)
	}
	return err
}
