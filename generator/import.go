package generator

import (
	"cmp"
	"context"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/hosted"
)

// Import fetches the releases of a repository into a file that is a source, so that builds stay offline.
type Import struct {
	// Forge is "github", the default, "gitlab" or "gitea", which serves Forgejo too.
	Forge string
	// Repository is owner/name, or its URL.
	Repository string
	// Output is the file to write; the default is releases.json.
	Output string
	// APIURL is another server than the forge's public one, such as https://github.example.com, with or without the API's path.
	APIURL string
	// Token is sent to that server alone, and appears in no message.
	Token string
	// Report receives messages about progress and waits, if it is set.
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
func (i Import) Validate() error {
	_, err := i.job()
	return err
}

// Run merges all published releases into the file. If it fails, the file is as it was.
func (i Import) Run(ctx context.Context) (Imported, error) {
	job, err := i.job()
	if err != nil {
		return Imported{}, err
	}
	result, err := job.Run(ctx, orDisk(i.Files))
	return Imported{job.Output, result.Fetched + result.Kept, result.Kept, result.Warnings}, err
}

func (i Import) job() (hosted.Import, error) {
	job := hosted.Import{
		Forge: cmp.Or(i.Forge, forge.GitHub), Repository: i.Repository, APIURL: i.APIURL, Token: i.Token,
		Output: cmp.Or(i.Output, config.ImportFile), Report: i.Report,
	}
	if job.Report == nil {
		job.Report = func(string) {}
	}
	err := job.Validate()
	return job, err
}
