// Package textbook has no code of its own. The packages below it make the root package's textbook
// searches fast, without repeating them or their heuristics:
//
//   - incremental computes a child's heuristic value from its parent's.
//   - successor lists the moves from each cell.
//   - bucket stores the frontier nodes that have the same f.
package textbook
