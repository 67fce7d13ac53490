package tablefile

// This file reads a table in place, through a memory mapping of its file. That saves copying the table,
// and lets all the processes on a machine share one copy.
//
// This package only ever replaces or removes files, which does not affect a mapping. Another program may
// overwrite or truncate one, however. The words then change, or reading them causes a fault. Code that
// reads a Mapping must therefore run under CatchFault, and call Check before it relies on a result.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"slices"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// ErrChanged means that a mapped file has been modified, so what was read from it may be wrong.
var ErrChanged = errors.New("a table file was modified while it was in use")

// A Mapping is a table of 64-bit words that is read in place. The words must not be modified.
type Mapping struct {
	*memory.Block

	file     *os.File
	verified fs.FileInfo // the state of the file before its checksum was computed
}

// Map maps the file for subject, which must hold the given number of words, and verifies its checksum.
// The error wraps [ErrDamaged] if the file is damaged. Any other error means that the file is missing,
// that the system cannot map it, or that the work has been cancelled.
func (d Dir) Map(w *job.Worker, subject string, words int) (*Mapping, error) {
	if bigEndian {
		return nil, errors.ErrUnsupported
	}
	f, err := d.Open(subject)
	if err != nil {
		return nil, err
	}
	m := &Mapping{file: f.file}
	if err := m.load(w, f, words); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

// load maps f, and verifies it.
func (m *Mapping) load(w *job.Worker, f *File, words int) (err error) {
	if err := f.checkSize(memory.WordBytes * int64(words)); err != nil {
		return err
	}
	if m.verified, err = f.file.Stat(); err != nil {
		return err
	}
	if m.Block, err = memory.MapFile(f.file, headerSize, words); err != nil {
		return err
	}
	err = CatchFault(func() error {
		sum := updateChecksum(0, f.header[sizeOffset:])
		for chunk := range slices.Chunk(memory.Bytes(m.Words), readChunkSize) {
			sum = updateChecksum(sum, chunk)
			if err := w.Step(0, 0); err != nil {
				return err
			}
		}
		return f.checkSum(sum)
	})
	if errors.Is(err, ErrChanged) {
		return damagedError(f.file.Name(), "it could not be read to its end")
	}
	return err
}

// Check returns an error that wraps [ErrChanged] if the file has been modified since it was verified.
// It takes one system call. It returns nil if m is nil.
func (m *Mapping) Check() error {
	if m == nil {
		return nil
	}
	now, err := m.file.Stat()
	if err != nil || now.Size() != m.verified.Size() || !now.ModTime().Equal(m.verified.ModTime()) ||
		hasOtherChangeTime(now, m.verified) {
		return fmt.Errorf("%w: %s", ErrChanged, m.file.Name())
	}
	return nil
}

// Close removes the mapping and closes the file. The words must not be used afterwards.
func (m *Mapping) Close() {
	m.Free()
	_ = m.file.Close() // Closing a file that was only read loses nothing.
}

// CatchFault calls read, and returns its error. If read causes a memory fault on the calling goroutine, as
// it does beyond the end of a truncated file, CatchFault returns [ErrChanged].
func CatchFault(read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch r := recover().(type) {
		case nil:
		case interface{ Addr() uintptr }:
			err = ErrChanged
		default:
			panic(r)
		}
	}()
	return read()
}
