package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestByteSize(t *testing.T) {
	for text, want := range map[string]int64{"1": 1, "2kB": 2000, "2k": 2048, "1.5 MiB": 3 << 19, "8GiB": 8 << 30} {
		var got int64
		require.NoError(t, byteSize(&got)(text))
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "0", "-1", "1 furlong", "NaN", "1e30"} {
		assert.Error(t, byteSize(new(int64))(text), text)
	}
}

func TestListOfIgnoresCaseAndDuplicates(t *testing.T) {
	var got []string
	require.NoError(t, listOf(&got, "a", "b", "c")("C, a c"))
	assert.Equal(t, []string{"c", "a"}, got)
}

func TestGroups(t *testing.T) {
	expanded := func(args ...string) int {
		return run(t, "8 6 7/2 5 4/3 0 1", append(args, "solve", "--json")...).records(t)[0].Expanded
	}
	rows, columns := "--groups=1 2 3/4 5 6/7 8", "--groups=1,4,7/2,5,8/3,6"
	assert.Less(t, expanded(rows, columns), min(expanded(rows), expanded(columns)))
	assert.Equal(t, expanded("--groups=1 2 3 4/5 6 7 8"), expanded("--heuristic=pattern"))
	for _, command := range []string{"solve", "compare"} {
		r := run(t, "", command, "--groups", "1 9", easy)
		assert.Equal(t, statusBadInput, r.status)
		assert.Contains(t, r.out+r.err, "the board has no such tile")
	}
}
