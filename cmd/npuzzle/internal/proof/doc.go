// Package proof reads and writes the parts of a long optimal search, as files of parts (partfile.go) and
// as a journal (journal.go). docs/proofs.md specifies both.
package proof
