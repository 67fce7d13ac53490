package proof

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

// load sets j.parts from the file, and prepares the file for appending.
func (j *Journal) load() error {
	text, err := io.ReadAll(j.file)
	if err != nil {
		return err
	}
	lines := slices.Collect(Read(bytes.NewReader(text), j.file.Name()))
	lacksNewline := len(text) > 0 && text[len(text)-1] != '\n'
	keepBytes := len(text)
	if lacksNewline && len(lines) > 0 {
		if last := lines[len(lines)-1]; last.Err != nil && IsPartialLine(last.Text, j.board) {
			keepBytes = bytes.LastIndexByte(text, '\n') + 1
			lines = lines[:len(lines)-1]
		}
	}
	if len(lines) == 0 || lacksNewline && j.isStartOfSplit(lines) {
		keepBytes = 0 // the list of open parts was never completed, so start again
	} else if err := j.setParts(lines); err != nil {
		return err
	}
	if keepBytes < len(text) {
		// Truncate by name, because Windows cannot truncate a file that is open for appending.
		return os.Truncate(j.file.Name(), int64(keepBytes))
	}
	if lacksNewline {
		_, err = j.file.WriteString("\n")
	}
	return err
}

// isStartOfSplit reports whether lines are the first parts, but not all the parts, of one split of the
// journal's board, in order and still open.
func (j *Journal) isStartOfSplit(lines []Line) bool {
	for i, line := range lines {
		number, count := line.Part.Index()
		if line.Err != nil || line.Part.Done() || number != i+1 || number == count ||
			line.CheckSameSplit(lines[0]) != nil {
			return false
		}
	}
	return lines[0].Part.Board().Equal(j.board)
}

// setParts sets j.parts from at least one line, and warns about each damaged one. It returns
// an error unless the other lines hold all the parts of one split of the journal's board.
func (j *Journal) setParts(lines []Line) error {
	firstValid := slices.IndexFunc(lines, func(l Line) bool { return l.Err == nil })
	if firstValid < 0 {
		return lines[0].Err
	}
	first := lines[firstValid]
	if b := first.Part.Board(); !b.Equal(j.board) {
		return fmt.Errorf("%s is the journal of another board, %s", j.file.Name(), format.Truncate(b.Line()))
	}
	var valid []Line
	for _, line := range lines {
		if line.Err != nil {
			j.warn(line.Err)
			continue
		}
		if err := line.CheckSameSplit(first); err != nil {
			return err
		}
		valid = append(valid, line)
	}
	distinct := BySplit(valid)[0]
	if _, count := first.Part.Index(); len(distinct) < count {
		return fmt.Errorf("%s lacks %d of its %d parts, so the search cannot resume from it",
			j.file.Name(), count-len(distinct), count)
	}
	for _, line := range distinct {
		j.parts = append(j.parts, line.Part)
	}
	return nil
}
