package draw

import (
	"fmt"
	"strings"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
)

// A Tree is the first expansions of a search. For IDA* it has a root for each iteration.
type Tree struct {
	Algorithm  search.Algorithm
	Expansions []npuzzle.Expansion // in order, starting with the first
	Solution   npuzzle.Moves
	Cost       int            // of Solution
	Goal       *npuzzle.Board // nil if the search did not reach it
}

// The solution path is drawn thick as well as coloured, so that it stands out in greyscale.
const (
	pathEdge = ` color="#b2182b" penwidth=3`
	pathNode = pathEdge + ` fillcolor="#fde0d5"`
)

// DOT returns the tree in Graphviz's DOT language, with the solution path highlighted.
func (t Tree) DOT() string {
	var text strings.Builder
	text.WriteString("digraph search {\n")
	text.WriteString(`  node [shape=box style="rounded,filled" fillcolor=white fontname=monospace fontsize=11]` + "\n")
	text.WriteString("  edge [fontname=monospace fontsize=11]\n")
	onPath, last := t.solutionPath()
	for _, e := range t.Expansions {
		var nodeStyle, edgeStyle string
		if onPath[e.Number] {
			nodeStyle, edgeStyle = pathNode, pathEdge
		}
		title := fmt.Sprintf("#%d", e.Number)
		if e.Parent == 0 && t.Algorithm.IsIterative() {
			title += fmt.Sprintf(", bound %d", e.Bound)
		}
		fmt.Fprintf(&text, "  n%d [label=\"%s\\n%s%s\"%s]\n",
			e.Number, title, gridLabel(e.Board), t.Algorithm.FormatCosts(e.G, e.H), nodeStyle)
		if e.Parent > 0 {
			fmt.Fprintf(&text, "  n%d -> n%d [label=\" %v\"%s]\n", e.Parent, e.Number, npuzzle.Moves{e.Move}, edgeStyle)
		}
	}
	if t.Goal != nil {
		text.WriteString(t.goalNode(last, len(onPath)-1))
	}
	return text.String() + "}\n"
}

// solutionPath returns the numbers of the expansions that lie on the solution, and the deepest of
// those expansions. For IDA* they are taken from the last iteration in the tree.
func (t Tree) solutionPath() (onPath map[int64]bool, last npuzzle.Expansion) {
	if t.Goal == nil {
		return nil, last
	}
	for _, e := range t.Expansions {
		if isRoot := e.Parent == 0; isRoot {
			onPath = map[int64]bool{}
		} else if e.Parent != last.Number || !t.followsSolution(e, len(onPath)) {
			continue
		}
		onPath[e.Number] = true
		last = e
	}
	return onPath, last
}

// followsSolution reports whether the move that led to e is the solution's move at that depth.
func (t Tree) followsSolution(e npuzzle.Expansion, depth int) bool {
	return depth <= len(t.Solution) && e.Move == t.Solution[depth-1]
}

// goalNode draws the goal, which is never expanded, and an edge to it from last, which is at the given depth.
func (t Tree) goalNode(last npuzzle.Expansion, depth int) string {
	text := fmt.Sprintf("  goal [label=\"goal\\n%sg=%d\" peripheries=2%s]\n",
		gridLabel(t.Goal), t.Cost, pathNode)
	switch rest := t.Solution[max(depth, 0):]; len(rest) {
	case 0:
		return text
	case 1:
		return text + fmt.Sprintf("  n%d -> goal [label=\" %v\"%s]\n", last.Number, rest, pathEdge)
	default:
		return text + fmt.Sprintf("  n%d -> goal [label=\" %d more moves\" style=dashed%s]\n",
			last.Number, len(rest), pathEdge)
	}
}

// gridLabel returns a board's rows, padded to the same width so that they line up when centred.
// It uses no-break spaces, because Graphviz trims ordinary ones.
func gridLabel(b *npuzzle.Board) string {
	const noBreakSpace = "\u00a0"
	var label strings.Builder
	for _, row := range PaddedRows(b) {
		label.WriteString(strings.ReplaceAll(row, " ", noBreakSpace) + `\n`)
	}
	return label.String()
}
