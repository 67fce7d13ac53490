// Package freeform reads boards in the many forms in which people write and save them. The rules for
// users are in docs/input.md.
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
// This grammar is ambiguous. Most ambiguities are resolved by the fact that a board contains each tile
// exactly once. Any that remains is reported as an [Error] that says what to add to the text.
//
// # Stages
//
// No format has a parser of its own. All input passes through the same pipeline, and each stage keeps
// only the state that it needs for one puzzle.
//
//	Stage    Input    Output  Purpose                                         Files
//	decode   bytes    lines   detects the encoding; normalises characters     decode.go
//	respell  a line   a line  rewrites or rejects unusual notations           respell.go, table.go
//	gather   lines    lines   buffers lines that must be read together        gather.go, beside.go
//	read     a line   rows    separates titles, labels and brackets           lines.go, titles.go,
//	                                                                          brackets.go, cells.go
//	group    rows     blocks  finds each board's header and last row          block.go, boundary.go,
//	                                                                          header.go, counts.go, several.go
//	resolve  a block  a grid  finds the shape and the blank; checks tiles     resolve.go, tiles.go, flat.go
//	pair     grids    boards  assigns each board its goal                     pair.go
//
// A stage that rewrites a line keeps every character in its original column, so that errors report the
// right [Position].
package freeform
