package movetext_test

import "testing"

func TestLabels(t *testing.T) {
	assertReads(t, map[string]string{
		"Answer: RR":            "RR",
		"**Final answer**: 6 8": "(6)(8)",
		"path = ['Up']":         "U",
		"path: []\ncost: 0":     "",
		"Moves: 2\nPath: UL":    "UL",
		"6 8\nCost: 7":          "(6)(8)",
		"Nodes: 90\n6D-8R":      "(6D)(8R)",
		"8\nCost: 8":            "(8)",
		"UL\ntime: 0.2 s":       "UL",
		"path_to_goal: [\n'Up',\n'Left']\ncost_of_path: 2\nheuristic: Manhattan": "UL",
	})
	assertRefuses(t, "second list", "Answer: RR\nSolution: RD", "U\nAnswer: RR")
	assertRefuses(t, "another label", "Answer: RR\nOr else:\nRD")
	assertRefuses(t, "is not a move",
		"cost: 6", "Sorry: it is too hard", "Wrong answer: RR", "mood: dull", "Answer: R\nThen: go down", "RR\nNote: unsure",
		"Answer: U\nL cost: 2", "6 8\nthen: 2", "6 8\nRest: 2 1", "UL\nRest: 2 1")
}

func TestItemizedLists(t *testing.T) {
	assertReads(t, map[string]string{
		"1. 6": "(6)", "1. 6\n2. 8\n3. 2.": "(6)(8)(2)", "1) Up\n2) Left": "UL", "- 6\n- 8": "(6)(8)", "• up": "U",
		"1: U\n2: L": "(1U)(2L)", "(1) U": "(1U)", "1. tile 6 down": "(6D)",
	})
	assertRefuses(t, "the next in the list is 2", "1. U\n3. L", "1) 6\n3) 8", "Step 1: U\nStep 1: L")
	assertRefuses(t, "has no move after it", "1. 6\n2.", "1.\n2. U")
}

func TestSentences(t *testing.T) {
	assertReads(t, map[string]string{
		"Move 6 Down\nMove 1 Up": "(6D)(1U)", "Slide tile 6 to the left.": "(6L)", "Move 6: down": "(6D)",
		"Move 1: up\nMove 2: left": "UL", "move the blank up, move left": "UL", "dull": "DULL",
	})
	assertRefuses(t, "is not a move",
		"The answer is RR", "Move dull", "Move the tile left", "Do not move up", "up, then left", "Move up twice", "```sorry\n```")
}
