package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

func newExport() *cobra.Command {
	command := &cobra.Command{
		Use:   "export [SOURCE...]",
		Short: "Write the notes as JSON, as one clean changelog, or for a Hugo site",
		Example: `  annals export > notes.json
  annals export --format markdown -o CLEAN.md
  annals export --format hugo -o release-notes`,
	}
	options := sourceFlags(command)
	format := formatFlag(command, "json", "markdown", "hugo")
	path := command.Flags().StringP("output", "o", "", "write to `PATH`, a folder for hugo, instead of standard output")
	command.RunE = func(command *cobra.Command, sources []string) error {
		toStandardOutput := *path == "" || *path == "-"
		if toStandardOutput && format.value == "hugo" {
			return usagef("--format hugo writes a folder: name it with -o")
		}
		project, err := load(command, options, sources)
		if err != nil {
			return err
		}
		printFirstDiagnostics(command.ErrOrStderr(), project.Diagnostics())
		switch {
		case !toStandardOutput:
			return exportTo(command, project, format.value, *path)
		case format.value == "markdown":
			return project.WriteMarkdown(command.OutOrStdout())
		}
		return project.WriteJSON(command.OutOrStdout())
	}
	return command
}

// exportTo confirms only a folder, since the path of a file may be /dev/stdout.
func exportTo(command *cobra.Command, project *generator.Project, format, path string) error {
	if err := project.Export(command.Context(), format, path); err != nil || format != "hugo" {
		return err
	}
	releases := counted(len(project.History().Releases), "release")
	fmt.Fprintf(command.OutOrStdout(), "Wrote %s to %s. Mount that folder in your Hugo site.\n", releases, generator.Printable(path))
	return nil
}
