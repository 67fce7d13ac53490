package records_test

import (
	"encoding/csv"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/puzzletest"
	"github.com/npuzzle/npuzzle/internal/puzzletest/texttest"
)

func TestTables(t *testing.T) {
	check(t, nil, [][]string{
		{"id,board\n1,\"$A\"\n2,\"[$B]\"\n3,123456078", "$a", "$b", "$c"},
		{"id;board\n1;$A", "$a"},
		{"id\tnote\tboard\n1\t\t$A", "$a"},
		{"| id | board |\n|---|:-:|\n| 1 | $a |\n| 2 | $b |", "$a", "$b"},
		{"\"id\", \"board\"\n\"1\", \"$a\"", "$a"},
		{",board\n0,$a", "$a"},
		{"#,board\n#1,$a\nNo #2,$b\n# 3,$c\n#a comment", "$a", "$b"},
		{"# board,goal\n$a,$b", "$a -> $b"},
		{"board,note\n$a,\"two\nlines, \"\"quoted\"\"\"\n$b,5\" wide\n$c", "$a", "$b", "$c"},
		{"id,board\n1,\"4 1 3\n7 2 6\n0 5 8\"\n2,$b", "$a", "$b"},
		{"Results, week 3\n\nid,board,\n\n1,$a,\n,,\n2,$b,\n\nPrinted on Monday", "$a", "$b"},
		{"sep=;\nid;board\n1;$a", "$a"},
		{"name,data,nodes\nx,\"$A\",31\ny,oops,2\nz,$b,4", "$a", "!line 3", "$b"},
		{"data,goal\n$a,$b", "$a -> $b"},
		{"id,board\n"},
		{"```csv\nid,board\n1,4.13726058E+08\n2,123406758.0\n```", "$a", "$b"},

		// Concatenated files.
		{"$c\nid,board\n1,$a\nid,board\n2,$b\ngoal;board\nfirst;$c\n{\"board\":\"$a\"}\n$b", "$c", "$a", "$b", "$c -> first", "$a", "$b"},
		{"id,board\n1,$a\nstart([$B]).\ngoal([$A]).", "$a", "$b -> $a"},
		{"id,board\n1,$a\n\nstart = [$B]\ngoal_state = [$A]", "$a", "$b -> $a"},
		{"id,board\n1,$a\nStart: $b\nGoal:\n$c", "$a", "$b -> $c"},
		{"id,board\n1,$a\n1 2 3\n4 0 6\n7 5 8\n", "$a", "$b"},
		{"id,board\n1,$a\n\n1 2 3\n4 0 6\n7 5 8\n", "$a", "$b"},
	})
}

func TestABadRowIsOneError(t *testing.T) {
	check(t, nil, [][]string{
		{"id,board\n1,oops\n2,$a\nnone,at all\n3,$b\njunk\n4,$c", `!line 2, column 3: invalid board: "oops" holds no board`, "$a", "!line 4", "$b", "!line 6", "$c"},
		{"board,goal\n3 $a,$b\n$a,3 $b\n$a,\"3,$B\"", "!line 2", "!line 3", "!line 4"},
		{"board,goal\n#N/A,$b\n$a,#REF!", "!line 2", "!line 3"},
		{"board,goal\noops\n$a,$b", "!line 2", "$a -> $b"},
		{"id,board\noops\n1,$a", "!line 2", "$a"},
		{"id,board,goal\n$a,$b\n2,$b,$c", "!line 2, column 1: invalid board: the header has 3 fields, but this row has 2", "$b -> $c"},
		{"id,board\n1,$a\nb,$B,7\n3,$c", "$a", "!put quotes around a field that contains ','", "$c"},
		{"id,board,n\n1,\"$a,5\n2,$b,6\n3,\"$c\",7", "!line 2", "$b", "$c"},
		{"é,board\né,\"4 1 3/7 2 6/0 5 7\"", "!line 2, column 20: invalid board: tile 7 appears twice"},
		{"board,error\n,\"line 1: 1 2/3 0 is wrong\"\n$a,", `!the field "board" is empty`, "$a"},
	})
}

func TestTitlesThatLookLikeHeaders(t *testing.T) {
	check(t, nil, [][]string{
		{"Puzzle, easy\n4 1 3\n7 2 6\n0 5 8", "$a"},
		{"Puzzle, easy\n4,1,3\n7,2,6\n0,5,8", "$a"},
		{"Puzzle, easy\nfrom the book\n$a", "$a"},
		{"Start: $a\nGoal, as in the book\n$b", "$a -> $b"},
		{"Start,,\n4,1,3\n7,2,6\n,5,8", "$a"},
		{"col1,col2,col3,col4\n0,1,2,3\n4,5,6,7", "0 1 2 3/4 5 6 7"},
		{"Start\tGoal\n4 1 3\t1 2 3\n7 2 6\t4 0 6\n0 5 8\t7 5 8", "$a -> $b"},
		{"Start\tGoal\n$a\t$b", "$a -> $b"},
		{"{'start': +--+\n| 1 | 2 |\n| 3 | _ |\n+--+, 'goal': +--+\n| _ | 3 |\n| 2 | 1 |\n+--+}", "!only as JSON"},
		{"{'start': [\n[1, 2],\n[3, 0]\n], 'goal': [\n[0, 3],\n[2, 1]\n]}", "!only as JSON"},
		{"Week 3, easy ones\n413726058, 123406758", "$a", "$b"},
	})
}

// Whatever the other cells hold, a table that encoding/csv writes gives a board or an error for each row.
func TestEveryRowYieldsItsBoardOrAnError(t *testing.T) {
	r := puzzletest.Seeded(1)
	notes := []string{"", "No #1", `say "hi"`, "a,b;c\td", "two\nlines", "goal", "1 2/3 0", "-> first", "[1,", "é"}
	for range 300 {
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.Comma, w.UseCRLF = rune(",;\t"[r.IntN(3)]), r.IntN(2) == 0
		order := r.Perm(4)
		write := func(cells ...string) {
			require.NoError(t, w.Write([]string{cells[order[0]], cells[order[1]], cells[order[2]], cells[order[3]]}))
		}
		write("id", "Board", "goal", "note")
		var want []string
		for id := range 6 {
			rows, cols := 2+r.IntN(3), 2+r.IntN(3)
			b, goal := puzzletest.Shuffled(r, rows, cols, nil), puzzletest.Shuffled(r, rows, cols, nil)
			cell := []string{b.Line(), b.String(), "oops", "", b.Line() + " 1"}[r.IntN(5)]
			write(strconv.Itoa(id), cell, goal.Line(), notes[r.IntN(len(notes))])
			require.NoError(t, b.SetGoal(goal))
			if want = append(want, b.Line()); cell == "" || cell == "oops" || strings.HasSuffix(cell, " 1") && strings.Count(cell, " ") > rows*(cols-1) && !strings.Contains(cell, "\n") {
				want[id] = "!"
			}
		}
		w.Flush()
		read := texttest.ReadText(t, text.String())
		for i := range read {
			if read[i][0] == '!' {
				read[i] = "!"
			}
		}
		if !assert.Equal(t, want, read, "%q", text.String()) {
			return
		}
	}
}
