package freeform

import (
	"fmt"
	"slices"
	"strings"
)

// A pairing gives each board its goal. A board is held until it is known that no goal follows.
type pairing struct {
	byOrder bool // every second board is a goal, whatever its label
	ready   []result

	state   pairState
	held    *Grid // in the state holding
	isWhole bool  // held came from one whole line, and need not wait on a pipe
	patient bool  // held is called the start, and waits even on a pipe

	next   role // what the next block has been called
	nextAt span

	// A goal that came before any board is for those that follow, until the next such.
	early      result
	earlyAt    span // zero if there is none
	earlyTaken int  // times
}

type pairState uint8

const (
	between pairState = iota // puzzles
	holding                  // a board, whose goal may follow
	void                     // the last board was a fault, so a goal that follows is dropped with it
)

type result struct {
	board Board
	fault *Error
}

func (p *pairing) report(fault *Error) {
	if fault != nil {
		p.ready = append(p.ready, result{fault: fault})
	}
}

// expectsGoal reports whether the next block will be taken for a goal.
func (p *pairing) expectsGoal() bool {
	return p.next == goalTitle || p.next == arrowGoal || p.byOrder && p.state != between
}

// announce takes a title or a label.
func (p *pairing) announce(text span) {
	switch role := roleOf(text); {
	case role == goalTitle, role == maybeGoal && p.state != between:
		if p.next != arrowGoal && p.next != goalTitle {
			p.next, p.nextAt = goalTitle, text.trim(" \t")
		}
	case p.byOrder:
	case role == startTitle:
		p.endPromise()
		p.release()
		p.next = startTitle
	case role == puzzleTitle && !p.expectsGoal():
		p.release()
	}
}

// announceArrow says that the next block is the goal of the last.
func (p *pairing) announceArrow(at span) { p.next, p.nextAt = arrowGoal, at }

// endPromise reports a goal that was promised and never came.
func (p *pairing) endPromise() {
	if p.next == arrowGoal || p.next == goalTitle && (!p.byOrder || p.state == holding) {
		p.takeGoal(result{fault: p.nextAt.fault("no goal follows " + p.nextAt.quote())})
	}
}

// take takes the outcome of a block.
func (p *pairing) take(g *Grid, fault *Error) {
	if p.byOrder && p.next == goalTitle {
		p.next = plainTitle
	}
	if p.expectsGoal() {
		p.takeGoal(result{Board{Goal: g}, fault})
		return
	}
	p.release()
	p.state, p.held = holding, g
	p.isWhole = false
	p.patient = p.byOrder || p.next == startTitle && (p.earlyAt.line == nil || p.earlyTaken > 0)
	p.next = plainTitle
	if fault != nil {
		p.state = void
		p.earlyTaken++
		p.report(fault)
	}
}

func isLayout(text span) bool {
	return slices.Contains(layoutWords, strings.ToLower(text.trim(" \t,;}").text()))
}

// takeName takes a goal that is given by name.
func (p *pairing) takeName(name span) {
	if isLayout(name) {
		p.takeGoal(result{board: Board{Layout: strings.ToLower(name.text())}})
	} else {
		p.takeGoal(result{fault: name.fault("unknown goal " + name.quote() + ": write last, first, spiral or a board")})
	}
}

// takeGoal gives a goal to the board before it, or keeps it for those after.
func (p *pairing) takeGoal(goal result) {
	at, isLabelled := p.nextAt, p.next == goalTitle && !p.byOrder
	p.next = plainTitle
	comesFirst := p.earlyAt.line != nil && isLabelled
	switch {
	case comesFirst && p.state == holding && p.earlyTaken > 0:
		p.state = between
		p.report(at.fault("it is ambiguous whether this goal is for the board before it or the one after: " +
			"give each board a goal of its own"))
		p.early = result{fault: at.fault("its goal is in doubt")}
		p.earlyTaken = 1
	case comesFirst, isLabelled && p.state == between:
		p.release()
		p.reportUnusedGoal()
		p.report(goal.fault)
		p.early, p.earlyAt, p.earlyTaken = goal, at, 0
	case p.state == holding:
		p.complete(goal)
	case p.state == between && goal.fault != nil:
		p.report(goal.fault)
	case p.state == between:
		p.report(at.fault("this goal has no board before it"))
	}
	p.state = between
}

// complete gives the held board a goal. A fault in its goal is a fault in the board.
func (p *pairing) complete(r result) {
	r.board.Grid = p.held
	if goal := r.board.Goal; r.fault == nil && goal != nil && goal.Shape != p.held.Shape {
		r.fault = &Error{goal.Position, fmt.Sprintf("the goal is %v, but the board is %v", goal.Shape, p.held.Shape)}
	}
	p.ready = append(p.ready, r)
}

// release lets the held board go, with no goal but one that came before it.
func (p *pairing) release() {
	if p.state == holding {
		goal := p.early
		if goal.fault != nil {
			cause := fmt.Sprintf("this board's goal, on line %d, could not be read", goal.fault.Line)
			goal.fault = &Error{p.held.Position, cause}
		}
		p.complete(goal)
		p.earlyTaken++
	}
	p.state = between
}

func (p *pairing) releaseUnlessPatient() {
	if p.state == holding && !p.patient && !p.expectsGoal() {
		p.release()
	}
}

func (p *pairing) reportUnusedGoal() {
	if p.earlyAt.line != nil && p.earlyTaken == 0 && p.early.fault == nil {
		p.report(p.earlyAt.fault("this goal has no board before it or after it"))
	}
}

// finish is for the end of the input.
func (p *pairing) finish() {
	p.endPromise()
	if p.byOrder && p.state == holding {
		p.state = between
		p.report(&Error{p.held.Position, "the boards are read in pairs, but this one has no goal after it"})
	}
	p.release()
	p.reportUnusedGoal()
}
