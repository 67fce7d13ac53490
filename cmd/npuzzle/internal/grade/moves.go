package grade

import (
	"context"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/internal/text/movetext"
	"github.com/npuzzle/npuzzle/internal/text/source"
)

// MaxMoves is the length of the longest list of moves that the library accepts.
const MaxMoves = movetext.MaxMoves

// A TileMove is a move written as a tile's number, with an optional direction.
type TileMove struct {
	Tile      int
	Direction npuzzle.Move // as written; 0 if none was given

	blank npuzzle.Move // the direction of the blank, if a sequence of boards has shown it
}

// A Player receives moves from Read. Directions are passed on as they were written, so the Player
// decides which notation they are in. It must not keep the slice.
type Player interface {
	Play(directions npuzzle.Moves)
	PlayTile(m TileMove)
}

// Read parses a list of directions or of tiles, and passes them to p as it goes, so its memory use does
// not depend on the length of the list. A mistake in the text is an *npuzzle.ParseError.
func Read(ctx context.Context, text *source.Source, p Player) error {
	const batchSize = 4 << 10
	var directions npuzzle.Moves
	err := movetext.Scan(text, func(step movetext.Step) error {
		if step.Tile != movetext.NoTile {
			p.PlayTile(TileMove{Tile: step.Tile, Direction: npuzzle.Move(step.Dir)})
			return ctx.Err()
		}
		for range step.Count {
			if directions = append(directions, npuzzle.Move(step.Dir)); len(directions) == batchSize {
				p.Play(directions)
				directions = directions[:0]
				if ctx.Err() != nil {
					return ctx.Err()
				}
			}
		}
		return nil
	})
	if err != nil {
		return input.AsParseError(err, npuzzle.ErrIllegalMove)
	}
	p.Play(directions)
	return ctx.Err()
}
