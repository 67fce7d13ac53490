package records_test

import "testing"

func TestRecordsInsideAValue(t *testing.T) {
	check(t, nil, [][]string{
		{`{"meta": {"seed": 1}, "puzzles": [{"board": "$a"}, {"board": "oops"}, {"board": "$b"}]}`, "$a", "!oops", "$b"},
		{`{"train": [{"board": "$a"}], "test": [{"board": "$b"}]}`, "$a", "$b"},
		{`{"train": [{"board": "$a"}], "test": ["$b"]}`, `!"train" or "test"`},
		{`{"example": "$a", "data": ["$b", "$c"]}`, `!"example" or "data"`},
		{`{"goal": "first", "data": [{"board": "$a"}, {"board": "$b", "goal": "spiral"}]}`, "$a -> first", "$b -> spiral"},
		{`{"boards": [[$A], [$B], [$C]], "goal": [[0,1,2],[3,4,5],[6,7,8]]}`, "$a -> first", "$b -> first", "$c -> first"},
		{`{"id": 1, "puzzle": {"start": [$A], "goal": [$B]}}`, "$a -> $b"},
		{`{"boards": [413726058, 123406758]}`, "$a", "$b"},
		{`{"boards": [[1,2,3,0], [1,2,0,3]]}`, "1 2/3 0", "1 2/0 3"},
		{`{"easy": {"board": "$a"}, "hard": {"board": "$b"}}`, "$a", "$b"},
		{`{"puzzle1": [$A], "puzzle2": [$B]}`, "$a", "$b"},
		{`{"board": ["$a", "$b"], "goal": ["first", "$c"]}`, "$a -> first", "$b -> $c"},
		{`{"board": {"0": "$a", "1": "$b"}, "goal": {"0": "first", "1": null}}`, "$a -> first", "$b"},
		{`{"board": ["$a", "$b"], "goal": ["first"]}`, "!the goal in", "!the goal in"},
		{`{"board": [[0,1,2,3],[4,5,6,6]]}`, "!tile 6 appears twice"},
	})
}
