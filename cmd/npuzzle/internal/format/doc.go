// Package format writes what the command prints: moves in each notation and metric, records of JSON and
// CSV, and the numbers and the user's text in messages.
package format
