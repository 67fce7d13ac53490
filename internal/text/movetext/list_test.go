package movetext_test

import (
	"strings"
	"testing"
)

func TestRightArrowsAmongDirections(t *testing.T) {
	assertReads(t, map[string]string{
		"right → down": "RD", "U→L→D": "ULD", "UU → L2": "UUL2", "'U' ⇒ 'L'\n'D' ⇒ 'R'": "ULDR",
		"↑→→": "URR", "↑ → ↓": "URD", "U, →, L": "URL", "U →2 L": "UR2L", "U → → L": "URRL", "U →": "UR",
	})
	assertRefuses(t, "ambiguous", "up → left ↓", "↑ U → L", "U → L →", "→ U\n→ L", "up → left down", "U, L → D")
}

func TestRightArrowsAmongTiles(t *testing.T) {
	assertReads(t, map[string]string{
		"6 → 8 → 2": "(6)(8)(2)", "6D → 8R": "(6D)(8R)", "6→ 8→": "(6R)(8R)", "6 → 8 ↓": "(6)(8D)", "6→8": "(6)(8)",
		strings.Repeat("6 → ", 2000) + "8": strings.Repeat("(6)", 2000) + "(8)",
	})
	assertRefuses(t, "one direction", "6UU", "6U→", "1. 6\n2. U")
}

func TestANumberOnTheFirstLine(t *testing.T) {
	assertReads(t, map[string]string{
		"2\nU L": "UL", "0": "", "6": "(6)", "6\n8": "(6)(8)", "6,\nU": "(6U)", "2\n1. 6\n2. 8": "(6)(8)", "Answer: 8": "(8)",
	})
	assertRefuses(t, "says 3 moves, but 2 follow", "3\nUL", "3\n1. 6\n2. 8")
}
