package text_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
)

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
