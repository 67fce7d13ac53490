package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFlagsImplyAlgorithmAndHeuristic(t *testing.T) {
	for args, want := range map[string]string{
		"--weight 2":                        "astar conflict",
		"--order udlr":                      "astar conflict",
		"--trace 1":                         "astar conflict",
		"--heuristic misplaced":             "astar misplaced",
		"--groups 1,2":                      "astar pattern",
		"--algorithm idastar":               "idastar conflict",
		"--algorithm bfs":                   "bfs blind",
		"--algorithm ids --heuristic blind": "ids blind",
	} {
		var f solveFlags
		flags := pflag.NewFlagSet("solve", pflag.ContinueOnError)
		f.define(new(app), flags)
		err := flags.Parse(strings.Fields(args))
		require.NoError(t, err)
		require.NoError(t, f.prepare(nil))
		assert.Equal(t, want, fmt.Sprintf("%s %s", f.algorithm, f.heuristic), args)
	}
}
