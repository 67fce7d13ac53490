package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/draw"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

// This file writes errors, warnings and the progress line to standard error. Its methods are safe
// for concurrent use.

// raiseStatus sets the exit status to s, unless it is already higher.
func (a *app) raiseStatus(s status) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.status = max(a.status, s)
}

// reportError prints an error and raises the exit status, without ending the run.
func (a *app) reportError(s status, err error) {
	a.raiseStatus(s)
	a.printMessage(err.Error())
}

// reportUnsolved reports an error from the solver with statusUnsolved, and returns nil. If ctx is
// done, it returns ctx's error instead.
func (a *app) reportUnsolved(ctx context.Context, err error) error {
	if ctx.Err() == nil {
		a.reportError(statusUnsolved, err)
	}
	return ctx.Err()
}

func (a *app) warn(err error) { a.printMessage("warning: " + err.Error()) }

func (a *app) printMessage(text string) { a.writeStderr("npuzzle: "+format.Escape(text)+"\n", false) }

// clearProgress erases the progress line, if there is one. Call it before writing to standard output.
func (a *app) clearProgress() { a.writeStderr("", false) }

// writeStderr replaces any progress line with text. isProgress says whether text is a new one.
func (a *app) writeStderr(text string, isProgress bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.progressVisible {
		text = draw.ClearLine + text
	}
	a.progressVisible = isProgress
	if text != "" {
		_, _ = io.WriteString(a.stderr, text) // there is nowhere to report a failure
	}
}

// showProgress is a Solver's Progress function. It always prints warnings, but shows progress only on
// a terminal.
func (a *app) showProgress(p npuzzle.Progress) {
	if p.Warning != nil {
		a.warn(p.Warning)
	} else if draw.IsTerminal(a.stderr) {
		a.writeStderr(progressLine(p), true)
	}
}

// progressLine returns a bar while tables are being built, and the search's bounds otherwise.
func progressLine(p npuzzle.Progress) string {
	if p.Total > 0 {
		const width = 30
		filled := int(width * p.Done / p.Total)
		return fmt.Sprintf("tables [%-*s] %3d%%", width, strings.Repeat("#", filled), 100*p.Done/p.Total)
	}
	line := fmt.Sprintf("at least %d moves", p.Best.LowerBound)
	if len(p.Best.Moves) > 0 {
		line += fmt.Sprintf(", best %d", len(p.Best.Moves))
	}
	return fmt.Sprintf("%s, %.1f million boards, %.0fs",
		line, float64(p.Best.Stats.Generated)/1e6, p.Best.Stats.Elapsed.Seconds())
}
