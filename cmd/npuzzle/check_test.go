package main

import (
	"context"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/grade"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestCheck(t *testing.T) {
	const board, byTile = "8 2 0/4 6 1/3 7 5", "R2U2LDLDRURDLULDRULURDLU"
	assert.Equal(t, result{out: "solved in 24 moves\n"}, run(t, "", "check", board, byTile, "--notation", "tile"))
	assert.Equal(t,
		result{"move 1 is illegal: the blank cannot go right\nthe moves do solve it under --notation tile\n", "", statusUnsolved},
		run(t, "", "check", board, byTile))
	assert.Equal(t,
		result{"move 1 is illegal: no tile can go up\nthe moves do solve it under --notation blank\n", "", statusUnsolved},
		run(t, "", "check", "--notation=tile", spiral, "UULDR"))
	assert.Equal(t,
		result{"not solved: after 1 move the board is 4 1 3/0 2 6/7 5 8\n", "", statusUnsolved},
		run(t, "up", "check", tempFile(t, easy), "-"))

	solution := run(t, "", "solve", easy).out
	assert.Equal(t, statusOK, run(t, easy, "check", "-", tempFile(t, solution)).status)
	assert.Equal(t, statusOK, run(t, "\xff\xfeR\x00\r\x00\n\x00", "check", "1 2/0 3", "-").status)
}

func TestCheckReadsLongListsInChunks(t *testing.T) {
	laps := strings.Repeat("up,left1 down;RIGHT ", 30_000)
	assert.Equal(t, "solved in 240000 moves\n", run(t, laps+"# a long rule\n"+laps, "check", "1 2/3 0", "-").out)

	r := run(t, "\n"+laps+"x", "check", "1 2/3 0", "-")
	assert.Equal(t, statusBadInput, r.status)
	assert.Contains(t, r.err, "line 2, column 600001")
	assert.Contains(t, run(t, "", "check", "1 2/3 0", strings.Repeat("u250d250", 256_001)).err, "beyond 128000000")
}

func TestCheckReadsEveryFormOfMoves(t *testing.T) {
	for _, text := range []string{"↑↑←↓→", "5\nup\nup\nleft\ndown\nright\n", "[6, 8, 2, 1, 8]", "6\n8\n2\n1\n8", "6U 8 up, 2L 1D 8R # five"} {
		assert.Equal(t, result{out: "solved in 5 moves\n"}, run(t, text, "check", spiral, "-"), text)
	}
	for text, want := range map[string]string{
		"4\nUULDR":       "says 4 moves, but 5 follow",
		"6 2":            "move 2 is illegal: tile 2 is not next to the blank",
		"6 9":            "there is no tile 9",
		"6D 8D 2R 1U 8L": "for tile 6 the blank goes up, not down\nthe moves do solve it under --notation tile",
		"6UU":            "a tile may have one direction",
		"6 x":            "line 1, column 3",
	} {
		r := run(t, text, "check", spiral, "-")
		assert.NotEqual(t, statusOK, r.status)
		assert.Contains(t, r.out+r.err, want)
	}
	assert.Equal(t, "solved in 4 slides\nU2LDR\n", run(t, "8 2 1 8", "check", "--metric", "multi", "--compact", spiral, "-").out)
}

func TestCheckGradesAClass(t *testing.T) {
	boards := tempFile(t, strings.Repeat(spiral+"\n", 4))
	r := run(t, "# answers\nUULDR\nULRULDR\n\nUUU\n", "check", "--optimal", boards, "-")
	assert.Equal(t, statusUnsolved, r.status)
	assert.Equal(t, `1. solved in 5 moves; the shortest is 5 moves
2. solved in 7 moves; the shortest is 5 moves, and move 2 did not get closer to the goal
3. not solved: after 0 moves the board is 2 8 3/1 6 4/7 0 5 -> spiral; the shortest is 5 moves
4. move 3 is illegal: the blank cannot go up; the shortest is 5 moves
`, r.out)

	r = run(t, "UULDR\nUDUULDR\nx\nU\n", "check", "--json", "--optimal", "--metric", "multi", boards, "-")
	assert.Equal(t, statusBadInput, r.status)
	assert.Contains(t, r.out, `"solved":true,"length":4,"shortest":4,"mistakes":[],"verdict":"solved"`)
	assert.Contains(t, r.out, `"solved":true,"length":6,"shortest":4,"mistakes":[1,2],"verdict":"solved"`)
	assert.Contains(t, r.records(t)[2].Error, "line 3, column 1")
	assert.Contains(t, run(t, "U\nU\n", "check", boards, "-").err, "2 lines of moves, but there are 4 boards")

	mixed := tempFile(t, spiral+"\n1 2/3 0\n"+easy)
	assert.Equal(t, statusOK, run(t, run(t, "", "solve", mixed).out, "check", mixed, "-").status)

	r = run(t, "", "check", "--optimal", "--timeout", "20ms", "--cache", "off", tooHard, "R")
	assert.Contains(t, r.out, "not found in 20ms; give a longer --timeout")
}

func TestCheckReviewsTheEndIfTheStartIsTooHard(t *testing.T) {
	b := puzzletest.Solved(6, 6, nil)
	// The attempt solves the board, and then leaves the goal and returns, by two slides of two tiles.
	moves := b.Scramble(puzzletest.Seeded(1), 5000).Inverse().String() + "UUDD"
	for metric, mistakes := range map[string]string{"single": `5001,5002\]`, "multi": `\d+\]`} {
		r := run(t, "", "check", "--optimal", "--json", "--metric", metric, "--timeout", "500ms", b.Line(), moves)
		assert.Equal(t, statusUnsolved, r.status)
		assert.Regexp(t, `"mistakes":\[[\d,]*`+mistakes+`.*not found.*"reviewed_from":\d{4}}`, r.out)
	}
}

func TestCheckGradesRecords(t *testing.T) {
	const start, goal = "1 2 3/4 5 6/0 7 8", "1 2 3/4 5 6/7 8 0"
	const records = `{"board": "1 2 3/4 5 6/0 7 8", "answer": "**Answer:** R\nR."}
{"board": "1 2 3/4 5 6/0 7 8", "moves": null}
{"board": "1 2 3/4 5 6/0 7 8", "solution": ["right", "down"]}
{"board": "1 2 3/4 5 6/0 7 8", "answer": "R, I think"}
{"board": "1 2 3/4 5 6/0 7 7", "answer": "RR"}
{"board": "1 2 3/4 5 6/0 7 8", "answer": "RR", "solution": "R"}
{"board": "1 2 3/4 5 6/0 7 8"}
{"board": "1 2 3/4 5 6/0 7 8", "moves": ["\u2192", "\u2192"]}
{"board": "1 2 3/4 5 6/0 7 8", "moves": [[[1,2,3],[4,5,6],[7,0,8]], [[1,2,3],[4,5,6],[7,8,0]]]}
`
	r := run(t, records, "check", "--json", "--optimal", "-")
	assert.Equal(t, statusBadInput, r.status)
	var got []string
	for line := range strings.Lines(r.out) {
		var g gradeRecord
		require.NoError(t, json.Unmarshal([]byte(line), &g))
		got = append(got, string(g.Verdict)+" "+g.Final)
		if g.Board != "" {
			assert.Equal(t, 2, *g.Shortest, line)
		}
	}
	assert.Equal(t, []string{
		"solved " + goal, "unfinished " + start, "illegal 1 2 3/4 5 6/7 0 8", "unreadable " + start, "unreadable ",
		"unreadable " + start, "unreadable " + start, "solved " + goal, "solved " + goal,
	}, got)
	assert.Contains(t, r.err, `line 4: in the field "answer": line 1, column 4`)
	assert.Contains(t, r.err, `line 6: it is ambiguous which field is the answer: "answer" or "solution"`)
	assert.Contains(t, r.err, `line 7: the board has no field named "moves"`)

	assert.Equal(t, result{out: "1. solved in 1 move\n"}, run(t, "Answer;Puzzle\nL;1 0/2 3\n", "check", "--goal", "first", "-"))
	assert.Contains(t, run(t, "", "check", start).err, "check takes a board and its moves")
	assert.Equal(t, run(t, "", "check", start), run(t, start+"\n"+start+"\n", "check", "-"))
	r = run(t, `{"board": "1 2/0 3"}`+"\n"+`{"board": "1 2/0 3", "moves": "R"}`, "check", "-")
	assert.Equal(t, "1. not read\n2. solved in 1 move\n", r.out)
}

func TestCheckReadsTheRecordsOfSolve(t *testing.T) {
	boards := spiral + "\n1 2/3 0\n1 2/3 0 -> 1 0/3 2\n" + easy
	for _, format := range []string{"--json", "--csv"} {
		for _, style := range []string{"--notation=blank", "--notation=tile", "--notation=number", "--compact"} {
			r := run(t, run(t, boards, "solve", format, style).out, "check", style, "-")
			assert.Equal(t, statusOK, r.status, r)
			assert.Equal(t, 4, strings.Count(r.out, "solved in"), r)
		}
	}
}

func TestCheckGivesAVerdictForOneBoard(t *testing.T) {
	const header = "board,solved,moves,length,shortest,mistakes,error,verdict,final,reviewed_from,id,cost,least_cost\n"
	assert.Equal(t, header+"1 2/0 3,true,,1,,,,solved,1 2/3 0,,,,\n", run(t, "", "check", "--csv", "1 2/0 3", "R").out)
	r := run(t, "no;=idea", "check", "--csv", "--optimal", "1 2/0 3", "-")
	assert.Equal(t, statusBadInput, r.status)
	assert.Regexp(t, `\n1 2/0 3,false,,0,1,,".*no;'=idea.*",unreadable,1 2/0 3,,,,\n$`, r.out)
}

func TestShortenReadsTheSameFormsAsCheck(t *testing.T) {
	for _, text := range []string{"Answer: up → down → right.", "0 2/1 3\n1 2/0 3\n1 2/3 0"} {
		assert.Equal(t, result{out: "R  # 1 move\n"}, run(t, text, "solve", "--from", "-", "1 2/0 3"), text)
	}
}

func TestCheckDrawsOnlyASolution(t *testing.T) {
	file := filepath.Join(t.TempDir(), "moves.svg")
	assert.Contains(t, run(t, "", "check", "--svg", file, spiral, "UUL").err, "only moves that solve")
	assert.NoFileExists(t, file)
	assert.Contains(t, run(t, "", "check", "--svg", file, "--steps", spiral, "ULRULDR").out, "7. tile 8 left")
	assert.Contains(t, readFile(t, file), "solved in 7 moves")
}

func TestInterruptedReviewKeepsTheVerdict(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var out strings.Builder
	a := &app{stdout: &out, stderr: io.Discard}
	c := &checkRunner{app: a, optimal: true, solver: new(npuzzle.Solver), printer: printer{app: a, metric: format.SingleTile}}
	attempt := c.newAttempt(npuzzle.MustParse(spiral))
	require.NoError(t, grade.ReadMoves(ctx, nil, "ULRULDR", attempt))
	interrupt()
	require.NoError(t, c.printGrade(ctx, attempt, nil, "", "; "))
	assert.Regexp(t, `^solved in 7 moves; the shortest is at least \d moves, but the search was interrupted\n$`, out.String())
}
