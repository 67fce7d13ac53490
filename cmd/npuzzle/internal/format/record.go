package format

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// This file formats structs as lines of JSON or CSV.
//
// A struct's json tags define both formats: a CSV row is made from the JSON object, so the two always
// have the same names and values.

// An Encoder holds the state of one output stream. The zero value produces JSON.
type Encoder struct {
	CSV     bool
	Columns []string // the JSON fields that a CSV row contains, in order

	wroteHeader bool
}

// Columns returns the JSON field names of the struct type Record, in order.
func Columns[Record any]() (names []string) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Record]()) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// Encode returns a struct as a line of JSON or a row of CSV, ending in a newline. The first row of
// CSV is preceded by a header.
func Encode[Record any](e *Encoder, r Record) (string, error) {
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false) // keep the "->" in a board readable
	if err := encoder.Encode(r); err != nil {
		return "", err
	}
	if !e.CSV {
		return object.String(), nil
	}
	row, err := e.csvRow(object.Bytes())
	if err != nil {
		return "", err
	}
	rows := [][]string{row}
	if !e.wroteHeader {
		rows = [][]string{e.Columns, row}
		e.wroteHeader = true
	}
	var text strings.Builder
	err = csv.NewWriter(&text).WriteAll(rows)
	return text.String(), err
}

// formulaStart matches text that a spreadsheet would take as the start of a formula. It also matches
// after a semicolon, tab or line break, because some spreadsheets split cells there.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s"]*[-=+@＝＋－＠])`)

// csvRow returns the cells for a JSON object. A missing field is an empty cell, a list is separated
// by spaces, and text that looks like a formula is prefixed with an apostrophe.
func (e *Encoder) csvRow(object []byte) ([]string, error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(object, &fields); err != nil {
		return nil, err
	}
	row := make([]string, len(e.Columns))
	for i, name := range e.Columns {
		var text string
		if json.Unmarshal(fields[name], &text) != nil {
			text = strings.ReplaceAll(strings.Trim(string(fields[name]), "[]"), ",", " ")
		}
		if row[i] = text; json.Unmarshal(fields[name], new(float64)) != nil {
			row[i] = formulaStart.ReplaceAllString(text, "$1'$2")
		}
	}
	return row, nil
}

// Decimal formats a number with a fixed number of decimal places and no exponent.
func Decimal(number float64, places int) json.Number {
	return json.Number(strconv.FormatFloat(number, 'f', places, 64))
}
