package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

func newSnapshot() *cobra.Command {
	command := &cobra.Command{
		Use:   "snapshot (VERSION | --all) [SOURCE...]",
		Short: "Archive the site of a release in one file",
		Long: `snapshot freezes the site of one release, with its indexes, search, the hand-written docs and its notes as JSON.
Unpacked, it works without a server. The same sources always give the same bytes.`,
		Example: `  annals snapshot 1.4.1
  annals snapshot v1.4.1 --history --format tar.gz
  annals snapshot --all -o archive`,
	}
	options, format := sourceFlags(command), formatFlag(command, "zip", "tar.gz")
	docsFlag(command, options)
	var how generator.SnapshotOptions
	flags := command.Flags()
	all := flags.Bool("all", false, "archive every release that has no archive yet")
	flags.StringVarP(&how.Dir, "output", "o", "", "write into `DIR` (default: the configured archive folder, or snapshots)")
	flags.BoolVar(&how.History, "history", false, "add all the releases that the release contains")
	flags.BoolVar(&how.Force, "force", false, "replace archives that exist")
	command.RunE = func(command *cobra.Command, sources []string) error {
		version := ""
		if !*all {
			if len(sources) == 0 {
				return usagef("snapshot needs a version, or --all")
			}
			version, sources = sources[0], sources[1:]
		}
		project, err := load(command, options, sources)
		if err != nil {
			return err
		}
		printFirstDiagnostics(command.ErrOrStderr(), project.Diagnostics())
		how.Format = format.value
		if *all {
			return snapshotAll(command, project, how)
		}
		result, err := project.Snapshot(command.Context(), version, how)
		return printSnapshots(command, result, err)
	}
	return command
}

func snapshotAll(command *cobra.Command, project *generator.Project, how generator.SnapshotOptions) error {
	line := newProgress(command.ErrOrStderr())
	how.Progress = func(_ string, done, total int) { line.step("Snapshots written: %d of %d", done, total) }
	result, err := project.SnapshotAll(command.Context(), how)
	line.clear()
	if err := printSnapshots(command, result, err); err != nil {
		return err
	}
	fmt.Fprintf(command.ErrOrStderr(), "Wrote %s and kept %d.\n", counted(len(result.Written), "snapshot"), result.Kept)
	return nil
}

// printSnapshots names what was written even if the rest then failed.
func printSnapshots(command *cobra.Command, result generator.Snapshots, err error) error {
	for _, path := range result.Written {
		fmt.Fprintln(command.OutOrStdout(), generator.Printable(path))
	}
	if err == nil {
		printFirstDiagnostics(command.ErrOrStderr(), result.Warnings)
	}
	return err
}
