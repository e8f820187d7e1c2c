package main

import (
	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

func init() { commands = append(commands, newWhich) }

func newWhich() *cobra.Command {
	command := &cobra.Command{
		Use:   "which PR [SOURCE...]",
		Short: "Show which releases carry a pull request, backports included",
		Long: `which gives, for each series that lists the change, its first stable release with it and the PR there,
and the release from which on all have it.

PR is a number, owner/name#number, or the address of a pull request.`,
		Example: `  annals which 1234
  annals which https://github.com/example/widget/pull/1234 CHANGELOG/ --format json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usagef("which needs the number of a pull request")
			}
			return nil
		},
	}
	options := sourceFlags(command)
	format := formatFlag(command, "text", "json")
	command.RunE = func(command *cobra.Command, args []string) error {
		pr, err := generator.ParsePR(args[0])
		if err != nil {
			return usageError{err}
		}
		project, err := load(command, options, args[1:])
		if err != nil {
			return err
		}
		printFirstDiagnostics(command.ErrOrStderr(), project.Diagnostics())
		return project.WriteWhich(command.OutOrStdout(), pr, format.value)
	}
	return command
}
