package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// flagGroups lists the flags of all the commands in the order in which --help shows them. Within each
// group, the most commonly used come first.
var flagGroups = []struct {
	title string
	names []string
}{
	{"Input", []string{
		"size", "goal", "only", "costs", "shuffle", "count", "length", "unique", "moves", "seed", "keys", "pairs",
	}},
	{"Search", []string{"optimal", "time", "timeout", "metric", "all", "first-moves", "from", "journal", "parts"}},
	{"Textbook searches", []string{
		"algorithm", "algorithms", "heuristic", "heuristics", "weight", "groups",
		"order", "early-goal-test", "early-duplicate-test", "trace", "dot",
	}},
	{"Output", []string{"summary", "json", "csv", "steps", "scramble", "notation", "compact", "svg"}},
	{"Resources", []string{"workers", "memory", "cache"}},
}

// help returns the text of a command's --help.
func help(c *cobra.Command) string {
	var text strings.Builder
	_, arguments, _ := strings.Cut(c.Use, " ")
	if arguments = "[FLAGS] " + arguments; c.HasAvailableSubCommands() {
		arguments = "COMMAND [FLAGS] [ARGUMENTS]"
	}
	fmt.Fprintf(&text, "Usage: %s %s\n\n%s.\n", c.CommandPath(), strings.TrimSpace(arguments), c.Short)
	heading := "\nCommands:\n"
	for _, sub := range c.Commands() {
		if sub.IsAvailableCommand() {
			fmt.Fprintf(&text, "%s  %-11s %s\n", heading, sub.Name(), sub.Short)
			heading = ""
		}
	}
	if c.Long != "" {
		fmt.Fprintf(&text, "\n%s\n", strings.Trim(c.Long, "\n"))
	}
	for _, group := range flagGroups {
		heading := "\n" + group.title + ":\n" // printed only if the command has a flag of this group
		for _, name := range group.names {
			if f := c.Flags().Lookup(name); f != nil && !f.Hidden {
				value, usage := pflag.UnquoteUsage(f)
				fmt.Fprintf(&text, "%s  %-22s %s\n", heading, "--"+name+" "+value, usage)
				heading = ""
			}
		}
	}
	if c.Example != "" {
		fmt.Fprintf(&text, "\nExample:\n  %s\n", c.Example)
	}
	return text.String()
}
