package freeform_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

func TestPairs(t *testing.T) {
	const start, goal = "2 8 3/1 6 4/7 0 5", "1 2 3/8 0 4/7 6 5"
	read := func(text string) []string {
		r := npuzzle.NewReader(strings.NewReader(text))
		r.Pairs = true
		return readAll(t, r)
	}
	for _, pair := range []string{
		gridOf(start) + "\n" + gridOf(goal),
		flatOf(start) + flatOf(goal),
		strings.TrimSpace(flatOf(start)) + " " + flatOf(goal),
		"283164705 123804765\n",
		"Anfang: " + start + "\nZiel: " + goal + "\n",
		"Start:\n" + gridOf(start) + "Goal:\n" + gridOf(goal),
		"2 8 3    1 2 3\n1 6 4    8 0 4\n7 0 5    7 6 5\n",
		toSpiral + "\n",
	} {
		assert.Equal(t, []string{toSpiral, toSpiral}, read(pair+pair), pair)
	}
	odd := read(start + "\n" + goal + "\n" + eight)
	require.Len(t, odd, 2)
	assert.Contains(t, odd[1], "line 3, column 1: invalid board: the boards are read in pairs")
	assert.Equal(t, toSpiral, read("1 1/2 0\n1 2/3 0\n" + start + "\n" + goal)[1], "a bad board takes its goal with it")
}

func TestATableWithMoreColumns(t *testing.T) {
	for _, text := range []string{
		"0,1,2,3,4,5,6,7,8,depth\n4,1,3,7,2,6,0,5,8,6\n",
		"id;t1;t2;t3;t4;t5;t6;t7;t8;t9;note\n8;4;1;3;7;2;6;0;5;8;easy one\n",
		"nw,n,ne,w,c,e,sw,s,se,cost\n4,1,3,7,2,6,0,5,8,16\n",
	} {
		r := npuzzle.NewReader(strings.NewReader(text))
		r.Rows, r.Cols = 3, 3
		assert.Equal(t, []string{eight}, readAll(t, r), text)
	}
}

func TestEncodingsWithNoMark(t *testing.T) {
	for _, text := range []string{
		"\x93Start\x94\r\n4 1 3\r\n7 2 6\r\n\x96 5 8\r\n", inUTF16("初期\n"+gridOf(eight), false), inUTF16("初期\n"+gridOf(eight), true),
	} {
		assert.Equal(t, []string{eight}, readText(t, text), "%q", text)
	}
}

func TestABoardUnmarshalsFromLists(t *testing.T) {
	var boards []*npuzzle.Board
	require.NoError(t, json.Unmarshal([]byte(`[[[4,1,2],[5,null,3]], "2 8 3/1 6 4/7 0 5 -\u003e spiral", null]`), &boards))
	assert.Equal(t, []string{five, toSpiral, ""}, []string{boards[0].Line(), boards[1].Line(), boards[2].Line()})
	for _, text := range []string{`[[1,1],[2,0]]`, `1230`, `{}`, `[]`} {
		require.ErrorIs(t, json.Unmarshal([]byte(text), new(npuzzle.Board)), npuzzle.ErrInvalidBoard, text)
	}
}
