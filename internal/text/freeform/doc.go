// Package freeform reads boards in the many forms in which people write them. docs/input.md has the
// rules for users.
//
//	input   = { puzzle | title | header }
//	puzzle  = board [ goal ] | goal board { board }
//	goal    = ( arrow | goal label ) ( board | "last" | "first" | "spiral" )
//	board   = row row { row } | [ index ] list
//	header  = number [ number ] | number "x" number
//	row     = cells, up to the end of a line, a "/", a looser delimiter or a closing bracket
//	list    = all the cells of a board, as one row
//	cell    = number | letter | mark of the blank | nothing between two delimiters
//
// This grammar is ambiguous. Most ambiguities are resolved by the fact that a board has each tile
// exactly once. Any that remains is an error that says what to add to the text.
//
// # Order of the rules
//
//  1. A line is split into tokens, without its comment (lexer.go, token.go, comment.go).
//  2. Its margin note, index and label are taken off, and the rest is classified as a title, a
//     horizontal rule or cells (segment.go, title.go). This step does not depend on other lines.
//     A title or a label may name the next grid, or give a goal (label.go).
//  3. Where a board may start, the forms that need lookahead are tried in turn: two grids side by
//     side, one number to a line, digits with a space for the blank, letters for tiles, and a header
//     (lookahead.go, beside.go, letters.go, header.go).
//  4. Any other segment is split into rows, at its brackets or delimiters (brackets.go, row.go).
//  5. Rows are collected in a block, until one of them starts the next board (block.go).
//  6. The block is checked as a flat list (list.go) or a grid (grid.go). Its board or its one error
//     goes to package pairing, and parsing resumes with the next block.
package freeform
