// Package tablefile keeps tables in a folder that many processes may share.
// docs/tables.md describes the format.
//
// A file is written aside and renamed, so a reader sees all of it or nothing. It is
// not synced: after a crash of the machine, the checksum catches what was lost.
package tablefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"

	"github.com/npuzzle/npuzzle/internal/job"
)

const (
	magic   = "NPUZTBL\n"
	version = 1

	// Where the header's fields start. The checksum covers everything after it.
	versionAt  = 8
	checksumAt = 12
	sizeAt     = 16
	subjectAt  = 24
	headerSize = 64

	// chunkSize is read or written in one step, and summed while it is in the cache.
	chunkSize = 256 << 10
)

// ErrDamaged says that a file is not the table that its name promises.
var ErrDamaged = errors.New("damaged table file")

// A Table is a table in memory.
type Table struct {
	Subject string // what it is a table of
	Bytes   []byte // numbers in the machine's byte order
	Width   int    // of a number, in bytes
}

var bigEndian = binary.NativeEndian.Uint16([]byte{0, 1}) == 1

// swap converts numbers between the file's byte order and a big-endian machine's.
func (t Table) swap(chunk []byte) {
	for number := range slices.Chunk(chunk, t.Width) {
		slices.Reverse(number)
	}
}

// newHeader returns a header with no checksum.
func newHeader(subject string, size int64) []byte {
	header := make([]byte, headerSize)
	copy(header, magic)
	binary.LittleEndian.PutUint32(header[versionAt:], version)
	binary.LittleEndian.PutUint64(header[sizeAt:], uint64(size))
	copy(header[subjectAt:], subject)
	return header
}

func addToSum(sum uint32, data []byte) uint32 {
	return crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), data)
}

// A File is an open table file whose header is in order.
type File struct {
	Size int64 // of the table, in bytes

	file   *os.File
	header []byte
}

// Open opens the file for a subject. Its error wraps ErrDamaged if the file is
// there, but its header or its length is wrong.
func (d Dir) Open(subject string) (*File, error) {
	info, err := os.Stat(d.path(subject))
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // opening a pipe could hang
		return nil, damaged(d.path(subject), "it is not a plain file")
	}
	file, err := os.Open(d.path(subject))
	if err != nil {
		return nil, err
	}
	f := &File{Size: info.Size() - headerSize, file: file, header: make([]byte, headerSize)}
	if fault := f.readHeader(subject); fault != "" {
		f.Close()
		return nil, damaged(file.Name(), fault)
	}
	return f, nil
}

func damaged(path, fault string) error { return fmt.Errorf("%w %s: %s", ErrDamaged, path, fault) }

func (f *File) readHeader(subject string) (fault string) {
	_, err := io.ReadFull(f.file, f.header)
	want := newHeader(subject, f.Size)
	differ := func(from, to int) bool { return !bytes.Equal(f.header[from:to], want[from:to]) }
	switch {
	case err != nil:
		return "it has no whole header"
	case differ(0, versionAt):
		return "it does not start as a table does"
	case differ(versionAt, checksumAt):
		return fmt.Sprintf("its format is version %d, not %d",
			binary.LittleEndian.Uint32(f.header[versionAt:]), version)
	case differ(subjectAt, headerSize):
		return "it holds another table"
	case differ(sizeAt, subjectAt):
		return "it is not as long as its header says"
	}
	return ""
}

// Close closes the file. Since it was only read, that cannot lose anything.
func (f *File) Close() { _ = f.file.Close() }

// Read fills t. If it returns an error, t must not be used.
func (f *File) Read(w *job.Worker, t Table) error {
	if int64(len(t.Bytes)) != f.Size {
		return damaged(f.file.Name(), "it is not the size of its table")
	}
	sum := addToSum(0, f.header[sizeAt:])
	for chunk := range slices.Chunk(t.Bytes, chunkSize) {
		if _, err := io.ReadFull(f.file, chunk); err != nil {
			return damaged(f.file.Name(), err.Error())
		}
		sum = addToSum(sum, chunk)
		if bigEndian {
			t.swap(chunk)
		}
		if err := w.Step(0, 0); err != nil {
			return err
		}
	}
	if sum != binary.LittleEndian.Uint32(f.header[checksumAt:]) {
		return damaged(f.file.Name(), "its checksum is wrong")
	}
	return nil
}

// Verify reports whether a subject has a file whose header, length and checksum are right.
func (d Dir) Verify(subject string) bool {
	f, err := d.Open(subject)
	if err != nil {
		return false
	}
	defer f.Close()
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	_, err = io.Copy(sum, io.MultiReader(bytes.NewReader(f.header[sizeAt:]), f.file))
	return err == nil && sum.Sum32() == binary.LittleEndian.Uint32(f.header[checksumAt:])
}

// holds reports whether the table's file has exactly its bytes.
func (d Dir) holds(w *job.Worker, t Table) bool {
	f, err := d.Open(t.Subject)
	if err != nil {
		return false
	}
	defer f.Close()
	return f.Size == int64(len(t.Bytes)) && t.write(w, comparison{f.file}) == nil
}

// A comparison is a file that refuses every write that would change it.
type comparison struct{ file io.ReaderAt }

func (c comparison) WriteAt(data []byte, at int64) (int, error) {
	there := make([]byte, len(data))
	if _, err := c.file.ReadAt(there, at); err != nil || !bytes.Equal(there, data) {
		return 0, ErrDamaged
	}
	return len(data), nil
}

// write writes the header last, so that even a copy of an unfinished file is no table.
func (t Table) write(w *job.Worker, file io.WriterAt) error {
	header := newHeader(t.Subject, int64(len(t.Bytes)))
	sum, at := addToSum(0, header[sizeAt:]), int64(headerSize)
	for chunk := range slices.Chunk(t.Bytes, chunkSize) {
		if bigEndian {
			chunk = slices.Clone(chunk)
			t.swap(chunk)
		}
		if _, err := file.WriteAt(chunk, at); err != nil {
			return err
		}
		sum = addToSum(sum, chunk)
		at += int64(len(chunk))
		if err := w.Step(0, 0); err != nil {
			return err
		}
	}
	binary.LittleEndian.PutUint32(header[checksumAt:], sum)
	_, err := file.WriteAt(header, 0)
	return err
}
