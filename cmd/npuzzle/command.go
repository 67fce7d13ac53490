package main

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// A command describes one of npuzzle's subcommands. It has either define or subcommands.
type command struct {
	name string

	arguments, summary, details, example string // the parts of its --help

	// define declares the command's flags, and returns the function to run once they are parsed.
	define      func(a *app, flags *pflag.FlagSet) runFunc
	subcommands []command
}

// A runFunc runs a command with its positional arguments. It returns an error for bad usage, bad
// input or failed output, all of which end the run. Other problems go to app.reportError.
type runFunc func(ctx context.Context, args []string) error

var rootCommand = command{
	name:    "npuzzle",
	summary: "npuzzle plays and solves sliding-tile puzzles",
	details: `The default command is play. Run npuzzle COMMAND --help for a command's flags, and
npuzzle --version for the version.

Exit status: 0, success; 1, a board was unsolvable or was not solved;
2, bad input or usage; 130, 143 and 129, stopped by SIGINT, SIGTERM and SIGHUP.`,
	example: solveCommand.example,
	subcommands: []command{
		playCommand, solveCommand, compareCommand, shuffleCommand, checkCommand, proofCommand, tablesCommand,
	},
}

func init() {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // Opened from Windows Explorer, the command plays the game.
}

// execute runs the command that args name. If they are only flags, or there are none, that is play.
func (a *app) execute(ctx context.Context, args []string) error {
	root := a.build(rootCommand)
	root.Version, root.SilenceErrors, root.SilenceUsage = version(), true, true
	root.SetVersionTemplate("npuzzle {{.Version}}\n")
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetHelpFunc(func(c *cobra.Command, _ []string) { c.Print(help(c)) })
	root.SetFlagErrorFunc(explainFlagError)

	isForRoot := func(arg string) bool { return slices.Contains([]string{"-h", "--help", "--version"}, arg) }
	c, _, _ := root.Find(args)
	if c == root && (len(args) == 0 || strings.HasPrefix(args[0], "-") && !isForRoot(args[0])) {
		args = append([]string{playCommand.name}, args...)
	}
	root.SetArgs(args)
	return root.ExecuteContext(ctx)
}

// build returns the cobra command for c.
func (a *app) build(c command) *cobra.Command {
	built := &cobra.Command{
		Use: strings.TrimSpace(c.name + " " + c.arguments), Short: c.summary, Long: c.details, Example: c.example,
	}
	if c.define == nil {
		a.addSubcommands(built, c.subcommands)
		return built
	}
	run := c.define(a, built.Flags())
	built.RunE = func(built *cobra.Command, args []string) error {
		if c.arguments == "" && len(args) > 0 {
			return fmt.Errorf("%s takes only flags, not %q", built.CommandPath(), args[0])
		}
		return run(built.Context(), args)
	}
	built.Flags().VisitAll(func(f *pflag.Flag) {
		if choices := f.Annotations[choicesKey]; choices != nil {
			complete := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
			_ = built.RegisterFlagCompletionFunc(f.Name, complete) // The flag exists, so this cannot fail.
		}
	})
	return built
}

// addSubcommands makes parent a command that only chooses among others.
func (a *app) addSubcommands(parent *cobra.Command, subcommands []command) {
	var names []string
	for _, c := range subcommands {
		child := a.build(c)
		parent.AddCommand(child)
		names = append(names, c.name)
		// A flag may come before the name of its command. To find that name, cobra must know which flags
		// take no value.
		child.Flags().VisitAll(func(f *pflag.Flag) {
			if f.NoOptDefVal != "" && parent.Flags().Lookup(f.Name) == nil {
				parent.Flags().Bool(f.Name, false, "")
				parent.Flags().Lookup(f.Name).Hidden = true
			}
		})
	}
	parent.Args, parent.SuggestionsMinimumDistance = cobra.ArbitraryArgs, 2
	parent.RunE = func(parent *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("%s takes one of these commands: %s", parent.CommandPath(), strings.Join(names, ", "))
		}
		if similar := parent.SuggestionsFor(args[0]); len(similar) > 0 {
			return fmt.Errorf("unknown command %q; did you mean %s?", args[0], strings.Join(similar, " or "))
		}
		return fmt.Errorf("unknown command %q; see %s --help", args[0], parent.CommandPath())
	}
}

// explainFlagError adds what to do about an error in the flags of c.
func explainFlagError(c *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if errors.As(err, &unknown) && unknown.GetSpecifiedShortnames() != "" {
		if unicode.IsLetter(rune(unknown.GetSpecifiedShortnames()[0])) {
			return fmt.Errorf("%w; a flag starts with two dashes", err)
		}
		return fmt.Errorf(`%w; put "--" before a board that starts with "-"`, err)
	}
	return fmt.Errorf("%w; see %s --help", err, c.CommandPath())
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(unknown)"
}
