package records_test

import (
	"strings"
	"testing"

	"github.com/npuzzle/npuzzle"
)

func TestANameThatMentionsTheGoal(t *testing.T) {
	check(t, nil, [][]string{
		{`{"board": [$A], "goal_list": [$B]}`, "$a -> $b"},
		{"board,goalstate\n$a,$b", "$a -> $b"},
		{`{"start": {"tiles": [$A]}, "goal_state": {"tiles": [$B]}}`, "$a -> $b"},
		{`{"board": "$a", "goal_list": [1,2,3,4,5,6,7,7,0]}`, `!the goal in "goal_list"`},
		{`{"board": "$a", "goal": {"tiles": [1,2,3,4,5,6,7,7,0]}}`, `!the goal in "goal"`},
		{`{"board": "$a", "goal_name": "snail"}`, `!"goal_name"`},
		{`{"board": "$a", "goal_distance": 6, "is_goal": false, "moves_to_goal": [7,4,1,2,5,8,7,4]}`, "$a"},
		{`{"board": "$a", "target": "3x3:0,1,2,3,4,5,6,7,7"}`, `!the goal in "target"`},
		{`{"board": "$a", "end": "2026-12-25T10:30:00Z"}`, "$a"},
	})
}

func TestAnIgnoredFieldThatMayBeTheGoal(t *testing.T) {
	var doubted, settled [][]string
	for text, name := range map[string]string{
		`{"board": "$a", "gaol": "first"}`:                       "gaol",
		`{"board": "$a", "layout": "Spiral"}`:                    "layout",
		`{"board": "$a", "solution": [$B]}`:                      "solution",
		`{"board": "$a", "meta": {"goal": "first"}}`:             "meta",
		`{"meta": {"want": [$B]}, "puzzles": [{"board": "$a"}]}`: "meta",
		`{"board": ["$a"], "objective": ["$b"]}`:                 "objective",
		"puzzle,objective\n$a,$b":                                "objective",
		"board,a,b,c,d,e,f,g,i,j\n$a,$B":                         "a",
	} {
		doubted = append(doubted, []string{text, `!has no goal, but the field "` + name + `"`})
		settled = append(settled, []string{text, "$a"})
	}
	check(t, nil, doubted)
	check(t, func(r *npuzzle.Reader) { r.Goal = npuzzle.BlankLast }, settled)
	check(t, nil, [][]string{
		{`{"board": "$a", "copy": [$A], "other": "1 2/3 0", "id": 123456780}`, "$a"},
		{"Goal: first\nboard,next\n$a,$b", "$a -> first"},
		{`{"board": "$a", "verdict": "solved", "final": "$b", "mistakes": [1,2,3,4,5,6,7,8,9]}`, "$a"},
	})
}

func TestASizeIsReadOrRefused(t *testing.T) {
	const list, wide = "[1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15]", "1 2 3 4 5 6 7 8/9 10 11 12 13 14 0 15"
	record := func(fields string) string { return `{"board": ` + list + ", " + fields + "}" }
	check(t, nil, [][]string{
		{record(`"rows": 2.0, "cols": "8"`), wide},
		{record(`"width": 8`), wide},
		{record(`"n_rows": 2`), wide},
		{`{"puzzles": [` + list + `], "height": 2}`, wide},
		{record(`"width": 640`), `!the field "width" is "640"`},
		{record(`"rows": 2.5`), `!the field "rows"`},
		{record(`"rows": 2, "height": 4`), `!the field "height"`},
		{record(`"rows": 3`), "!do not fill the size given"},
		{record(`"shape": [2, 8]`), `!the field "shape" suggests`},
		{record(`"h": 2, "w": 8`), `!the field "w" suggests`},
		{record(`"row": 2, "size": 4`), "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"},
		{`{"board": "$a", "width": 640}`, "$a"},
		{"board,rows\n" + strings.ReplaceAll(list, ",", " ") + ",2\n$a,3\n$b,", wide, "$a", "$b"},
	})
}
