package generator

import (
	"cmp"
	"context"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/read/github"
)

// GitHubImport fetches the releases of a repository into a file that is a source, so that builds stay offline.
type GitHubImport struct {
	// Repository is owner/name.
	Repository string
	// Output is the file to write; the default is releases.json.
	Output string
	// APIURL is the address of another server than GitHub's own, such as https://github.example.com, with or without /api/v3.
	APIURL string
	// Token is sent to that server alone, and appears in no message.
	Token string
	// Report is told of progress and of waits, if it is set.
	Report func(message string)
	// Files is written instead of the disk, if it is set.
	Files afero.Fs
}

// Imported is what an import has written.
type Imported struct {
	File string
	// Releases counts all in the file, and Kept those of them that the server did not list this time.
	Releases, Kept int
	Warnings       Diagnostics
}

// Validate checks Repository, Output and APIURL without a request.
func (g GitHubImport) Validate() error {
	_, err := g.job()
	return err
}

// Run merges all published releases into the file. If it fails, the file is as it was.
func (g GitHubImport) Run(ctx context.Context) (Imported, error) {
	job, err := g.job()
	if err != nil {
		return Imported{}, err
	}
	result, err := job.Run(ctx, Options{Files: g.Files}.withDefaults().Files)
	return Imported{job.Output, result.Fetched + result.Kept, result.Kept, result.Warnings}, err
}

func (g GitHubImport) job() (github.Import, error) {
	job := github.Import{Repository: g.Repository, APIURL: g.APIURL, Token: g.Token, Output: cmp.Or(g.Output, config.ImportFile), Report: g.Report}
	if job.Report == nil {
		job.Report = func(string) {}
	}
	err := job.Validate()
	return job, err
}
