// Package text reads boards from a stream. It chooses the format, and hands the text to that format's
// parser. docs/input.md describes the formats for users.
//
// One rule holds throughout: whatever is skipped must be unable to change the puzzle. Anything else is
// read, or is an error that names it and says what to do.
//
// # Stages
//
//	source    decodes the bytes
//	a parser  finds grids and titles, or records (see below)
//	pairing   gives each board its goal
//
// # Choosing the format
//
// The first of these that fits the text is used:
//
//  1. The one-line form (package oneline), if a line is exactly that.
//  2. JSON (package records), if a line starts with an object, or with a list of objects or of
//     boards in strings. A list of numbers is left to the free-form parser, because Python, Go and C
//     write the same lists in ways that JSON does not allow.
//  3. CSV (package records), if a header is followed by a row that fits it.
//  4. Free-form text (package freeform).
//
// JSON and CSV then read every record that follows, good or bad. The choice is made again only where
// their text has ended, so that files can be concatenated.
//
// # Other packages
//
// Package syntax has the types and names that the parsers share. Package movetext reads and writes lists of
// moves, and package parttext the line that stores one part of a proof. None of these packages imports
// the root package, which wraps them in the public API.
package text
