package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// This file tests every command on boards with tile costs, repeated tiles and partial goals.

const (
	expense = "2 3 6/1 0 7/4 8 5"
	colours = "2 1 2/1 0 3/3 1 2"
	rows    = "1 1 1/2 2 2/3 3 0"
)

func TestCommandsOnBoardsThatAreNotPlain(t *testing.T) {
	for _, c := range []struct {
		stdin  string
		args   []string
		status status
		want   string // a regular expression for standard output and then standard error
	}{
		{"", []string{"solve", "--costs", "heavy", expense}, 0, `^[ULRD]{12}  # 12 moves, cost 63\n$`},
		{"", []string{"solve", "--costs", "1=9", "--json", expense + " costs heavy"}, 0, `costs heavy".*"length":12,.*"lower_bound":63,.*"cost":63}`},
		{"", []string{"solve", "--algorithm", "ucs", "--csv", expense + " costs heavy", expense}, 0, `,cost\n.*,63\n.*,\n$`},
		{"", []string{"solve", "--algorithm", "ids", "1 2 3/0 4 5 costs heavy"}, 0, `^RR  # 2 moves, cost 9, not proven cheapest \(at least 2\)`},
		{"", []string{"solve", "--first-moves", "0 3/2 1 costs 1=5"}, 0, `cost 14; optimal first moves: RD`},
		{"", []string{"solve", "--trace", "1", expense + " costs heavy"}, 0, `\n    U  2 0 6/1 3 7/4 8 5  g=3 `},
		{"", []string{"solve", "--costs", "heavy", "--optimal", "--timeout", "1ms", tooHard}, statusUnsolved, `it costs at least \d{3}`},
		{"", []string{"solve", "--costs", "9=2", expense}, statusBadInput, "no such tile"},
		{"", []string{"solve", "--costs", "1=0", expense}, statusBadInput, "from 1 to 1,000,000"},
		{"", []string{"solve", "--costs", "heavy", "--all", expense}, statusBadInput, "not available for tile costs"},
		{"", []string{"solve", "--only", "1", "--metric", "multi", expense}, statusBadInput, "not available for tile costs"},
		{"", []string{"solve", "--only", "1,2 3", "--json", "6 4 1/2 8 3/0 7 5"}, 0, `-> 1 2 3/\* \* \*/\* \* \*".*"length":10,`},
		{"", []string{"solve", "--only", "9", expense}, statusBadInput, "--only: tile 9 cannot be kept"},
		{"", []string{"solve", "--only", "4", "1 2/0 3 -> 1 2/* *"}, statusBadInput, "does not name it"},
		{"", []string{"solve", "--goal", "1 2 3\n* * *\n* * *", "6 4 1/2 8 3/0 7 5"}, 0, `# 10 moves\n`},
		{colours + "\n2 2 2/1 0 3/3 1 2", []string{"solve", "--goal", rows}, statusBadInput, `(?s)^[ULRD]+  # \d+ moves\n.*line 2.*tile 1 more often`},
		{"", []string{"solve", "--pairs", "--json", colours, rows}, 0, colours + " -> " + rows},
		{"", []string{"solve", colours}, statusBadInput, "only if the goal is written out"},
		{"", []string{"solve", "--notation", "number", "1 2/0 1 -> 1 2/1 0"}, 0, `^1L  #`},
		{"", []string{"compare", "--algorithms", "astar,bfs", expense + " costs heavy"}, 0, `time      cost\n(astar .* 63\n){3}bfs .*\n$`},
		{"", []string{"compare", "--summary", "--json", expense + " costs heavy"}, 0, `"moves":12.00,.*"cost":63.00}`},
		{"", []string{"check", "--optimal", "0 3/2 1 costs 1=5", "DURDLURD"}, 0, `at a cost of 16\nthe least cost is 14, and move 2 started no cheapest`},
		{"", []string{"check", "--optimal", "--json", "1 2/0 3 costs heavy", "UDR"}, 0, `"mistakes":\[1\],.*"cost":5,"least_cost":3}`},
		{"", []string{"check", "1 2/0 1 -> 1 2/1 0", "1"}, statusUnsolved, "several tiles are numbered 1"},
		{"", []string{"check", "--notation", "number", "1 2/0 1 -> 1 2/1 0", "1L"}, 0, "solved in 1 move"},
		{"", []string{"check", "1 1 2/0 2 3 -> 1 1 2/2 3 0", "1 1 2/2 0 3\n1 1 2/2 3 0"}, 0, "solved in 2 moves"},
		{"", []string{"check", "10 20/0 30 -> 10 20/30 0", "30"}, 0, "solved in 1 move"},
		{"", []string{"shuffle", "--goal", rows, "--costs", "heavy"}, 0, `^[0-3 /]{17} -> ` + rows + " costs heavy\n$"},
		{"", []string{"shuffle", "--size", "2", "--only", "1", "--length", "0", "--unique", "--count", "99"}, 0, `^(1 .* -> 1 \*/\* \*\n){6}$`},
		{"", []string{"shuffle", "--goal", "1 2/* *", "--scramble"}, statusBadInput, "--scramble needs --moves"},
		{"hint\nr\n", []string{"play", "1 2/0 3 costs heavy"}, 0, `(?s)1 move to go, at a cost of 3.*Your moves cost 3`},
		{"l\nr\n", []string{"play", "--goal", "10 10/200 0"}, 0, `(?s) 10  10 \n.*WINNING`},
		{"", []string{"tables", "build", "--size", "3", "--costs", "heavy"}, statusBadInput, "never saved"},
		{"", []string{"proof", "split", "--parts", "2", expense + " costs heavy"}, statusBadInput, "not available for tile costs"},
	} {
		r := run(t, c.stdin, c.args...)
		assert.Equal(t, c.status, r.status, "%q: %s", c.args, r.err)
		assert.Regexp(t, c.want, r.out+r.err, "%q", c.args)
	}
}

func TestTheCommandReadsBackItsOutputForSuchBoards(t *testing.T) {
	boards := strings.Join([]string{expense + " costs heavy", colours + " -> " + rows + " costs 2=5", expense + " -> 1 2 3/* * */* * *"}, "\n")
	for _, format := range []string{"--json", "--csv"} {
		solved := run(t, boards, "solve", format)
		graded := run(t, solved.out, "check", "--optimal", format, "-")
		require.Zero(t, graded.status, graded.err)
		again := run(t, graded.out, "solve", "--json").records(t)
		require.Len(t, again, 3)
		for i, line := range strings.Split(boards, "\n") {
			assert.Equal(t, line, again[i].Board)
		}
	}
}

func TestPicturesOfSuchBoards(t *testing.T) {
	svg, dot := filepath.Join(t.TempDir(), "a.svg"), filepath.Join(t.TempDir(), "a.dot")
	r := run(t, "", "solve", "--svg", svg, "--dot", dot, "7 7 9/0 7 30 -> * * */7 30 * costs heavy")
	require.Zero(t, r.status, r.err)
	assert.Equal(t, 3, strings.Count(readFile(t, svg), ">7</text>"))
	assert.Equal(t, 2, strings.Count(readFile(t, svg), "<animateTransform"))
	assert.Regexp(t, `(?s)g=37" peripheries.*n2 -> goal \[label=" R"`, readFile(t, dot))
}
