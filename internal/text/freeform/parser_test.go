package freeform_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest/texttest"
)

const (
	eight    = texttest.Eight
	centred  = texttest.Centred
	five     = texttest.Five
	fifteen  = texttest.Fifteen
	toSpiral = texttest.ToSpiral
)

var (
	readAll, readText = texttest.ReadAll, texttest.ReadText
	gridOf, flatOf    = texttest.GridOf, texttest.FlatOf
	readings          = texttest.Readings
)

func TestReadings(t *testing.T) {
	for _, c := range readings {
		assert.Equal(t, c[1], strings.Join(readText(t, c[0]), ";"), "%q", c[0])
	}
}

// mistakes holds texts, and what a Reader returns for them. An error need only contain the words given.
var mistakes = [][]string{
	{"4 1 3\n7 2 6\n0 5 7", "line 3, column 5: invalid board: tile 7 appears twice, and tile 8 is missing"},
	{"1 2 3\n4 5 0\n7 8 5", "line 3, column 5"},
	{"0 1 2 3\n4 5 2 7", "tile 2 appears twice, and tile 6 is missing"},
	{"4 1 3/7 2 61/0 5 8", `column 11: invalid board: "61" is too large`},
	{"é: 4 1 3/7 2é 6/0 5 8", `column 12: invalid board: "2é" is neither`},
	{"seven 6 8\n1 2 3\n4 5 0", `"seven"`},
	{"1 2\n3 0\n5 4o", `"4o"`},
	{"4 1 3\n7 0 6\n0 5 8", "the blank appears twice, and tile 2 is missing"},
	{"1 2 3\n4 5 0\n7 8 6 9", `line 3, column 1: invalid board: the row "7 8 6 9" has 4 cells`},
	{"5 1 2 4\n9 6 3 8\n10 7 11\n13 14 15 12", "write 0"},
	{"1,2,3\n4,6\n7,5,8", "line 2"},
	{"1 2 3/4 6/7 5 8", "column 7"},
	{"3\n1 2 3\n4 5 0", "after 2 of the 3 rows that line 1 gives"},
	{"[[1,2,3],[4,5,0],", `line 1, column 1: invalid board: the bracket "[" is never closed`},
	{"[[1,2],[3,0]\n[[4,1,2],[5,0,3]]", "never closed", five},
	{"[1,2,3,0\n(4,1,3,7,2,6,0,5,8)", "never closed", eight},
	{"[[1,2], 7, [3,0]]", `"7" stands outside`},
	{flatOf(five), "give the size"},
	{"9 " + flatOf(eight), "ambiguous"},
	{"1 " + flatOf(eight) + flatOf(centred), eight, "index"},
	{"412503", "give the size"},
	{"413726058\n4137260\n123406758", eight, "line 2", centred},
	{"5 1 2/3 0", "ambiguous"},
	{"0x123456789abcdef", "15 cells"},
	{"413726059\n" + gridOf(eight), `"9" is too large`, eight},
	{"99999999999\n" + gridOf(eight) + "\n" + gridOf(five), "line 1", five},
	{"300x300\n" + gridOf(eight), "from 2 to 256"},
	{"3\n", "no board follows"},
	{"1\n2\n3\n0\n", "one to a line"},
	{flatOf(eight) + "1 2 3 4 4 6 7 5 0\n1 2 3 4 0 6 7 5\n" + flatOf(centred), eight, "line 2", "line 3", centred},
	{"4 1 3\n7 2 6\n0 5 7\n" + gridOf(centred), "line 3", centred},
	{"4 1 3\n7 2 6\n\n" + gridOf(centred), "line 2", centred},
	{eight + " -> snail\n" + five, `column 22: invalid board: unknown goal "snail"`, five},
	{eight + " ->\n" + five, "no goal follows", five},
	{eight + " -> " + five, "the goal is 2x3, but the board is 3x3"},
	{eight + " -> 1 1/2 0", "twice"},
	{"1 1/2 0 -> 1 2/3 0\n" + five, "twice", five},
	{"Goal:\n" + gridOf(eight), "no board before"},
	{gridOf(eight) + "Goal:\n", "no goal follows"},
	{"Goal: 1 1/2 0\nStart: 1 2/0 3", "twice"},
	{"Goal: 0 0/2 1\n1 2/0 3\n1 2/3 0", "the goal of the board on line 2", "the goal of the board on line 3"},
	{"Goal: 1 !/2 0\nStart: 1 2/0 3", "neither a tile", "could not be read"},
	{"Goal: first\n" + eight + "\n" + centred + "\nGoal: spiral", eight + " -> first", "ambiguous"},
	{"8\n4\n" + gridOf(eight), `line 2, column 1: invalid board: "4", under "8"`},
	{"5\n3\n" + gridOf(eight), eight, "nor the count of the boards, which is 1"},
	{"3 3\nthe position of each tile:\n4\n1\n3\n0", "each tile's position"},
	{"(define (problem p)\n(:init (at t1 x1 y1)))", "PDDL"},
	{"n/a,1,3\n7,2,6\n0,5,8", `line 1, column 1: invalid board: "n/a"`},
	{eight + " -> " + centred + " -> " + eight + "\n" + five, "only one arrow", five},
	{"00\n0\n1\nStart:\n" + fifteen + "\n" + five, "one to a line", fifteen, five},
	{"4x3:1,2,3,0", "4 cells, not 12"},
}

func TestMistakes(t *testing.T) {
	for _, c := range mistakes {
		read := readText(t, c[0])
		if !assert.Len(t, read, len(c)-1, "%q", c[0]) {
			continue
		}
		for i, want := range c[1:] {
			if _, err := npuzzle.Parse(want); err == nil {
				assert.Equal(t, want, read[i], "%q", c[0])
			} else {
				assert.Contains(t, read[i], "!", "%q", c[0])
				assert.Contains(t, read[i], want, "%q", c[0])
			}
		}
	}
}

func addSeeds(f *testing.F) {
	for _, c := range readings {
		f.Add(c[0])
	}
	for _, c := range mistakes {
		f.Add(c[0])
	}
}

func FuzzParse(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		b, err := npuzzle.Parse(text)
		if err != nil {
			require.ErrorAs(t, err, new(*npuzzle.ParseError))
			return
		}
		_, err = npuzzle.FromRows(b.Rows())
		require.NoError(t, err)
		require.True(t, npuzzle.MustParse(b.Line()).Equal(b))
		require.Equal(t, b.Rows(), npuzzle.MustParse(b.String()).Rows())
	})
}

// Whatever text comes first, the reader recovers by the second of two titled boards. The first may be
// an error, since sizes and counts at the end of the text apply to it.
func FuzzReader(f *testing.F) {
	f.Add("00\n0\n1")
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		for _, size := range [][2]int{{0, 0}, {2, 3}, {0, 2}} {
			r := npuzzle.NewReader(strings.NewReader(" \n" + text + "\n\n\nStart:\n" + five + "\n\n\nStart:\n" + fifteen))
			r.Rows, r.Cols = size[0], size[1]
			read := readAll(t, r)
			if strings.Contains(strings.Join(read, ""), "not valid JSON") { // Such a value may reach to the end.
				continue
			}
			require.GreaterOrEqual(t, len(read), 2)
			if !strings.Contains(strings.Join(read, ""), "goal") { // one that came first may not suit it
				require.True(t, slices.ContainsFunc(read[max(len(read)-2, 0):], func(s string) bool { return strings.HasPrefix(s, fifteen) }))
			}
		}
	})
}

func BenchmarkReader(b *testing.B) {
	for name, text := range map[string]string{
		"list":   "[4,1,3,7,2,6,0,5,8]\n",
		"nested": "[[4, 1, 3], [7, 2, 6], [0, 5, 8]]\n",
		"flat":   flatOf(eight),
		"grid":   gridOf(eight),
		"tabs":   strings.ReplaceAll(gridOf(fifteen), " ", "\t"),
	} {
		b.Run(name, func(b *testing.B) {
			r := npuzzle.NewReader(strings.NewReader(strings.Repeat(text, b.N)))
			b.ReportAllocs()
			b.ResetTimer()
			for range b.N {
				if _, err := r.Read(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
