// Package shorten improves an existing solution without solving its board from scratch.
//
// # Outline
//
//   - [RemoveLoops] deletes the moves between two visits to the same board, which it detects by
//     Zobrist hashing.
//   - [ImproveSegments] cuts the solution into segments, and runs a beam search for a shorter
//     sequence with the same effect as each. A segment affects only the cells on the blank's path,
//     so each search is on a small puzzle, however large the board is.
//
// # Costs
//
// RemoveLoops takes up to 25 bytes and some tens of nanoseconds per move. One pass of
// ImproveSegments takes about as long as a beam search that is as deep as the whole solution.
package shorten
