module github.com/npuzzle/npuzzle

go 1.24.0

require (
	github.com/emirpasic/gods v1.18.1
	golang.org/x/term v0.40.0
)

require golang.org/x/sys v0.41.0 // indirect
