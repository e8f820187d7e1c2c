package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

func init() { commands = append(commands, newImport) }

func newImport() *cobra.Command {
	command := &cobra.Command{
		Use:   "import",
		Short: "Fetch release notes into a file, so that builds stay offline",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usagef("import needs a place to fetch from: annals import github OWNER/REPO")
		},
	}
	command.AddCommand(newImportGitHub())
	return command
}

func newImportGitHub() *cobra.Command {
	var job generator.GitHubImport
	command := &cobra.Command{
		Use:   "github OWNER/REPO",
		Short: "Fetch the releases of a GitHub repository",
		Long: `import github writes a repository's published releases to a JSON file that annals reads as a source.
The releases that the file already has stay in it.
It waits out rate limits, asks again if the server fails, and leaves the file as it was if it fails.

Set GITHUB_TOKEN for a private repository, or for a higher rate limit.`,
		Example: `  annals import github example/widget
  annals import github example/widget -o notes/widget.json --api-url https://github.example.com`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usagef("import github needs one repository, as OWNER/REPO")
			}
			job.Repository = args[0]
			return job.Validate()
		},
	}
	command.Flags().StringVarP(&job.Output, "output", "o", "releases.json", "the `FILE` to write")
	command.Flags().StringVar(&job.APIURL, "api-url", "", "the `URL` of a GitHub Enterprise server, or of its API")
	command.RunE = func(command *cobra.Command, _ []string) error {
		job.Token = os.Getenv("GITHUB_TOKEN")
		job.Report = func(message string) { fmt.Fprintln(command.ErrOrStderr(), message) }
		imported, err := job.Run(command.Context())
		if err != nil {
			return err
		}
		printFirstDiagnostics(command.ErrOrStderr(), imported.Warnings)
		line := fmt.Sprintf("Wrote %s to %s", counted(imported.Releases, "release"), imported.File)
		if imported.Kept > 0 {
			line += fmt.Sprintf(", with %d saved earlier that the server did not list", imported.Kept)
		}
		fmt.Fprintln(command.OutOrStdout(), generator.Printable(line))
		return nil
	}
	return command
}
