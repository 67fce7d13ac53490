// Package parttext reads and writes the line of text that stores one part of a proof:
//
//	npuzzle-part 1;1 2/0 3;0123456789abcdef;1/1;open;forwards;;;;1;R;0 0 0;7aa68d3be17b4587
//
// docs/proofs.md specifies the fields. Users keep these lines in files, so every later release must
// still read version 1.
//
// This package checks the syntax and the checksum. It does not parse the board, so the caller must
// check that the board is valid and that the moves solve it.
package parttext

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/movetext"
)

// A Part holds the fields of one line.
type Part struct {
	Board         string // in the one-line form
	SplitID       string // a [Checksum] that is the same in all the parts of one split
	Number, Count int    // this is part Number of Count, counting from 1
	Done          bool   // the range has been searched, and holds no solution shorter than Best

	// The part's range is the paths from From up to, but not including, To, in dictionary order. An
	// empty To means that there is no upper limit. If Backwards is set, the paths start at the goal.
	Backwards bool
	From, To  []grid.Dir

	// Partitions suggests the pattern databases that suit the board. It is only advice.
	Partitions [][]uint32 // each group is a set of cells

	LowerBound int        // proven for the board before the split
	Best       []grid.Dir // the shortest solution known

	Expanded, Generated int64
	Elapsed             time.Duration // stored in whole microseconds
}

const (
	// MaxCount is the largest number of parts in one split. It is more than any proof needs.
	MaxCount = 1 << 19

	// MaxSize is the size in bytes of the longest text that [Parse] accepts. It is enough for a
	// row-by-row solution of the largest board.
	MaxSize = 64 << 20
)

const (
	magic          = "npuzzle-part "
	version        = "1"
	separator      = ";"
	checksumDigits = 16
)

// The fields of a line, in order.
const (
	versionField = iota
	boardField
	splitIDField
	numberField
	stateField
	directionField
	fromField
	toField
	partitionsField
	lowerBoundField
	bestField
	statsField
	checksumField
	numFields
)

// The words that stand for Part.Done and Part.Backwards.
var (
	stateWords     = map[bool]string{false: "open", true: "done"}
	directionWords = map[bool]string{false: "forwards", true: "backwards"}
)

var (
	// ErrDamaged is wrapped by the error for a line that starts like a part but is not a valid one.
	ErrDamaged = errors.New("damaged part")

	// ErrNotCanonical reports a field that can be read, but that would be written differently.
	ErrNotCanonical = fmt.Errorf("%w: a field is not in its standard form", ErrDamaged)
)

// Format returns the line for p, including its checksum but no newline.
func Format(p Part) string {
	fields := [numFields]string{
		versionField:    magic + version,
		boardField:      p.Board,
		splitIDField:    p.SplitID,
		numberField:     fmt.Sprintf("%d/%d", p.Number, p.Count),
		stateField:      stateWords[p.Done],
		directionField:  directionWords[p.Backwards],
		fromField:       movetext.Format(p.From),
		toField:         movetext.Format(p.To),
		partitionsField: formatPartitions(p.Partitions),
		lowerBoundField: strconv.Itoa(p.LowerBound),
		bestField:       movetext.Format(p.Best),
		statsField:      fmt.Sprintf("%d %d %d", p.Expanded, p.Generated, p.Elapsed.Microseconds()),
	}
	body := strings.Join(fields[:], separator) // ends with a separator, as the last field is empty
	return body + Checksum(body)
}

// Parse reads a line exactly as [Format] writes it. It ignores surrounding white space.
func Parse(text string) (Part, error) {
	if len(text) > MaxSize {
		return Part{}, fmt.Errorf("not a part of a proof: it is longer than %d MiB", MaxSize>>20)
	}
	line := strings.TrimSpace(text)
	fields, err := splitFields(line)
	if err != nil {
		return Part{}, err
	}
	p, err := parseFields(fields)
	if err != nil {
		return Part{}, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	// parseFields is lenient. Formatting the result again catches whatever it let through, such as
	// an unknown word, a leading zero or a number that overflowed.
	if Format(p) != line {
		return Part{}, ErrNotCanonical
	}
	return p, nil
}

// Prefix returns the text that starts every line for a board, which is given in the one-line form.
func Prefix(board string) string { return magic + version + separator + board + separator }

// Checksum returns the first 16 hex digits of the SHA-256 hash of text.
func Checksum(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:checksumDigits/2])
}

// splitFields returns the fields of a line, after checking its version and its checksum.
func splitFields(line string) ([]string, error) {
	fields := strings.SplitN(line, separator, numFields+1)
	lineVersion, isPart := strings.CutPrefix(fields[versionField], magic)
	if !isPart {
		return nil, fmt.Errorf("not a part of a proof: it does not start with %q", magic+version)
	}
	// A version that is not a number is damage, not a newer format.
	if _, err := strconv.Atoi(lineVersion); err == nil && lineVersion != version {
		return nil, fmt.Errorf("the part's format is version %s, but this release reads only %s", lineVersion, version)
	}
	if len(fields) != numFields {
		return nil, fmt.Errorf("%w: it has %d fields, not %d", ErrDamaged, len(fields), numFields)
	}
	checksum := fields[checksumField]
	if lineVersion != version || checksum != Checksum(strings.TrimSuffix(line, checksum)) {
		return nil, fmt.Errorf("%w: its checksum is wrong", ErrDamaged)
	}
	return fields, nil
}

func parseFields(fields []string) (Part, error) {
	p := Part{
		Board:      fields[boardField],
		SplitID:    fields[splitIDField],
		Done:       fields[stateField] == stateWords[true],
		Backwards:  fields[directionField] == directionWords[true],
		Partitions: parsePartitions(fields[partitionsField]),
	}
	if len(p.SplitID) != checksumDigits || strings.Trim(p.SplitID, "0123456789abcdef") != "" {
		return p, fmt.Errorf("the name of its split is not %d hex digits", checksumDigits)
	}

	var microseconds int64
	numbers := strings.Join([]string{fields[numberField], fields[lowerBoundField], fields[statsField]}, " ")
	_, err := fmt.Sscanf(numbers, "%d/%d %d %d %d %d",
		&p.Number, &p.Count, &p.LowerBound, &p.Expanded, &p.Generated, &microseconds)
	if err != nil {
		return p, errors.New("a numeric field does not hold valid numbers")
	}
	p.Elapsed = time.Duration(microseconds) * time.Microsecond
	if p.Number < 1 || p.Number > p.Count || p.Count > MaxCount {
		return p, fmt.Errorf("it is number %d of %d", p.Number, p.Count)
	}

	if p.From, err = parsePath(fields[fromField]); err != nil {
		return p, err
	}
	if p.To, err = parsePath(fields[toField]); err != nil {
		return p, err
	}
	p.Best, err = parsePath(fields[bestField])
	return p, err
}

// parsePath reads moves written as capital letters. Repeat counts are not allowed, so a short line
// cannot cause a large allocation.
func parsePath(field string) ([]grid.Dir, error) {
	if strings.Trim(field, "ULRD") != "" {
		return nil, errors.New("a list of moves has a character other than U, L, R or D")
	}
	return movetext.Parse[grid.Dir](field)
}

// formatPartitions writes each group in hex, with "+" between groups and a space between partitions.
func formatPartitions(partitions [][]uint32) string {
	texts := make([]string, len(partitions))
	for i, partition := range partitions {
		groups := make([]string, len(partition))
		for j, group := range partition {
			groups[j] = strconv.FormatUint(uint64(group), 16)
		}
		texts[i] = strings.Join(groups, "+")
	}
	return strings.Join(texts, " ")
}

// parsePartitions is the inverse of formatPartitions. It returns no error, because an invalid group
// does not format back to the same text, and Parse checks that.
func parsePartitions(field string) [][]uint32 {
	var partitions [][]uint32
	for text := range strings.FieldsSeq(field) {
		var partition []uint32
		for digits := range strings.SplitSeq(text, "+") {
			group, _ := strconv.ParseUint(digits, 16, 32)
			partition = append(partition, uint32(group))
		}
		partitions = append(partitions, partition)
	}
	return partitions
}

// An IncompleteError is the error for merging a proof that is not finished. It carries the shortest
// solution in any of the parts, which the command prints.
type IncompleteError struct {
	Err  error
	Best []grid.Dir
}

func (e *IncompleteError) Error() string { return e.Err.Error() }
func (e *IncompleteError) Unwrap() error { return e.Err }
