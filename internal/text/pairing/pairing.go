// Package pairing gives each board its goal. The parsers of all the formats pass it the grids and the
// titles that they find, in order. docs/input.md has its rules, under "Goals".
//
// A board is held until it is clear that no goal follows. A reader of a pipe may have it sooner, through
// [Pairer.SendEarly]. That changes nothing in how the later text is read, so the boards never depend on
// how the input was divided into reads. If the board's goal does follow, it becomes an error.
package pairing

import (
	"cmp"
	"fmt"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A Role is what a title says about the grid that follows it.
type Role int

// The roles of titles.
const (
	Plain     Role = iota // says nothing
	Start                 // calls it the start, so a goal is likely to follow
	MaybeGoal             // calls it a goal if a board came before, as "Goal for part two" does
	NewPuzzle             // starts another puzzle, as "Case 2" does
	Arrow                 // is not a title but an arrow, so it is the goal of the board before
	Goal                  // calls it the goal and nothing else, as "Goal state:" does
)

// A Title is a title, a label or an arrow.
type Title struct {
	Role Role
	syntax.Position
	Quoted string // its text, for messages

	// MayBeClosing is true for a word such as "End", which closes the text if no grid follows it.
	MayBeClosing bool
}

// A Pairer turns a sequence of grids and titles into a queue of results. The zero value is ready to use.
type Pairer struct {
	// ByOrder makes every second grid the goal of the one before, whatever their titles.
	ByOrder bool
	// HasDefaultGoal is true if the caller has chosen the goal of boards that give none.
	HasDefaultGoal bool

	results []syntax.Result
	grids   int   // the number of calls of AddGrid
	title   Title // of the next grid
	last    *candidate
	used    string // the title of the last goal
	shared  *sharedGoal

	endsWithGoal bool // the last result is a board that the latest call has given its goal
}

// A candidate is the latest board, while a goal may still follow it.
type candidate struct {
	board      syntax.Board // its Grid is nil if it was an error, and then its goal is dropped too
	isComplete bool         // its text could be neither part of a larger grid nor labelled afterwards
	awaitsGoal bool         // it was called the start, so it is never sent early
	wasSent    bool
	otherTitle *Title // a title after the board that names nothing
}

// A sharedGoal came before any board, and applies to the boards that follow, up to the next such goal.
type sharedGoal struct {
	syntax.Result
	title Title
	uses  int
}

// Next removes the first result from the queue. It returns false if there is none.
func (p *Pairer) Next() (r syntax.Result, ok bool) {
	if len(p.results) == 0 {
		return r, false
	}
	r, p.results = p.results[0], p.results[1:]
	return r, true
}

// Waiting returns the queue of results. The caller must not change it.
func (p *Pairer) Waiting() []syntax.Result { return p.results }

// Grids returns the number of grids that have been added, including goals and errors.
func (p *Pairer) Grids() int { return p.grids }

// ExpectsGoal reports whether the next grid will be taken as a goal.
func (p *Pairer) ExpectsGoal() bool {
	return p.title.Role == Goal || p.title.Role == Arrow || p.ByOrder && p.last != nil
}

// GoalShape returns the shape of the board that the next grid will be the goal of, or the zero Shape.
func (p *Pairer) GoalShape() grid.Shape {
	if p.ExpectsGoal() && p.holdsBoard() {
		return p.last.board.Shape
	}
	return grid.Shape{}
}

// ExpectsStart reports whether the next grid has been called a start.
func (p *Pairer) ExpectsStart() bool { return p.title.Role == Start || p.ByOrder }

func (p *Pairer) holdsBoard() bool { return p.last != nil && p.last.board.Grid != nil }

// AddError queues an error that belongs to no grid. It does nothing if err is nil.
func (p *Pairer) AddError(err *syntax.Error) {
	if err != nil {
		p.results = append(p.results, syntax.Result{Err: err})
	}
}

// AddTitle takes a title or an arrow.
func (p *Pairer) AddTitle(t Title) {
	switch {
	case t.Role == Arrow:
		p.title = t
	case t.Role == Goal, t.Role == MaybeGoal && p.last != nil:
		if p.title.Role != Arrow && p.title.Role != Goal {
			p.title, p.title.Role = t, Goal
		}
	case p.ByOrder:
	case t.Role == Start:
		p.rejectMissingGoal()
		p.release()
		p.title = t
	case t.Role == NewPuzzle && !p.ExpectsGoal():
		p.release()
	case t.Role == Plain && p.last != nil:
		p.last.otherTitle = &t
	}
}

// AddGrid takes a grid, or the error that was found in its place. It may be a board or a goal.
func (p *Pairer) AddGrid(g *syntax.Grid, err *syntax.Error) { p.add(syntax.Board{Grid: g}, err) }

func (p *Pairer) add(b syntax.Board, err *syntax.Error) {
	if p.grids, p.endsWithGoal = p.grids+1, false; err != nil && err.Grid != nil {
		b.Grid, err = err.Grid, nil
	}
	if p.ByOrder && p.title.Role == Goal {
		p.title = Title{}
	}
	if p.ExpectsGoal() {
		p.AddGoal(syntax.Goal{Grid: b.Grid}, err)
		return
	}
	if c := p.last; p.holdsBoard() && c.awaitsGoal && c.otherTitle != nil && err == nil && b.Shape == c.board.Shape {
		c.board.Doubt = c.otherTitle.NewError(fmt.Sprintf("the start above has no goal, but %s may be meant as one; "+
			`if so, call it "Goal:", and otherwise %s`, c.otherTitle.Quoted, syntax.GiveTheGoal))
	}
	p.release()
	needsOwnGoal := p.shared == nil || p.shared.uses > 0
	p.last = &candidate{awaitsGoal: p.ByOrder || p.title.Role == Start && needsOwnGoal}
	if p.title = (Title{}); err == nil {
		p.last.board = b
		return
	}
	if p.results = append(p.results, syntax.Result{Board: syntax.Board{Record: b.Record}, Err: err}); p.shared != nil {
		p.shared.uses++
	}
}

// AddBoard takes a whole line or record: a board with any goal of its own, or an error.
func (p *Pairer) AddBoard(b syntax.Board, err *syntax.Error) {
	if costs := b.Costs; costs != nil {
		b.Costs = nil
		defer p.AddCosts(costs, nil)
	}
	p.add(b, err)
	if p.MarkComplete(); b.Goal.IsZero() {
		return
	}
	if err != nil {
		p.title = Title{Role: Arrow, Position: err.Position}
	} else {
		p.title = Title{Role: Arrow, Position: b.Position}
	}
	if b.Goal.Grid != nil {
		p.AddGrid(b.Goal.Grid, nil)
	} else {
		p.AddGoal(b.Goal, nil)
	}
}

// AddGoal takes the goal that the last title announced, or the error that was found in its place.
func (p *Pairer) AddGoal(goal syntax.Goal, err *syntax.Error) {
	result, title := syntax.Result{Board: syntax.Board{Goal: goal}, Err: err}, p.title
	p.title, p.used, p.endsWithGoal = Title{}, title.Quoted, false
	isLabelled := title.Role == Goal && !p.ByOrder
	goalsComeFirst := isLabelled && p.shared != nil
	switch {
	case goalsComeFirst && p.holdsBoard() && p.shared.uses > 0:
		p.send(syntax.Result{Err: title.NewError("it is ambiguous whether this goal is for the board before it " +
			"or the one after: give each board a goal of its own")}, title)
		p.shared = &sharedGoal{syntax.Result{Err: title.NewError("its goal is in doubt")}, title, 1}
	case goalsComeFirst, isLabelled && p.last == nil:
		p.release()
		p.rejectUnusedGoal()
		p.AddError(err)
		p.shared = &sharedGoal{Result: result, title: title}
	case p.holdsBoard():
		p.send(result, title)
		p.endsWithGoal = true
	case p.last == nil && err != nil:
		p.AddError(err)
	case p.last == nil:
		p.AddError(title.NewError("this goal has no board before it"))
	}
	p.last = nil
}

// AddCosts takes the costs at the end of the latest line, or the error that was found in their place.
func (p *Pairer) AddCosts(costs *syntax.Costs, err *syntax.Error) {
	var b *syntax.Board
	switch {
	case p.holdsBoard() && !p.last.wasSent:
		if b = &p.last.board; err != nil {
			p.results = append(p.results, syntax.Result{Board: syntax.Board{Record: b.Record}, Err: err})
			p.last.board = syntax.Board{}
			return
		}
	case p.endsWithGoal && len(p.results) > 0:
		r := &p.results[len(p.results)-1]
		if b = &r.Board; r.Err == nil {
			r.Err = cmp.Or(err, costs.Check(b.Tiles))
		}
		if r.Err == nil && b.Costs != nil && b.Costs.String() != costs.String() {
			r.Err = costs.NewError("the start and its goal have different costs")
		}
	case p.last != nil && !p.holdsBoard(): // Its board was an error.
		return
	case err == nil:
		err = costs.NewError("these costs belong to no board: write them at the end of each board's line")
		fallthrough
	default:
		p.AddError(err)
		return
	}
	b.Costs = costs
}

// MarkComplete records that the text of the latest grid can only be a whole board.
func (p *Pairer) MarkComplete() {
	if p.last != nil {
		p.last.isComplete = true
	}
}

// IsComplete reports whether MarkComplete has been called for the latest grid.
func (p *Pairer) IsComplete() bool { return p.last != nil && p.last.isComplete }

// SendEarly queues the latest board now, unless its goal is expected to follow.
func (p *Pairer) SendEarly() {
	if p.holdsBoard() && !p.last.awaitsGoal && !p.ExpectsGoal() {
		p.sendWithSharedGoal()
	}
}

// Finish queues what remains at the end of the input.
func (p *Pairer) Finish() {
	p.rejectMissingGoal()
	if p.ByOrder && p.holdsBoard() {
		p.AddError(p.last.board.NewError("the boards are read in pairs, but this one has no goal after it"))
		p.last = nil
	}
	p.release()
	p.rejectUnusedGoal()
}

// release queues the latest board, once it is clear that no goal follows.
func (p *Pairer) release() {
	if p.holdsBoard() {
		p.sendWithSharedGoal()
		if p.shared != nil {
			p.shared.uses++
		}
	}
	p.last = nil
}

// sendWithSharedGoal queues the latest board with the shared goal, if there is one.
func (p *Pairer) sendWithSharedGoal() {
	switch {
	case p.last.wasSent:
	case p.shared == nil:
		p.send(syntax.Result{}, Title{})
	case p.shared.Err != nil:
		cause := fmt.Sprintf("this board's goal, on line %d, could not be read", p.shared.Err.Line)
		p.send(syntax.Result{Err: p.last.board.NewError(cause)}, p.shared.title)
	default:
		p.send(p.shared.Result, p.shared.title)
	}
}

// send queues the latest board with the goal of r, which has the given title. An error in the goal is an
// error in the board.
func (p *Pairer) send(r syntax.Result, title Title) {
	b := p.last.board
	if r.Err == nil {
		if b, r.Err = b.WithGoal(r.Board.Goal); r.Err != nil && r.Err.Line < b.Line { // It is in a shared goal.
			r.Err = r.Err.NewError(fmt.Sprintf("%s (this is the goal of the board on line %d)", r.Err.Cause, b.Line))
		}
	} else if b.Loose != nil {
		_, r.Err = b.WithGoal(syntax.Goal{Layout: grid.Layouts[0]}) // Its own mistake comes first.
	}
	if r.Err == nil {
		r.Err = b.Costs.Check(b.Tiles)
	}
	if r.Err == nil && b.Goal.IsZero() && !p.HasDefaultGoal {
		r.Err = b.Doubt
	}
	if p.last.wasSent {
		r.Err = title.NewError(fmt.Sprintf("this goal came after the board on line %d had been read without it: "+
			`write it after "->" on the same line, or put "Start:" before the board`, b.Line))
	}
	p.results = append(p.results, syntax.Result{Board: b, Err: r.Err})
	p.last.wasSent = true
}

// rejectMissingGoal reports a goal that was announced and never came.
func (p *Pairer) rejectMissingGoal() {
	if p.title.MayBeClosing && p.title.Quoted != p.used {
		p.title = Title{}
	}
	if p.title.Role == Arrow || p.title.Role == Goal && (!p.ByOrder || p.holdsBoard()) {
		p.AddGoal(syntax.Goal{}, p.title.NewError("no goal follows "+p.title.Quoted))
	}
}

// rejectUnusedGoal reports a shared goal that no board has used.
func (p *Pairer) rejectUnusedGoal() {
	if p.shared != nil && p.shared.uses == 0 && p.shared.Err == nil {
		p.AddError(p.shared.title.NewError("this goal has no board before it or after it"))
	}
}
