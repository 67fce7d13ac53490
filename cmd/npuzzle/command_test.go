package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVersion(t *testing.T) {
	assert.Regexp(t, `^npuzzle \S+\n$`, run(t, "", "--version").out)
}

func TestFlagsMayComeBeforeTheCommand(t *testing.T) {
	assert.Contains(t, run(t, "", "--json", "solve", spiral).out, `"UULDR"`)
	assert.Contains(t, run(t, "", "--cache", t.TempDir(), "tables", "list").out, "0 files")
	assert.Contains(t, run(t, "", "--json", "proof", "merge").err, "no parts")
	assert.Contains(t, run(t, "", "--shuffle", "--seed", "1").out, "Enter command")
	assert.Contains(t, run(t, "", "--goal", "solve").err, "--goal is not")
	t.Chdir(t.TempDir())
	assert.Equal(t, result{out: "UULDR  # 5 moves\n"}, run(t, "", "--cache", "tables", "solve", spiral))
}

func TestUsageErrors(t *testing.T) {
	for args, want := range map[string]string{
		"slove":                                       `unknown command "slove"; did you mean solve?`,
		"solve --fast":                                "unknown flag: --fast",
		"solve --workers":                             "needs an argument: --workers",
		"solve --workers -1":                          "from 0 to",
		"solve --memory lots":                         "512MiB",
		"solve --memory 0":                            "512MiB",
		"solve --weight 0.5":                          "at least 1",
		"solve --weight NaN":                          "at least 1",
		"solve --heuristic euclid":                    "manhattan",
		"solve --algorithm auto --weight 2":           "astar or idastar",
		"solve --optimal --weight 2":                  "--optimal",
		"solve --goal snail":                          "--goal is not last",
		"solve --json --steps":                        "--steps",
		"solve missing.txt":                           "no such file",
		"solve .":                                     "directory",
		"solve":                                       "no board",
		"solve --time 1s --optimal":                   "--time cannot",
		"solve --time 1s --heuristic manhattan":       "--time cannot",
		"solve --size 1x9":                            "from 2 to 256",
		"solve --notation arrows":                     "tile",
		"solve --algorithm bfs --heuristic manhattan": "greedy, astar or idastar",
		"solve --algorithm dfs --optimal":             "--optimal",
		"solve --algorithm auto --trace 3":            "bfs, dfs, ids",
		"solve --groups 1//2":                         "'1 2 3/4 5 6'",
		"solve --groups 1 --heuristic blind":          "--heuristic pattern",
		"solve --trace 0":                             "from 1 to",
		"solve --json --csv":                          "--csv",
		"compare --algorithms bfs,beam":               "astar, idastar, greedy",
		"compare --heuristics ,":                      "blind, misplaced",
		"shuffle --length 9-2":                        "2-24/2",
		"shuffle --length 2-9/0":                      "2-24/2",
		"shuffle --length 2 --moves 2":                "--moves cannot",
		"shuffle --unique":                            "needs --length",
		"shuffle --scramble --csv":                    "--scramble cannot",
		"shuffle --json --csv":                        "--json cannot",
		"play --length 3 1230":                        "--size",
		"solve --all --metric multi":                  "--metric multi cannot be used with --all",
		"solve --from U --optimal":                    "--from cannot",
		"solve --compact --notation number":           "--compact",
		"solve --metric slides":                       "single, multi",
		"check --timeout 1s 1230 U":                   "needs --optimal",
		"solve --timeout 1s --time 1s":                "--timeout",
		"solve --journal x":                           "needs --optimal",
		"proof":                                       "split, run, merge",
		"proof run --parts 3":                         "unknown flag: --parts",
		"proof split --json":                          "unknown flag: --json",
		"shuffle 4":                                   "only flags",
		"shuffle --seed x":                            "whole number",
		"shuffle --moves 128000001":                   "to 128000000",
		"check - -":                                   "only one",
		"check 1230 x":                                "not a move",
		"play 1230 1203":                              "one board",
		"tables":                                      "build, list, clear",
		"tables clear --goal first":                   "unknown flag: --goal",
		"proof run --pairs":                           "unknown flag: --pairs",
		"--json":                                      "unknown flag: --json",
		"solve -1,1,3,2":                              `put "--" before`,
		"solve -json":                                 "two dashes",
		"solve --first-moves --time 1s":               "--first-moves cannot",
		"shuffle --compact":                           "need --scramble",
		"compare --time 3":                            "unit",
	} {
		r := run(t, "", strings.Fields(args)...)
		assert.Equal(t, statusBadInput, r.status, args)
		assert.Contains(t, r.err, want, args)
		assert.Empty(t, r.out, args)
	}
}

func TestCompletion(t *testing.T) {
	assert.Contains(t, run(t, "", "completion", "bash").out, "npuzzle")
	for flag, want := range map[string]string{"--goal": "spiral", "--algorithm": "idastar", "--metric": "multi", "--notation": "tile"} {
		assert.Contains(t, run(t, "", "__complete", "solve", flag, "").out, want+"\n")
	}
}
