package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
)

func TestEveryCommandHasHelpWithAnExampleAndEachFlag(t *testing.T) {
	var check func(path []string, c command)
	check = func(path []string, c command) {
		r := run(t, "", append(slices.Clone(path), "--help")...)
		assert.Equal(t, statusOK, r.status)
		assert.Contains(t, r.out, "Example:\n  npuzzle "+strings.Join(path, " "))
		assert.Equal(t, r, run(t, "", append([]string{"help"}, path...)...))
		for _, sub := range c.subcommands {
			assert.Contains(t, r.out, sub.summary)
			check(append(slices.Clone(path), sub.name), sub)
		}
		if c.define != nil {
			flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
			c.define(new(app), flags)
			flags.VisitAll(func(f *pflag.Flag) {
				assert.Equal(t, 1, strings.Count(r.out, "\n  --"+f.Name+" "), "%s --%s", path, f.Name)
			})
		}
	}
	check(nil, rootCommand)
}

func TestHelpShowsOnlyTheGroupsThatHaveFlags(t *testing.T) {
	heading := regexp.MustCompile(`(?m)^[A-Z][a-z ]+:$`)
	for name, want := range map[string][]string{
		"solve":   {"Input:", "Search:", "Textbook searches:", "Output:", "Resources:", "Example:"},
		"shuffle": {"Input:", "Output:", "Resources:", "Example:"},
	} {
		assert.Equal(t, want, heading.FindAllString(run(t, "", name, "--help").out, -1))
	}
}
