// Package textbook has no code of its own. The packages below it make the root package's textbook
// searches fast, without changing their moves or counts:
//
//   - incremental computes a child's heuristic value from its parent's.
//   - closedlist stores the expanded boards compactly.
//   - bucket stores the frontier nodes that have the same f.
//   - packed is a faster equivalent of IDA* for the simplest heuristics on small boards.
package textbook
