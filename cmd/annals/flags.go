package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

// configFlag adds --config, and returns options that report the clones which the configuration asks for.
func configFlag(command *cobra.Command) *generator.Options {
	options := &generator.Options{}
	command.Flags().StringVar(&options.Config, "config", "", "read this `FILE` instead of ./annals.toml")
	command.PreRun = func(*cobra.Command, []string) { options.Cloning = newProgress(command.ErrOrStderr()).cloning }
	return options
}

// sourceFlags adds the flags of every command that reads sources.
func sourceFlags(command *cobra.Command) *generator.Options {
	options, flags := configFlag(command), command.Flags()
	flags.StringVar(&options.Release, "release", "", "the `VERSION` of notes that name none, and of those that --next adds")
	flags.BoolVar(&options.Next, "next", false, "add what is not released yet, from fragments or commits")
	flags.BoolVar(&options.Strict, "strict", false, "fail on warnings")
	return options
}

// docsFlag adds --docs to a command that makes a site.
func docsFlag(command *cobra.Command, options *generator.Options) {
	command.Flags().StringVar(&options.Docs, "docs", "", "publish the HTML in `DIR`, which another tool has built, as the manual")
}

// atLeast refuses a call with fewer arguments, by saying what they are for.
func atLeast(count int, needs string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < count {
			return usagef("%s", needs)
		}
		return nil
	}
}

// load reads the project that the flags and the SOURCE arguments name.
func load(command *cobra.Command, options *generator.Options, sources []string) (*generator.Project, error) {
	options.Sources = sources
	return generator.Load(command.Context(), *options)
}

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

// formatFlag adds --format. The first of the formats is the default.
func formatFlag(command *cobra.Command, formats ...string) *choice {
	format := &choice{formats[0], formats}
	command.Flags().Var(format, "format", "the format of the output")
	return format
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("use one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}
