package main

import "github.com/spf13/cobra"

func init() { commands = append(commands, newDiff) }

func newDiff() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff FROM TO [SOURCE...]",
		Short: "Show what an upgrade brings, and what it loses",
		Long: `diff lists each change that TO has and FROM does not, with what needs action first.
It also lists the fixes of FROM's branch that TO does not have yet, and the release that brings each back.

A version may be typed with or without v, as product@version, or as "latest".`,
		Example: `  annals diff 1.2.3 latest
  annals diff v1.2.3 v1.4.0 CHANGELOG.md --format markdown > upgrade.md
  annals diff cli@2.0.0 2.3.1 --format json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return usagef("diff needs two versions, FROM and TO")
			}
			return nil
		},
	}
	options := sourceFlags(command)
	format := formatFlag(command, "text", "markdown", "json")
	command.RunE = func(command *cobra.Command, args []string) error {
		project, err := load(command, options, args[2:])
		if err != nil {
			return err
		}
		printFirstDiagnostics(command.ErrOrStderr(), project.Diagnostics())
		return project.WriteDiff(command.OutOrStdout(), args[0], args[1], format.value)
	}
	return command
}
