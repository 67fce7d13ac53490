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
		{`{"puzzle1": "n/a", "puzzle2": [$B]}`, "!line 1", "$b"},
		{`{"p1": "1 2/1 0", "p2": "2 1/1 0", "goal": "1 1/2 0"}`, "1 2/1 0 -> 1 1/2 0", "2 1/1 0 -> 1 1/2 0"},
		{`{"t1": 4, "t2": 1, "t3": 3, "t4": 7, "t5": 2, "t6": 6, "t7": 0, "t8": 5, "t9": 8}`, "!no field of this record"},
		{`{"id": 7, "note1": "x", "note2": "y"}`, "!no field of this record"},
		{`{"rows": 3, "n1": 4, "n2": 1}`, "!no field of this record"},
		{`{"board": ["$a", "$b"], "goal": ["first", "$c"]}`, "$a -> first", "$b -> $c"},
		{`{"board": {"0": "$a", "1": "$b"}, "goal": {"0": "first", "1": null}}`, "$a -> first", "$b"},
		{`{"board": ["$a", "$b"], "goal": ["first"]}`, "!the goal in", "!the goal in"},
		{`{"board": [[0,1,2,3],[4,5,6,6]]}`, "!tile 6 appears twice"},
	})
}
