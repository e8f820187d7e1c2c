package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/annals/annals/cmd/annals/internal/gc"
	"github.com/annals/annals/generator"
)

func newBuild() *cobra.Command {
	command := &cobra.Command{
		Use:   "build [SOURCE...]",
		Short: "Write the site to a folder",
		Long: `build writes a site that works on Netlify, Cloudflare Pages, GitHub Pages or any file server.
A build that fails leaves the last site as it was, and files that annals did not write are never touched.`,
		Example: `  annals build
  annals build CHANGELOG.md -o site --base-url https://example.com/notes/`,
	}
	options := sourceFlags(command)
	docsFlag(command, options)
	command.Flags().StringVarP(&options.Output, "output", "o", "", "write into `DIR` (default: the configured folder, or public)")
	command.Flags().StringVar(&options.BaseURL, "base-url", "", "the `URL` that the site will have")
	command.RunE = func(command *cobra.Command, sources []string) error {
		gc.ExpectBuild()
		start, line := time.Now(), newProgress(command.ErrOrStderr())
		defer line.clear()
		line.show("Reading the sources")
		options.Cloning = line.cloning
		project, err := load(command, options, sources)
		if err != nil {
			return err
		}
		built, err := project.Build(command.Context(), generator.BuildOptions{
			Progress: func(files int) { line.show("Writing the site: %s", counted(files, "file")) },
		})
		if err != nil {
			return err
		}
		line.clear()
		printFirstDiagnostics(command.ErrOrStderr(), built.Diagnostics)
		fmt.Fprintln(command.OutOrStdout(), summarize(project, built, time.Since(start)))
		return nil
	}
	return command
}

func summarize(project *generator.Project, built generator.Built, took time.Duration) string {
	releases, notes := project.History().Releases, 0
	for _, release := range releases {
		notes += len(release.Notes)
	}
	read := counted(len(releases), "release") + " and " + counted(notes, "note")
	written := fmt.Sprintf("%s, %s, %.1f MB", counted(built.Pages, "page"), counted(built.Files, "file"), float64(built.Bytes)/1e6)
	text := fmt.Sprintf("Built %s into %s: %s, in %.2f s", read, generator.Printable(built.Dir), written, took.Seconds())
	if built.Changed < built.Files || built.Removed > 0 {
		text += fmt.Sprintf(" (%d changed, %d removed)", built.Changed, built.Removed)
	}
	if warnings := len(built.Diagnostics.Only(generator.SeverityWarning)); warnings > 0 {
		text += "; " + counted(warnings, "warning")
	}
	return text
}
