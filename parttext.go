package npuzzle

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/npuzzle/npuzzle/internal/optimal"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// This file has the text form of a Part, which docs/proofs.md describes.

const (
	partMagic   = "npuzzle-part "
	partVersion = "1"
	longestPart = 64 << 20 // bytes; enough for the first answer on the largest board
)

// The fields of a part's line, in order. Semicolons part them.
const (
	versionField = iota
	boardField
	splitField
	numberField
	stateField
	directionField
	fromField
	toField
	viewsField
	boundField
	bestField
	statsField
	checksumField
	partFields
)

var (
	stateWords     = map[bool]string{false: "open", true: "done"}
	directionWords = map[bool]string{false: "forwards", true: "backwards"}
)

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:8])
}

// nameSplit returns a name for the split of a whole proof into some shares.
func (p Part) nameSplit(shares []optimal.Range) string {
	return digest(fmt.Sprint(p.board.Line(), p.bound, p.best, shares))
}

// MarshalText returns the part's line, with no newline.
func (p Part) MarshalText() ([]byte, error) {
	if p.board == nil {
		return nil, errZeroPart
	}
	var views []string
	for _, view := range p.share.Views {
		groups := make([]string, len(view))
		for i, homes := range view {
			groups[i] = strconv.FormatUint(uint64(homes), 16)
		}
		views = append(views, strings.Join(groups, "+"))
	}
	fields := [partFields]string{
		versionField:   partMagic + partVersion,
		boardField:     p.board.Line(),
		splitField:     p.split,
		numberField:    fmt.Sprintf("%d/%d", p.number, p.count),
		stateField:     stateWords[p.done],
		directionField: directionWords[p.share.Backwards],
		fromField:      movesOf(p.share.From).String(),
		toField:        movesOf(p.share.To).String(),
		viewsField:     strings.Join(views, " "),
		boundField:     strconv.Itoa(p.bound),
		bestField:      p.best.String(),
		statsField:     fmt.Sprint(p.stats.Expanded, p.stats.Generated, p.stats.Elapsed.Microseconds()),
	}
	line := strings.Join(fields[:], ";")
	return []byte(line + digest(line)), nil
}

// UnmarshalText reads a line that MarshalText wrote, of up to 64 MiB, with any space round it.
// It returns an error, and leaves p as it was, if the line is damaged or its solution is none.
func (p *Part) UnmarshalText(text []byte) error {
	if len(text) > longestPart {
		return fmt.Errorf("not a part of a proof: it is longer than %d MiB", longestPart>>20)
	}
	line := strings.TrimSpace(strings.TrimPrefix(string(text), "\ufeff"))
	fields := strings.SplitN(line, ";", partFields+1)
	version, isPart := strings.CutPrefix(fields[versionField], partMagic)
	_, notANumber := strconv.Atoi(version)
	switch last := fields[len(fields)-1]; {
	case !isPart:
		return fmt.Errorf("not a part of a proof: it does not start with %q", partMagic+partVersion)
	case version != partVersion && notANumber == nil:
		return fmt.Errorf("the part's format is version %s, but this release reads only %s", version, partVersion)
	case len(fields) != partFields:
		return fmt.Errorf("damaged part: it has %d fields, not %d", len(fields), partFields)
	case version != partVersion || last != digest(strings.TrimSuffix(line, last)):
		return errors.New("damaged part: its checksum is wrong")
	}
	read, err := partOf(fields)
	if err == nil {
		err = read.check()
	}
	if err != nil {
		return fmt.Errorf("damaged part: %w", err)
	}
	// Whatever would not be written so has been read too loosely.
	if again, _ := read.MarshalText(); string(again) != line {
		return errors.New("damaged part: a field is not in its standard form")
	}
	*p = read
	return nil
}

func partOf(fields []string) (p Part, err error) {
	p.split = fields[splitField]
	p.done = fields[stateField] == stateWords[true]
	p.share.Backwards = fields[directionField] == directionWords[true]
	if p.board, err = Parse(fields[boardField]); err != nil {
		return p, err
	}
	var microseconds int64
	numbers := strings.Join([]string{fields[numberField], fields[boundField], fields[statsField]}, " ")
	_, err = fmt.Sscanf(numbers, "%d/%d %d %d %d %d",
		&p.number, &p.count, &p.bound, &p.stats.Expanded, &p.stats.Generated, &microseconds)
	if err != nil {
		return p, errors.New("a field that should be numbers is not")
	}
	p.stats.Elapsed = time.Duration(microseconds) * time.Microsecond

	var from, to Moves
	for field, moves := range map[int]*Moves{fromField: &from, toField: &to, bestField: &p.best} {
		if strings.Trim(fields[field], "UDLR") != "" || strings.ContainsAny(fields[field], "0123456789") {
			return p, errors.New("a field that should be moves is not")
		}
		if *moves, err = ParseMoves(fields[field]); err != nil {
			return p, err
		}
	}
	p.share.From, p.share.To = pathOf(from), pathOf(to)
	for view := range strings.FieldsSeq(fields[viewsField]) {
		var partition pdb.Partition
		for group := range strings.SplitSeq(view, "+") {
			homes, _ := strconv.ParseUint(group, 16, 32) // a bad one is not written back the same
			partition = append(partition, pattern.Cells(homes))
		}
		p.share.Views = append(p.share.Views, partition)
	}
	return p, nil
}

// check returns an error if the part contradicts itself.
func (p Part) check() error {
	end := p.board.Clone()
	switch {
	case p.number < 1 || p.number > p.count || p.count > mostParts:
		return fmt.Errorf("it is number %d of %d", p.number, p.count)
	case len(p.split) != len(digest("")) || strings.Trim(p.split, "0123456789abcdef") != "":
		return errors.New("the name of its split is not 16 hex digits")
	case end.Apply(p.best) != nil || !end.IsWinner():
		return errors.New("its moves do not solve its board")
	case p.bound < 0 || p.bound > len(p.best) || (len(p.best)-p.bound)%2 != 0:
		return fmt.Errorf("its bound, %d, does not suit a solution of %d moves", p.bound, len(p.best))
	}
	return p.share.Check(p.board.puzzle(), p.bound)
}
