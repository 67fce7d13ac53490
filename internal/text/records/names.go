package records

import (
	"slices"
	"strings"
	"unicode"
)

// A role is what the name of a field says about it.
type role uint8

const (
	noRole role = iota
	boardRole
	goalRole
	answerRole
	rowsRole
	colsRole
)

// gradedField marks a record that the check command wrote. There, "final" is not a goal, but the board
// that the moves led to.
const gradedField = "verdict"

// genericWords may be combined with any word of roleOfWord. By themselves they name a board.
var genericWords = []string{
	"board", "state", "puzzle", "grid", "tile", "position",
	"configuration", "config", "matrix", "arrangement", "layout",
}

var roleOfWord = map[string]role{
	"start": boardRole, "starting": boardRole, "initial": boardRole, "init": boardRole, "source": boardRole,
	"from": boardRole, "input": boardRole, "scramble": boardRole, "scrambled": boardRole,

	"goal": goalRole, "target": goalRole, "final": goalRole, "end": goalRole, "to": goalRole,
	"desired": goalRole, "solved": goalRole,

	"move": answerRole, "answer": answerRole, "solution": answerRole,

	"row": rowsRole, "height": rowsRole, "col": colsRole, "column": colsRole, "width": colsRole,
}

// roleOf returns the role of a name such as "board", "Initial State", "goal_state" or "goalStates".
// isGraded says whether the record has a gradedField.
func roleOf(name string, isGraded bool) role {
	const maxBytes = 40
	if len(name) > maxBytes || isGraded && name == "final" {
		return noRole
	}
	r := noRole
	var specific []string
	for _, word := range words(name) {
		if word = strings.TrimSuffix(word, "s"); slices.Contains(genericWords, word) {
			r = boardRole
		} else {
			specific = append(specific, word)
		}
	}
	switch {
	case len(specific) > 1:
		return noRole
	case len(specific) == 1:
		return roleOfWord[specific[0]]
	}
	return r
}

// words splits a name at punctuation and before capitals, and returns the parts in lower case.
func words(name string) []string {
	var spaced []rune
	last := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced = append(spaced, ' ')
		}
		spaced, last = append(spaced, unicode.ToLower(r)), r
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// roleOfRun returns the role of numbered columns such as t1 to t9, given what their names start with.
func roleOfRun(prefix string) role {
	if strings.EqualFold(strings.Trim(prefix, "_ "), "g") || roleOf(prefix, false) == goalRole {
		return goalRole
	}
	return boardRole
}
