// Package hosted imports the releases of a repository on GitHub, GitLab or Gitea into a file, which package github reads.
package hosted

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
)

var (
	importFailed = diag.Define("import-failed", diag.Error)
	importCut    = diag.Define("import-cut-short", diag.Warning)
)

// Import fetches a repository's releases into a file.
type Import struct {
	// Forge is forge.GitHub, forge.GitLab or forge.Gitea.
	Forge string
	// Repository is a name or a URL. Validate leaves the name.
	Repository string
	// APIURL is empty for the forge's public server, or for the one in Repository.
	APIURL string
	Token  string
	Output string
	// Report receives messages about progress and waits.
	Report func(message string)

	api   api
	roots []string
	sleep func(context.Context, time.Duration) error
	after func(time.Duration) <-chan time.Time
}

// Validate checks the repository, the file and the server without a request. Call it before Run.
func (job *Import) Validate() error {
	var known bool
	if job.api, known = apis[job.Forge]; !known {
		return fmt.Errorf("unknown forge %q: use github, gitlab or gitea", job.Forge)
	}
	pattern := job.api.repository
	match := pattern.FindStringSubmatchIndex(job.Repository)
	if match == nil {
		return errors.New("name the repository as OWNER/REPO, like example/widget")
	}
	part := func(name string) string { return string(pattern.ExpandString(nil, name, job.Repository, match)) }
	typed := cmp.Or(job.APIURL, part("$server"), job.api.server)
	job.Repository, job.Token = part("$name"), strings.TrimSpace(job.Token)
	if ext := strings.ToLower(filepath.Ext(job.Output)); ext != ".json" && ext != "" || job.Output == "-" {
		return errors.New("-o must name a JSON file, like releases.json; `annals export --format markdown` turns that into a changelog")
	}
	if typed == "" {
		return fmt.Errorf("name the server too, like https://codeberg.org/%s, or with --api-url", job.Repository)
	}
	server, err := url.Parse(strings.TrimRight(typed, "/"))
	if err != nil || !isPlainWebURL(server) {
		return fmt.Errorf("--api-url must be an http or https URL without a password, like https://%s.example.com", job.Forge)
	}
	job.roots = job.api.roots(server)
	return nil
}

func isPlainWebURL(u *url.URL) bool {
	isWeb := u.Scheme == "https" || u.Scheme == "http"
	return isWeb && u.Host != "" && u.User == nil
}

// Result counts the releases in the file after an import.
type Result struct {
	// Fetched came from the server, and Kept were only in the file.
	Fetched, Kept int
	Warnings      diag.List
}

// Run merges the repository's releases into the file. If it fails, the file is as it was.
func (job Import) Run(ctx context.Context, files afero.Fs) (Result, error) {
	if job.sleep == nil {
		job.sleep = sleep
	}
	if job.after == nil {
		job.after = time.After
	}
	result, err := job.update(ctx, files)
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	if err != nil {
		return Result{}, job.failure(err)
	}
	return result, nil
}

func (job Import) update(ctx context.Context, files afero.Fs) (Result, error) {
	saved, err := readSaved(files, job.Output)
	if err != nil {
		return Result{}, err
	}
	fetched, cutBy, err := job.fetchAll(ctx)
	if err != nil {
		return Result{}, err
	}
	if other := saved.otherRepository(fetched); other != "" {
		return Result{}, fmt.Errorf("%s holds the releases of %s; choose another file with -o", job.Output, other)
	}
	// A 500 can be how GitHub ends a long list. Earlier it is an outage, which would leave a gap in the file.
	isOutage := cutBy == http.StatusInternalServerError && len(fetched) < shortestCutList
	if isOutage && !saved.overlaps(fetched) {
		return Result{}, fmt.Errorf("the server answered 500 after the newest %d releases; try again later", len(fetched))
	}
	merged := saved.merge(fetched)
	result := Result{Fetched: len(fetched), Kept: len(merged) - len(fetched), Warnings: job.cutShort(cutBy, len(fetched))}
	return result, write(files, job.Output, merged)
}

func (job Import) cutShort(status, count int) diag.List {
	if status == 0 {
		return nil
	}
	cause, fix := "GitHub gives only", "Keep"
	if status == http.StatusInternalServerError {
		cause, fix = "the server answered 500 after", "Import again later. If it stops here again, keep"
	}
	return diag.List{importCut.At(job.Output, 0, "the list is cut short: %s the newest %d releases", cause, count).
		WithFix("%s any older ones that the file lacks in a file of their own, and list both as sources.", fix)}
}

// failure hides the token, which a server may quote in its answer.
func (job Import) failure(cause error) error {
	text := strings.ReplaceAll(cause.Error(), cmp.Or(job.Token, "\x00"), "***")
	return importFailed.At("", 0, "cannot import %s: %s", job.Repository, text).WithFix("%s is as it was.", job.Output)
}
