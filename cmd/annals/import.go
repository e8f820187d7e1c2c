package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/annals/annals/generator"
)

func newImport() *cobra.Command {
	command := &cobra.Command{
		Use:   "import",
		Short: "Fetch release notes into a file, so that builds stay offline",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usagef("import needs a place to fetch from: annals import (github|gitlab|gitea) OWNER/REPO")
		},
	}
	gitea := newImportFrom("gitea", "Gitea or Forgejo", "https://codeberg.org/example/widget")
	gitea.Aliases = []string{"forgejo"}
	command.AddCommand(newImportFrom("github", "GitHub", "example/widget"), newImportFrom("gitlab", "GitLab", "example/tools/widget"), gitea)
	return command
}

func newImportFrom(forge, title, example string) *cobra.Command {
	job, tokenVariable := generator.Import{Forge: forge}, strings.ToUpper(forge)+"_TOKEN"
	command := &cobra.Command{
		Use:   forge + " OWNER/REPO",
		Short: "Fetch the releases of a repository on " + title,
		Long: "import " + forge + ` adds a repository's published releases to a JSON file that annals reads as a source.
It waits out rate limits, tries again if the server fails, and never drops a release that the file has.

Set ` + tokenVariable + " for a private repository, or for a higher rate limit.",
		Example: fmt.Sprintf(`  annals import %[1]s %[2]s
  annals import %[1]s example/widget -o notes/widget.json --api-url https://%[1]s.example.com`, forge, example),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usagef("import %s needs one repository, as OWNER/REPO", forge)
			}
			job.Repository = args[0]
			return job.Validate()
		},
	}
	command.Flags().StringVarP(&job.Output, "output", "o", "releases.json", "the `FILE` to write")
	command.Flags().StringVar(&job.APIURL, "api-url", "", "the `URL` of your own server, or of its API")
	command.RunE = func(command *cobra.Command, _ []string) error {
		job.Token = os.Getenv(tokenVariable)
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
