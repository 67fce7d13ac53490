package records_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest/texttest"
)

// The tests write these boards as $a, $b and $c, or as $A, $B and $C for a flat list with commas.
const (
	boardA = "4 1 3/7 2 6/0 5 8"
	boardB = "1 2 3/4 0 6/7 5 8"
	boardC = "1 2 3/4 5 6/0 7 8"
)

var expand = strings.NewReplacer(
	"$a", boardA, "$b", boardB, "$c", boardC,
	"$A", "4,1,3,7,2,6,0,5,8", "$B", "1,2,3,4,0,6,7,5,8", "$C", "1,2,3,4,5,6,0,7,8",
).Replace

// check reads the first string of each case, whole and a byte at a time, and expects the others in turn.
// For an error, only some of its words need be given, after "!".
func check(t *testing.T, configure func(*npuzzle.Reader), cases [][]string) {
	t.Helper()
	for _, c := range cases {
		text := expand(c[0])
		for _, in := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			r := npuzzle.NewReader(in)
			if configure != nil {
				configure(r)
			}
			read := texttest.ReadAll(t, r)
			for i, want := range c[1:] {
				if words, isErr := strings.CutPrefix(want, "!"); isErr && i < len(read) && strings.Contains(read[i], words) && read[i][0] == '!' {
					read[i] = want
				}
			}
			if !assert.Equal(t, expand(strings.Join(c[1:], "\n")), strings.Join(read, "\n"), "%s", c[0]) {
				break
			}
		}
	}
}

func TestFieldsAreFoundByName(t *testing.T) {
	for _, board := range []string{"board", "State", "initial_state", "Start Board", "initialState", "SCRAMBLE", "from", "tiles"} {
		for _, goal := range []string{"goal", "Target", "goal_state", "final", "End State", "targetBoard", "to"} {
			check(t, nil, [][]string{
				{"id," + goal + ",next," + board + "\n7,$b,$c,$a\n8,First,$c,$b\n9,,$c,$a\n9,,,$a", "$a -> $b", "$b -> first", `!the field "next" holds a board`, "$a"},
				{`{"` + goal + `": [$B], "next": "$c", "` + board + `": "$a"}`, "$a -> $b"},
			})
		}
	}
}

func TestSeveralCandidates(t *testing.T) {
	check(t, nil, [][]string{
		{"puzzle,state\nweek 1,$a\n$b,solved", "$a", "$b"},
		{"board,state\n$a,$a\n$a,$b", "$a", `!line 3, column 1: invalid board: it is ambiguous which field is the board: "board" or "state"`},
		{"board,goal,target\n$a,$b,$b\n$a,$b,$c", "$a -> $b", `!which field is the goal: "goal" or "target"`},
		{"board,goal\n$a -> first,first\n$a -> first,\n$a -> first,spiral", "$a -> first", "$a -> first", `!"board" or "goal"`},
		{`{"id": 1230, "data": [$A], "hole": [1, 2]}`, "$a"},
		{`{"x": "$a", "y": "$b"}`, `!"x" or "y"`},
		{`{"size": 3}`, "!no field of this record holds a board"},
		{`{"state": "", "next": "$b"}`, `!the field "state" is empty`},
	})
}

func TestAFieldThatOnlySoundsLikeAGoal(t *testing.T) {
	check(t, nil, [][]string{
		{"board,target\n$a,31\n$a,0.25\n$a,RRD\n$a,spirl\n$a,1 2 3/4 5 5/7 8 0", "$a", "$a", "$a", `!line 5, column 19: invalid board: the goal in "target"`, "!twice"},
		{"board,goal\n$a,31\n$a,1 2/3 0", "!the goal in", "!the goal is 2x2"},
		{"start,end,board\n10:30,10:31,$a", "$a"},
		{`{"board": "$a", "solved": true, "final": "$b", "verdict": "unfinished"}`, "$a"},
	})
}

func TestARecordGivesItsSize(t *testing.T) {
	check(t, nil, [][]string{
		{`{"rows": 2, "cols": 3, "board": [4,1,2,5,0,3], "goal": [0,1,2,3,4,5]}`, "4 1 2/5 0 3 -> first"},
		{"width,height,board\n2,3,4 1 2 5 0 3", "4 1/2 5/0 3"},
	})
}

func TestRecordsTakePartInPairing(t *testing.T) {
	check(t, nil, [][]string{
		{"Goal: first\nid,board\n1,$a\n2,$b -> spiral", "$a -> first", "$b -> spiral"},
		{"{\"goal\": \"first\"}\n{\"board\": \"$a\"}", "$a -> first"},
	})
	check(t, func(r *npuzzle.Reader) { r.Pairs = true }, [][]string{
		{"id,board\n1,$a\n2,$b", "$a -> $b"},
		{"board,goal\n$a,$b\n$b,$c", "$a -> $b", "$b -> $c"},
		{"board,goal\noops,$b\n$b,$c", "!oops", "$b -> $c"},
		{"x,y\n$A,$B", "$a -> $b"},
	})
}
