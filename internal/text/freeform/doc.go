// Package freeform reads boards as people write and save them. docs/input.md gives the rules.
//
// # Grammar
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
// That is ambiguous, and most doubts are settled by one fact: a board holds each tile once. What is
// left is a fault that says what to add.
//
// # Stages
//
// There is no parser for any one format. Each stage hands on to the next, and keeps only what it
// needs for one puzzle.
//
//	Stage    Takes   Gives   Does                                              In
//	decode   bytes   lines   finds the encoding; makes each character plain    decode.go
//	respell  a line  a line  writes other spellings the usual way, or refuses  respell.go, table.go
//	gather   lines   lines   holds the few that make sense only together       gather.go, beside.go
//	read     a line  rows    sets titles, labels and brackets aside            lines.go, titles.go,
//	                                                                           brackets.go, cells.go
//	group    rows    blocks  finds where boards end, and their headers         block.go, boundary.go,
//	                                                                           header.go, counts.go, several.go
//	resolve  a block a grid  finds its shape and blank, and checks its tiles   resolve.go, tiles.go, flat.go
//	pair     grids   boards  gives each its goal                               pair.go
//
// A stage that rewrites a line keeps each character in its column, so a fault can still say where it is.
package freeform
