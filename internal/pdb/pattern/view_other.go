//go:build !amd64 || purego

package pattern

// useAssembly reports whether this package's hot loops run in assembly.
func useAssembly() bool { return false }

func (v *View) filter(parents []Node, moves []MoveID, limit int, updates *Updates) int {
	return v.filterGeneric(parents, moves, limit, updates)
}
