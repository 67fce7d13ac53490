package movetext

import (
	"fmt"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A gap is the set of separators that have come since the last move.
type gap uint8

const (
	spaceGap gap = 1 << iota
	commaGap     // or anything else that separates two items, whatever they are
	lineGap
)

// A list turns directions and numbers into steps. It holds back a token until the next one shows what
// it means.
type list struct {
	emit  func(Step) error
	err   error // the first error; nothing is emitted after it
	total int   // the number of moves emitted
	gap   gap

	// A number that is alone on the first line is the length of the list, unless tiles follow it directly.
	length    int
	lengthAt  place
	hasLength bool
	mayBeTile bool

	hasTiles bool
	tile     Step // the last tile, which a direction may follow; Count is 0 if there is none
	tileAt   place

	afterWord       bool  // the last move was a letter or a word
	arrow           place // a right arrow after such a move; Line is 0 if there is none
	arrowsSeparate  bool  // a right arrow has been read as a separator
	arrowsMayBeMove bool  // an arrow has been read as a move, or two words on a line had none between them
}

func (l *list) fail(err error) {
	if l.err == nil {
		l.err = err
	}
}

func (l *list) separate(g gap) { l.gap |= g }

// isEmpty reports whether there has been no move, apart from a number that may be the length.
func (l *list) isEmpty() bool { return l.total == 0 && !l.hasTiles }

// endsInNumber reports whether the last token was a tile with no direction.
func (l *list) endsInNumber() bool { return l.tile.Count > 0 && l.tile.Dir == 0 }

func (l *list) send(at place, step Step) {
	switch {
	case l.err != nil:
	case step.Count > MaxMoves-l.total:
		l.err = at.newError(fmt.Sprintf("takes the list beyond %d moves", MaxMoves))
	default:
		step.Position = at.Position
		l.total += step.Count
		l.err = l.emit(step)
	}
}

// addDirection adds a move to a list that has no tiles.
//
// A right arrow between two letters or words separates them, unless a comma makes it an item of its own.
// If the same list has an arrow that is a move, or omits a separating one, it is ambiguous.
func (l *list) addDirection(at place, d grid.Dir, count int, isArrow, hasCount bool) {
	adjoins := l.gap&commaGap == 0
	switch {
	case l.arrow.Line > 0 && adjoins && !isArrow:
		l.arrow, l.arrowsSeparate = place{}, true
	case l.arrow.Line > 0:
		l.flush()
	case l.afterWord && !isArrow && l.gap != 0 && l.gap&lineGap == 0:
		l.arrowsMayBeMove = true
	}
	if isArrow && d == grid.Right && !hasCount && l.afterWord && adjoins {
		l.arrow = at
	} else {
		l.sendDirection(at, d, count, isArrow)
	}
	l.afterWord, l.gap, l.mayBeTile = !isArrow, 0, false
}

func (l *list) sendDirection(at place, d grid.Dir, count int, isArrow bool) {
	if l.arrowsMayBeMove = l.arrowsMayBeMove || isArrow; l.arrowsMayBeMove && l.arrowsSeparate {
		l.fail(at.newError("makes it ambiguous whether a right arrow is a move or a separator: " +
			"put an arrow between all the moves, or use commas"))
	}
	l.send(at, Step{Dir: d, Count: count, Tile: NoTile})
}

// addNumber adds a tile, or the length of the list. isAlone says whether it is all that its line holds.
func (l *list) addNumber(at place, n int, isAlone bool) {
	switch {
	case l.total > 0 && !l.hasTiles:
		l.fail(at.newError(notAMove))
	case isAlone && l.isEmpty() && !l.hasLength:
		l.length, l.lengthAt, l.hasLength, l.mayBeTile = n, at, true, true
	default:
		l.sendLengthAsTile()
		l.flush()
		l.tile, l.tileAt, l.hasTiles = Step{Tile: n, Count: 1}, at, true
	}
	l.gap = 0
}

// sendLengthAsTile emits the number on the first line as a tile, if it can be one.
func (l *list) sendLengthAsTile() {
	if l.mayBeTile {
		l.hasLength, l.mayBeTile, l.hasTiles = false, false, true
		l.send(l.lengthAt, Step{Tile: l.length, Count: 1})
	}
}

// addTileDirection gives the last tile its direction. A right arrow separates two tiles instead, unless it
// is joined only to the first. The tile alone decides the move, so either reading makes the same one.
func (l *list) addTileDirection(at place, d grid.Dir, isArrow bool, next string) {
	_, digits := leadingNumber(next)
	switch {
	case isArrow && d == grid.Right && l.tile.Count > 0 && (digits > 0 || l.gap != 0 && startsWithNumber(next)):
		l.flush()
	case !l.endsInNumber():
		l.fail(at.newError("is one direction too many: a tile may have one direction after it, but no more"))
	default:
		l.tile.Dir = d
	}
	l.gap = 0
}

// flush emits the tile or the arrow that is being held back.
func (l *list) flush() {
	if l.tile.Count > 0 {
		l.send(l.tileAt, l.tile)
	}
	if l.arrow.Line > 0 {
		l.sendDirection(l.arrow, grid.Right, 1, true)
	}
	l.tile, l.arrow = Step{}, place{}
}

// finish ends the list.
func (l *list) finish() {
	if l.length > 0 {
		l.sendLengthAsTile()
	}
	l.flush()
	if l.hasLength && l.length != l.total {
		unit := "moves"
		if l.length == 1 {
			unit = "move"
		}
		l.fail(l.lengthAt.NewError(fmt.Sprintf("the first line says %d %s, but %d follow", l.length, unit, l.total)))
	}
}
