package main

import (
	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

// stackFlags are the flags by which diff plans for every product that has a running version.
type stackFlags struct {
	all   bool
	since string
}

func addStackFlags(command *cobra.Command) *stackFlags {
	s, flags, forOne := &stackFlags{}, command.Flags(), command.Args
	flags.BoolVar(&s.all, "all", false, "plan every product from its running version to its latest")
	flags.StringVar(&s.since, "since", "", "with --all, plan from the versions at this git `REF` to those pinned now")
	command.Args = func(command *cobra.Command, args []string) error {
		switch {
		case flags.Changed("since") && !s.all:
			return usagef("--since needs --all")
		case flags.Changed("since") && s.since == "":
			return usagef("--since is empty: name a branch, a tag or a commit")
		case !s.all:
			return forOne(command, args)
		case len(args) > 0:
			return usagef("--all takes its versions and sources from annals.toml, and no arguments")
		case flags.Changed("sig"), flags.Changed("component"), flags.Changed("kind"):
			return usagef("--sig, --kind and --component narrow the plan of one product, so they do not go with --all")
		}
		return nil
	}
	return s
}

func runStack(command *cobra.Command, options generator.Options, how generator.StackOptions, format string) error {
	plans, err := generator.PlanStack(command.Context(), options, how)
	if err != nil {
		return err
	}
	printBriefDiagnostics(command.ErrOrStderr(), plans.Diagnostics())
	if err := plans.Write(command.OutOrStdout(), format); err != nil {
		return err
	}
	if failures := plans.Failures(); len(failures) > 0 {
		printAll(command.ErrOrStderr(), failures)
		return errReported
	}
	return nil
}
