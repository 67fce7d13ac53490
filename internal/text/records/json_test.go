package records_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
	"github.com/npuzzle/npuzzle/internal/puzzletest/texttest"
)

func TestJSON(t *testing.T) {
	check(t, nil, [][]string{
		{`{"board" : "$a", "goal" : "first"}`, "$a -> first"},
		{`[{"board":"$a"},{"board":"$b","goal":null}]`, "$a", "$b"},
		{"[\n {\n  \"id\": 1,\n  \"board\": [\n   [4,1,3],\n   [7,2,6],\n   [null,5,8]\n  ]\n },\n {\"board\": \"$b\"}\n]\n", "$a", "$b"},
		{"{\"board\":\"$a\"}\n\n{\"board\":\"$b\"}{\"board\":\"$c\"}", "$a", "$b", "$c"},
		{`["$a", "$b -> first", "oops"]`, "$a", "$b -> first", "!holds no board"},
		{`"4 1 3\/7 2 6\/0 5 8 -\u003e first"`, "$a -> first"},
		{`{"board": "4 1 3\n7 2 6\n  5 8"}`, "$a"},
		{"Results:\n```json\n{\"board\": \"$a\"}\n```\n$b", "$a", "$b"},
		{`{"board": "$a", "loss": NaN, "cost": -Infinity,}`, "$a"},
		{"{\"board\":\"$a\"}\n 4 1 3\n 7 2 6\n   5 8\n{\"board\":\"$a\"}\n\"1\";\"2\"\n\"3\";\"0\"", "$a", "$a", "$a", "1 2/3 0"},

		// These are left to the free-form parser.
		{`["4 1 3", "7 2 6", "0 5 8"]`, "$a"},
		{`[["4","1","3"],["7","2","6"],["","5","8"]]`, "$a"},
	})
}

func TestAnInvalidValueIsOneError(t *testing.T) {
	const next = "\n{\"board\":\"$b\"}\n{\"board\":\"$c\"}"
	for _, bad := range []string{`{"board":"4 1 3/7 2`, `{"board":`, `{"board":[4,1,`, `{"board":"$a"`, `{"board" "$a"}`, `{"board":oops}`, "{\n \"board\": oops,\n \"id\": 1\n}"} {
		check(t, nil, [][]string{
			{bad + next, "!not valid JSON", "$b", "$c"},
			{"{\"board\":\"$a\"}\n" + bad + next, "$a", "!this record is not valid JSON", "$b", "$c"},
		})
	}
	check(t, nil, [][]string{
		{`[{"board":"$a"}, {"board" 1}, {"board":"$b"}]`, "$a", "!line 1, column 42", "$b"},
		{`{"start": ($A), "goal": ($B)}`, "!not valid JSON"},
		{`{'start': [$A], 'goal': [$B]}`, "!only as JSON"},
		{"data = {\n\"puzzles\": [\n{\"board\": \"$a\"}\n], \"goal\": \"first\"}\n$b", "!only as JSON", "$b"},
		{`{"board":"$a"`, "!the input ends before it does"},
		{"{\"board\" 1}\n$a", "!not valid JSON", "$a"},
		{"{\"id\": 1,\n \"board\": \"4 1 3/7 2 6/0 5 7\"}", "!line 2, column 28: invalid board: tile 7 appears twice"},
	})
}

// A list is read one element at a time, so it may be longer than the limit for one line or record.
func TestListsBeyondTheLimit(t *testing.T) {
	const count = 45
	padding := strings.Repeat(" ", 100_000)
	for _, c := range [][3]string{
		{"[", `{"board":"$a"}`, "]"}, {"[", "[$A]", "]"}, {`{"size":3,"puzzles":[`, `{"board":"$a"}`, "]}"}, {`{"boards":[`, `"$a"`, "]}"},
	} {
		text := expand(c[0] + strings.Repeat(c[1]+","+padding, count-1) + c[1] + c[2])
		read := texttest.ReadText(t, text)
		assert.Equal(t, strings.Repeat(boardA, count), strings.Join(read, ""), c)
	}
	list := `"boards":[` + strings.Repeat(`"$a",`+padding, count-1) + `"$a"]`
	for _, text := range []string{`{"goal":"first",` + list + `}`, `{` + list + `,"goal":"first"}`} {
		assert.Equal(t, slices.Repeat([]string{boardA + " -> first"}, count), texttest.ReadText(t, expand(text)))
	}
}

func TestWhatEncodingJSONWritesReadsBack(t *testing.T) {
	type record struct {
		Note  string
		Board *npuzzle.Board
		Path  [][]int
	}
	r := puzzletest.Seeded(2)
	for range 100 {
		var records []record
		var boards []*npuzzle.Board
		var want []string
		for range 1 + r.IntN(4) {
			rows, cols := 2+r.IntN(4), 2+r.IntN(4)
			b := puzzletest.Shuffled(r, rows, cols, puzzletest.AnyGoal(r, rows, cols))
			records = append(records, record{`"goal": {"board"}, # NaN`, b, b.Goal().Rows()})
			boards, want = append(boards, b), append(want, b.Line())
		}
		var texts [5][]byte
		var errs [5]error
		texts[0], errs[0] = json.Marshal(records)
		texts[1], errs[1] = json.MarshalIndent(records, "", "\t")
		texts[2], errs[2] = json.Marshal(boards)
		texts[3], errs[3] = json.MarshalIndent(map[string][]record{"test": records}, "", "")
		texts[4], errs[4] = json.Marshal(map[string][]*npuzzle.Board{"boards": boards})
		for i, text := range texts {
			require.NoError(t, errs[i])
			reader := npuzzle.NewReader(bytes.NewReader(text))
			reader.Goal = npuzzle.BlankLast // since the Path could be meant as the goal
			require.Equal(t, want, texttest.ReadAll(t, reader), "%s", text)
		}
	}
}

func TestWhatPythonWritesIsNeverRewritten(t *testing.T) {
	check(t, nil, [][]string{
		{`{"board": [4,1,3,7,2,6,NaN,5,8], "goal": NaN}`, "$a"},
		{`{"board": [4,1,3,7,2,6,Infinity,5,8]}`, `!"Infinity" is neither`},
		{`{"loss": NaN, "board": "4 1 3/7 2 6/Infinity 5 8,]"}`, "!line 1"},
	})
}

func TestReadingNeverResumesInsideARefusedValue(t *testing.T) {
	const records = "{\"board\":\"$a\"},\n{\"board\" oops},\n{\"board\":\"$b\"}\n"
	for _, value := range []string{
		"{\"goal\":\"first\",\"puzzles\":[\n" + records + "]}",
		"{\n\"puzzles\":[" + records + "],\n\"goal\":\"first\"\n}",
		"{\"goal\":\"first\",\n\"puzzles\":[\n" + records + "]}",
	} {
		check(t, nil, [][]string{
			{value + "\n{\"board\":\"$c\"}", "!not valid JSON", "$c"},
			{"{\"board\":\"$c\"}\n" + value + "\n{\"board\":\"$c\"}", "$c", "!not valid JSON", "$c"},
		})
	}
	check(t, nil, [][]string{{`[{"board":"$a"},`, "$a", "!cut short"}})
	if puzzletest.Long {
		huge := `{"puzzles":[` + strings.Repeat(`{"board":"$a"},`+strings.Repeat(" ", 1<<20)+"\n", 70) + `],"goal":"first"}`
		read := texttest.ReadText(t, expand(huge+"\n$b"))
		require.Len(t, read, 2)
		assert.Contains(t, read[0], "64 MiB")
		assert.Equal(t, boardB, read[1])
	}
}
