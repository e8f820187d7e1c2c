package main

import (
	"github.com/spf13/cobra"
)

func init() { commands = append(commands, newExport) }

func newExport() *cobra.Command {
	command := &cobra.Command{
		Use:   "export [SOURCE...]",
		Short: "Write the notes as JSON, as one clean changelog, or for a Hugo site",
	}
	options := sourceFlags(command)
	formatFlag(command, "json")
	command.RunE = func(command *cobra.Command, sources []string) error {
		project, err := load(command, options, sources)
		if err != nil {
			return err
		}
		printFirstDiagnostics(command.ErrOrStderr(), project.Diagnostics())
		return project.WriteJSON(command.OutOrStdout())
	}
	return command
}
