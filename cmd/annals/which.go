package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

func newWhich() *cobra.Command {
	command := &cobra.Command{
		Use:   "which (PR | ISSUE | TICKET | CVE) [SOURCE...]",
		Short: "Show which releases carry a pull request or a fix, backports included",
		Long: `which gives, for each series that lists the change, its first stable release with it and the PR there,
and the release from which on all have it.

A PR or an issue is a number, owner/name#number, or a URL. A number is a PR if a note has that PR.`,
		Example: `  annals which 1234
  annals which CVE-2031-1111
  annals which WID-567
  annals which https://github.com/example/widget/pull/1234 CHANGELOG/ --format json`,
		Args: atLeast(1, "which needs a pull request, an issue, a ticket or a CVE"),
	}
	options := sourceFlags(command)
	format := formatFlag(command, "text", "json")
	command.RunE = func(command *cobra.Command, args []string) error {
		project, err := load(command, options, args[1:])
		if err != nil {
			return err
		}
		printBriefDiagnostics(command.ErrOrStderr(), project.Diagnostics())
		if err = project.Which(command.OutOrStdout(), args[0], format.value); errors.Is(err, generator.ErrNoName) {
			return usageError{err}
		}
		return err
	}
	return command
}
