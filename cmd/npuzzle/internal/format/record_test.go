package format

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type sample struct {
	Text   string      `json:"text"`
	Number json.Number `json:"number,omitempty"`
	List   []int       `json:"list,omitempty"`
}

func TestJSON(t *testing.T) {
	line, err := Encode(new(Encoder), sample{Text: "a -> b", Number: Decimal(2e-5, 6)})
	require.NoError(t, err)
	assert.Equal(t, `{"text":"a -> b","number":0.000020}`+"\n", line)
}

func TestCSV(t *testing.T) {
	e := &Encoder{CSV: true, Columns: Columns[sample]()}
	var text strings.Builder
	for _, s := range []sample{{"a,b", "-1", []int{1, 2}}, {Text: "=1+1;@A1"}} {
		rows, err := Encode(e, s)
		require.NoError(t, err)
		text.WriteString(rows)
	}
	assert.Equal(t, "text,number,list\n\"a,b\",-1,1 2\n'=1+1;'@A1,,\n", text.String())
}
