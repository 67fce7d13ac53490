package syntax_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest/texttest"
)

const (
	row     = "6 4 1/2 8 3/0 7 5 -> 1 2 3/* * */* * *"
	colours = "2 1 2/1 0 3/3 1 2 -> 1 1 1/2 2 2/3 3 0"
	heavy   = "2 3 6/1 0 7/4 8 5 costs heavy"
	listed  = "7 1 3/2 6 4/8 5 0 -> spiral costs 4=30 8=30"
	rate    = "18 1 20 5/25 15 21 18/13 9 14 4/16 12 1 0 -> 18 1 20 5/25 15 21 18/13 9 14 4/16 1 12 0"
)

// checkTexts checks what each text reads as: boards in the one-line form, or after "!", parts of errors.
func checkTexts(t *testing.T, cases [][]string) {
	t.Helper()
	for _, c := range cases {
		read := texttest.ReadText(t, c[0])
		if !assert.Len(t, read, len(c)-1, "%q", c[0]) {
			continue
		}
		for i, want := range c[1:] {
			if cause, isError := strings.CutPrefix(want, "!"); isError {
				assert.True(t, strings.HasPrefix(read[i], "!") && strings.Contains(read[i], cause), "%q gives %s", c[0], read[i])
			} else {
				assert.Equal(t, want, read[i], "%q", c[0])
			}
		}
	}
}

func TestPartialGoals(t *testing.T) {
	checkTexts(t, [][]string{
		{row, row},
		{"6 4 1/2 8 3/0 7 5 -> 1 2 3/X X X/x x x", row},
		{"641283075 -> 123??????", row},
		{"641/283/075 -> 123/***/xxx", row},
		{"6,4,1,2,8,3,0,7,5 -> 1,2,3,*,*,*,*,*,*", row},
		{"Start:\n6 4 1\n2 8 3\n0 7 5\nGoal:\n1 2 3\n* * *\n* * *\n* * *\n" + heavy, row, heavy},
		{"Goal:\n1 2 3\n* * *\n* * *\nStart:\n6 4 1\n2 8 3\n0 7 5", row},
		{"6 4 1\n2 8 3\n0 7 5\nGoal:\n? ? ?\n? ? ?\n1 2 3", "6 4 1/2 8 3/0 7 5 -> * * */* * */1 2 3"},
		{"Start    Goal\n6 4 1    1 2 3\n2 8 3    x x x\n0 7 5    x x x", row},
		{`{"board": [[6,4,1],[2,8,3],[0,7,5]], "goal": [[1,2,3],["*","*","*"],["*","*","*"]]}`, row},
		{"board,goal\n641283075,1 2 3/* * */* * *", row},
		{"1 2/0 3 -> * */* *", "1 2/0 3 -> * */* *"},
		{"1 2/0 3 -> 1 2/3 *", "1 2/0 3"},
		{"1 2/0 3 -> 1 2/* 0", "1 2/0 3"},
		{"1 2/0 3 -> 0 */2 *", "1 2/0 3 -> 0 */2 *"},
		{"1 2/* * -> 1 2/3 0", "!several blanks are not supported"},
		{"1 2 3/4 5 0 -> 1 1 */* * *", "!the goal has tile 1 more often"},
		{"1 2 3/4 5 0 -> 1 9 */* * *", "!the goal has tile 9 more often"},
		{"1 2 3/4 5 0 -> 0 0 */* * *", "!several blanks"},
		{"1 2 3/4 5 0 -> 1 */* *", "!the goal is 2x2, but the board is 2x3"},
		{"0x512496380a7bdefc -> ****/****/****/def0", "5 1 2 4/9 6 3 8/0 10 7 11/13 14 15 12 -> * * * */* * * */* * * */13 14 15 0"},
		{`{"board": "6 4 1/2 8 3/0 7 5", "objective": "1 2 3/* * */* * *"}`, "!objective"},
	})
}

func TestRepeatedTiles(t *testing.T) {
	checkTexts(t, [][]string{
		{colours, colours},
		{"212103312 -> 111222330", colours},
		{"[[2,1,2],[1,0,3],[3,1,2]] -> [[1,1,1],[2,2,2],[3,3,0]]", colours},
		{"2 1 2\n1 _ 3\n3 1 2\n\nGoal:\n1 1 1\n2 2 2\n3 3 _\n" + heavy, colours, heavy},
		{"Start:\n1 2 3\n1 2 3\n1 2 0\nGoal:\n1 1 1\n2 2 2\n3 3 0", "1 2 3/1 2 3/1 2 0 -> 1 1 1/2 2 2/3 3 0"},
		{"Goal: 1 1 1/2 2 2/3 3 0\n2 1 2/1 0 3/3 1 2\n2 1 2/1 0 3/3 1 2", colours, colours},
		{`{"start": [2,1,2,1,0,3,3,1,2], "goal": [1,1,1,2,2,2,3,3,0]}`, colours},
		{"id;start;goal\n1;2 1 2/1 0 3/3 1 2;1 1 1/2 2 2/3 3 0", colours},
		{"bab/a.c/cab -> aaa/bbb/cc.", colours},
		{"RATE/YOUR/MIND/PLA_ -> RATE/YOUR/MIND/PAL_", rate},
		{"R A T E/Y O U R/M I N D/P L A _ -> R A T E/Y O U R/M I N D/P A L _", rate},
		{"Start:\nRATE\nYOUR\nMIND\nPLA_\nGoal:\nRATE\nYOUR\nMIND\nPAL_", rate},
		{"box/_ox -> xxb/oo_", "2 15 24/0 15 24 -> 24 24 2/15 15 0"},
		{"_rb/rrb -> r**/**b", "0 18 2/18 18 2 -> 18 * */* * 2"},
		{"10 20/0 65535 -> 10 20/65535 0", "10 20/0 65535 -> 10 20/65535 0"},
		{"10 20/0 65536 -> 10 20/65536 0", "!too large"},
		{"1 1 2/2 0 0/3 3 3 -> 1 1 2/2 3 3/3 0 0", "!several blanks are not supported"},
		{"1 2 3/4 4 6/7 8 0\n" + heavy, "!the goal is written out", heavy},
		{"1 2 3/4 4 6/7 8 0 -> first", "!tile 4 appears twice"},
		{"1 2 3/4 4 6/7 8 0 -> 1 2 3/4 5 6/7 8 0", "!tile 4 appears twice"},
		{"1 1 2/2 3 0 -> 1 2 2/3 3 0", "!more often"},
		{"1 2 3/4 0 0 -> 1 2 3/0 4 0", "!several blanks are not supported"},
	})
}

func TestAReadersGoalMayRepeatTiles(t *testing.T) {
	r := npuzzle.NewReader(strings.NewReader("2 1 2/1 0 3/3 1 2\n2 2 2/1 0 3/3 1 2"))
	r.Goal = npuzzle.MustParse(colours).Goal()
	b, err := r.Read()
	require.NoError(t, err)
	assert.Equal(t, colours, b.Line())
	_, err = r.Read()
	assert.ErrorContains(t, err, "tile 2 appears twice")
}

func TestCosts(t *testing.T) {
	checkTexts(t, [][]string{
		{heavy, heavy},
		{listed + " # 12", listed},
		{"236107485 COSTS Heavy", heavy},
		{"2 3 6\n1 0 7\n4 8 5 costs: heavy\n" + listed, heavy, listed},
		{"7,1,3,2,6,4,8,5,0 -> spiral  costs 8 = 30, 4=30 1=1", listed},
		{"Start: 713264850 costs 4=30 8=30\nGoal: spiral", listed},
		{"Start: 713264850\nGoal: 1 2 3/8 0 4/7 6 5 costs 4=30 8=30", listed},
		{"1 2/0 3 costs 2=2 3=3", "1 2/0 3 costs heavy"},
		{"1 2/0 3 costs 2=2.0 3=3.0", "1 2/0 3 costs heavy"},
		{"1 2/0 3 costs 1=1", "1 2/0 3"},
		{row + " costs 4=2", row + " costs 4=2"},
		{`{"board": "713264850", "goal": "spiral", "costs": {"4": 30, "8": 30}, "cost": 12}`, listed},
		{`{"tile_costs": "heavy", "puzzles": [{"board": "236107485"}]}`, heavy},
		{`{"board": "236107485", "weights": "heavy"}`, heavy},
		{"board,costs\n236107485,heavy\n1 2/0 3,", heavy, "1 2/0 3"},
		{"Moving a tile costs its number\n1 2/0 3", "1 2/0 3"},
		{`{"board": "236107485", "costs": [1, 2, 3]}`, "!not a tile with its cost"},
		{`{"board": "` + heavy + `", "costs": "1=2"}`, "!contradicts"},
		{"Tile costs: heavy\n1 2/0 3", "!belong to no board", "1 2/0 3"},
		{"Goal: first costs heavy\n1 2/0 3", "!belong to no board", "1 2/0 3 -> first"},
		{"1 2/0 3 costs\n" + heavy, "!the costs are missing", heavy},
		{"1 2/0 3 costs light", `!"light" is not a tile with its cost`},
		{"1 2/0 3 -> first costs 1=0", "!from 1 to 1,000,000"},
		{"1 2/0 3 costs 1=1.5", "!whole number"},
		{"1 2/0 3 costs 1=1000001", "!from 1 to 1,000,000"},
		{"1 2/0 3 costs 1=2 1=2", "!given twice"},
		{"1 2/0 3 costs 4=2", "!no such tile"},
		{"1 2/0 3 -> first costs 0=2", "!no such tile"},
		{"1 2/0 3 costs 65537=2", "!no such tile"},
	})
}
