package main

import "github.com/spf13/cobra"

func newShow() *cobra.Command {
	command := &cobra.Command{
		Use:   "show VERSION [SOURCE...]",
		Short: "Print one release, for a GitHub release or an announcement",
		Long: `show prints the notes of one release without its heading: grouped, what needs action first,
and with absolute URLs in links.`,
		Example: `  annals show 1.4.0 --limit 125000 | gh release create v1.4.0 --notes-file -
  annals show unreleased --next
  annals show latest --format text`,
		Args: atLeast(1, "show needs a version"),
	}
	options := sourceFlags(command)
	format := formatFlag(command, "markdown", "text", "json")
	limit := command.Flags().Int("limit", 0, "cut at a note, to at most so many `CHARACTERS`")
	command.RunE = func(command *cobra.Command, args []string) error {
		switch {
		case *limit <= 0 && command.Flags().Changed("limit"):
			return usagef("--limit needs a number above 0")
		case *limit > 0 && format.value == "json":
			return usagef("--limit is for markdown and text: JSON is always whole")
		}
		project, err := load(command, options, args[1:])
		if err != nil {
			return err
		}
		printFirstDiagnostics(command.ErrOrStderr(), project.Diagnostics())
		return project.WriteRelease(command.OutOrStdout(), args[0], format.value, *limit)
	}
	return command
}
