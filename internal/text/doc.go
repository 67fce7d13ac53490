// Package text has no code of its own. It groups the packages that read and write the library's
// text formats:
//
//   - freeform reads boards in the many forms in which people write and save them.
//   - movetext reads and writes lists of moves.
//   - parttext reads and writes the line that stores one part of a proof.
//
// None of them imports the root package, which wraps them in the public API.
package text
