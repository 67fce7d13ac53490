package notation

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/message"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/stream"
)

// MaxMoves is the length of the longest list of moves that the library accepts.
const MaxMoves = 128_000_000

// A TileMove is a move written as a tile's number, with an optional direction.
type TileMove struct {
	Tile      int
	Direction npuzzle.Move // as written; 0 if none was given
}

// A Player receives moves from Read. Directions are passed on as they were written, so the Player
// decides which notation they are in.
type Player interface {
	Play(directions npuzzle.Moves)
	PlayTile(m TileMove)
}

// Read parses a list of moves and passes them to p as it goes, so its memory use does not depend on
// the length of the list. Error messages number the lines from firstLine. The list has one of these
// forms:
//
//	directions, as npuzzle.ParseMoves reads them    U2 L down
//	a line with the number of moves, then those     3⏎ U U L
//	tiles                                           6 8 2
//	tiles, each with its direction                  6D, 8 down, 2R
func Read(ctx context.Context, text io.Reader, firstLine int, p Player) error {
	r := &reader{player: p, line: firstLine, column: 1, firstNumber: -1}
	for chunk := range stream.Scan(ctx, text, splitChunks) {
		if chunk.Err != nil {
			return chunk.Err
		}
		for line := range strings.Lines(stripUTF16(chunk.Text)) {
			if err := r.readLine(line); err != nil {
				return err
			}
		}
	}
	if r.form == countOrTileForm && r.firstNumber > 0 {
		r.pending = []TileMove{{Tile: r.firstNumber}}
	}
	r.flush()
	if r.form == directionsForm && r.firstNumber >= 0 && r.firstNumber != r.directions {
		return fmt.Errorf("the first line says %s, but %d follow", message.Count(r.firstNumber, "move"), r.directions)
	}
	return ctx.Err()
}

// A reader holds the state of Read between lines.
type reader struct {
	player       Player
	line, column int // the position of the next text
	directions   int // the number of moves read in directionsForm

	form        listForm
	pending     []TileMove // the last tile, held back because its direction may be in the next chunk
	firstNumber int        // the number that is alone on the first line, or -1
}

// A listForm is what a reader has found out about the form of its list.
type listForm uint8

const (
	unknownForm     listForm = iota
	countOrTileForm          // one number on a line of its own, which may be a count or a tile
	directionsForm
	tilesForm
)

// stripUTF16 removes byte order marks and zero bytes, which converts ASCII text from UTF-16.
var stripUTF16 = strings.NewReplacer("\x00", "", "\xff\xfe", "", "\xfe\xff", "").Replace

var (
	startsWithNumber = regexp.MustCompile(`^[\s,;"'\[({\x{feff}]*\d`)
	loneNumber       = regexp.MustCompile(`^[\s\x{feff}]*(\d+)\s*(#.*\s*)?$`)
	// tileListToken matches a comment, a number, or the text between two of those.
	tileListToken = regexp.MustCompile(`#.*|\d+|[^#\d]+`)
)

// readLine reads a line, or part of a long line.
func (r *reader) readLine(text string) (err error) {
	if r.form == unknownForm || r.form == countOrTileForm {
		r.detectForm(text)
	}
	switch r.form {
	case directionsForm:
		var moves npuzzle.Moves
		moves, err = r.parseDirections(text, r.column)
		r.directions += len(moves)
		if r.directions > MaxMoves {
			return fmt.Errorf("line %d: the list goes beyond %d moves", r.line, MaxMoves)
		}
		r.player.Play(moves)
	case tilesForm:
		err = r.readTiles(text)
	}
	r.column += utf8.RuneCountInString(text)
	if strings.HasSuffix(text, "\n") {
		r.line++
		r.column = 1
	}
	return err
}

// detectForm updates r.form from a line. An empty line or a comment leaves it unchanged.
func (r *reader) detectForm(text string) {
	lone := loneNumber.FindStringSubmatch(text)
	switch {
	case lone != nil && r.form == unknownForm:
		r.form = countOrTileForm
		r.firstNumber, _ = strconv.Atoi(lone[1]) // on overflow, Atoi returns the largest int
	case startsWithNumber.MatchString(text):
		if r.form == countOrTileForm {
			r.pending = []TileMove{{Tile: r.firstNumber}}
		}
		r.form = tilesForm
	default:
		if moves, err := npuzzle.ParseMoves(text); err != nil || len(moves) > 0 {
			r.form = directionsForm
		}
	}
}

// parseDirections calls npuzzle.ParseMoves on text that starts at the given column of the current
// line, and corrects the position in any error.
func (r *reader) parseDirections(text string, column int) (npuzzle.Moves, error) {
	moves, err := npuzzle.ParseMoves(text)
	var parseErr *npuzzle.ParseError
	if errors.As(err, &parseErr) {
		parseErr.Line = r.line
		parseErr.Column += column - 1
	}
	return moves, err
}

func (r *reader) readTiles(text string) error {
	column := r.column
	for _, token := range tileListToken.FindAllString(text, -1) {
		if '0' <= token[0] && token[0] <= '9' {
			r.flush()
			tile, _ := strconv.Atoi(token)
			r.pending = append(r.pending, TileMove{Tile: tile})
		} else if err := r.readTileDirection(token, column); err != nil {
			return err
		}
		column += utf8.RuneCountInString(token)
	}
	return nil
}

// readTileDirection reads the text after a tile, which may give the direction of that tile's move.
func (r *reader) readTileDirection(text string, column int) error {
	directions, err := r.parseDirections(strings.NewReplacer(":", " ", "-", " ").Replace(text), column)
	switch {
	case err != nil || len(directions) == 0:
		return err
	case len(directions) > 1 || len(r.pending) == 0 || r.pending[0].Direction != 0:
		return fmt.Errorf("line %d, column %d: a tile may have one direction after it, but no more", r.line, column)
	}
	r.pending[0].Direction = directions[0]
	return nil
}

// flush plays the pending tile, if there is one.
func (r *reader) flush() {
	for _, m := range r.pending {
		r.player.PlayTile(m)
	}
	r.pending = r.pending[:0]
}

// splitChunks is a bufio.SplitFunc that returns all the complete lines in data. It splits a long
// line before the last direction letter, arrow or separator that precedes any comment. That never
// splits a word, because "up", "down", "left" and "right" have those letters only at the start.
func splitChunks(data []byte, atEOF bool) (advance int, token []byte, err error) {
	const longLine = 1 << 10
	end := bytes.LastIndexByte(data, '\n') + 1
	if atEOF {
		end = len(data)
	} else if end == 0 && len(data) >= longLine {
		beforeComment, _, _ := bytes.Cut(data, []byte("#"))
		end = bytes.LastIndexAny(beforeComment, "udlrUDLR ,←↑→↓")
	}
	if end <= 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}
