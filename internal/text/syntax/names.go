package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// A Role is what a name says about the value that it stands for. The same names serve for the fields of
// records, and for the titles and labels of free-form text.
type Role uint8

// The roles of names. Those up to StartRole may hold a board, and those from there to MentionsGoal
// describe the rest of the puzzle.
const (
	NoRole    Role = iota
	BoardRole      // "board", "state"
	StartRole      // "start", "initial_state"
	GoalRole       // "goal", "End State"
	RowsRole
	ColsRole
	CostsRole
	MentionsGoal // "goal_list", "goal distance": the value decides whether it is the goal
	AnswerRole
	IDRole
	MentionsSize // "shape", "w": it is never read, but it must not contradict the shape of a flat list
)

// vocabulary lists the words that names are made of. A name has the role of its one specific word.
// Those of BoardRole are generic, and those of NoRole may be added to any name.
var vocabulary = [...]string{
	NoRole:     "the is s",
	BoardRole:  "board state puzzle grid tile position configuration config matrix arrangement layout",
	StartRole:  "start starting initial init source from input scramble scrambled",
	GoalRole:   "goal target final end to desired solved",
	AnswerRole: "move answer solution",
	RowsRole:   "rows nrows numrows height",
	ColsRole:   "cols ncols numcols columns numcolumns width",
	CostsRole:  "costs",
	IDRole:     "id",

	MentionsSize: "size shape dim dimension row col column w h",
}

// RoleOf returns the role of a name. Letter case, spaces and punctuation make no difference.
func RoleOf(name string) Role {
	name = strings.ToLower(strings.Join(Words(name), ""))
	role := NoRole
	for rest := name; rest != ""; {
		word, r := leadingWord(rest)
		switch rest = rest[len(word):]; {
		case word != "" && (r <= BoardRole || role <= BoardRole):
			role = max(role, r)
		case strings.Contains(name, "goal") && !strings.Contains(name, "togoal"): // as in "path_to_goal"
			return MentionsGoal
		default:
			return NoRole
		}
	}
	return role
}

// leadingWord returns the longest word of the vocabulary that text starts with, or "".
func leadingWord(text string) (string, Role) {
	const longest = len("configuration")
	for n := min(len(text), longest); n > 0; n-- {
		if role, ok := roleOfWord()[text[:n]]; ok {
			return text[:n], role
		}
	}
	return "", NoRole
}

var roleOfWord = sync.OnceValue(func() map[string]Role {
	roles := map[string]Role{}
	for role, words := range vocabulary {
		for word := range strings.FieldsSeq(words) {
			roles[word] = Role(role)
		}
	}
	return roles
})

// Words returns the runs of letters and digits at the start of a name or a title.
func Words(text string) []string {
	const maxBytes = 200
	isPunctuation := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(text[:min(len(text), maxBytes)], isPunctuation)
}

// Numbers returns the value of each run of digits in text. A number that overflows gives the largest int.
func Numbers(text string) (numbers []int) {
	for digits := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(digits)
		numbers = append(numbers, n)
	}
	return numbers
}

// LazyRegexp compiles a pattern on first use, so that importing a package costs nothing.
func LazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var notAGoal = LazyRegexp(`(?i)^(-?\d{1,5}(\.\d*)?|true|false|yes|no|[ulrd, ]+|` +
	`(\d{4}-\d\d-\d\d[T ]?)?(\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m|z|[-+]\d\d:?\d\d)?)?)$`)

// IsNotAGoal reports whether text is a small number, a truth value, a time or some moves. A name such as
// "target" or "end" often stands for one of those, and none is a goal with a mistake in it.
func IsNotAGoal(text string) bool { return notAGoal().MatchString(text) }
