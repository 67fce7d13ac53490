package main

import (
	"encoding/json"
	"slices"

	"github.com/spf13/pflag"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

// recordFlags are --json and --csv, which replace a command's text output with records.
type recordFlags struct {
	json    bool
	encoder format.Encoder
}

func (f *recordFlags) define(flags *pflag.FlagSet) {
	flags.BoolVar(&f.json, "json", false, "print one JSON object per line")
	flags.BoolVar(&f.encoder.CSV, "csv", false, "print the same fields as --json, as CSV with a header")
}

// prepare checks the flags and sets the columns for CSV.
func (f *recordFlags) prepare(columns []string) error {
	if f.json && f.encoder.CSV {
		return conflictError("--json", "--csv")
	}
	f.encoder.Columns = columns
	return nil
}

func (f *recordFlags) wantsRecords() bool { return f.json || f.encoder.CSV }

// outputRecord is the set of types that printRecord prints. Their JSON names must never change.
type outputRecord interface {
	solutionRecord | errorRecord | gradeRecord | trialRecord | summaryRecord
}

func printRecord[Record outputRecord](a *app, f *recordFlags, r Record) error {
	text, err := format.Encode(&f.encoder, r)
	if err != nil {
		return err
	}
	return a.print(text)
}

// A solutionRecord is the record for a solved board.
type solutionRecord struct {
	Board       string      `json:"board"`
	Moves       string      `json:"moves"`
	Length      int         `json:"length"`
	Optimal     bool        `json:"optimal"`
	LowerBound  int         `json:"lower_bound"`
	Expanded    int64       `json:"expanded"`
	Generated   int64       `json:"generated"`
	MaxFrontier *int64      `json:"max_frontier,omitempty"` // only for a textbook search
	Seconds     json.Number `json:"seconds"`

	Error      string          `json:"error,omitempty"` // always empty; it holds the place of errorRecord's in CSV
	ID         json.RawMessage `json:"id,omitempty"`
	FirstMoves *string         `json:"first_moves,omitempty"` // only with --first-moves
	Cost       *int64          `json:"cost,omitempty"`        // only for a board with costs
}

// An errorRecord is the record for a board that could not be read or was not solved.
type errorRecord struct {
	Board string `json:"board"` // empty if it could not be read
	Error string `json:"error"`

	// These are present only if a search was stopped before it finished.
	LowerBound *int        `json:"lower_bound,omitempty"`
	Expanded   *int64      `json:"expanded,omitempty"`
	Generated  *int64      `json:"generated,omitempty"`
	Seconds    json.Number `json:"seconds,omitempty"`

	ID json.RawMessage `json:"id,omitempty"`
}

// solutionColumns returns the CSV columns for a mixture of solutionRecords and errorRecords.
func solutionColumns(withFirstMoves bool) []string {
	return slices.DeleteFunc(format.Columns[solutionRecord](), func(name string) bool {
		return name == "first_moves" && !withFirstMoves
	})
}

// elapsedSeconds returns the duration of a search, to the microsecond.
func elapsedSeconds(stats npuzzle.Stats) json.Number {
	return format.Decimal(stats.Elapsed.Seconds(), 6)
}
