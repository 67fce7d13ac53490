package main

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFlagsImplyAlgorithmAndHeuristic(t *testing.T) {
	for args, want := range map[string]string{
		"--weight 2":                        "astar conflict",
		"--trace 1":                         "astar conflict",
		"--heuristic misplaced":             "astar misplaced",
		"--groups 1,2":                      "astar pattern",
		"--algorithm idastar":               "idastar conflict",
		"--algorithm bfs":                   "bfs blind",
		"--algorithm ids --heuristic blind": "ids blind",
	} {
		var f solveFlags
		flags := flag.NewFlagSet("solve", flag.ContinueOnError)
		f.define(new(app), flags)
		_, err := parseFlags(flags, strings.Fields(args))
		require.NoError(t, err)
		require.NoError(t, f.prepare(t.Context()))
		assert.Equal(t, want, fmt.Sprintf("%s %s", f.algorithm, f.heuristic), args)
	}
}
