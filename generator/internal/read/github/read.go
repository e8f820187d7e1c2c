// Package github reads releases in the JSON of GitHub's API. An import saves those of other forges in the same form.
package github

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/jsonfile"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/notes"
)

var (
	draft        = diag.Define("github-draft", diag.Info)
	unversioned  = diag.Define("github-no-version", diag.Warning)
	unusableDate = diag.Define("github-date", diag.Warning)
	movingTag    = diag.Define("github-moving-tag", diag.Info)
	bodyCut      = diag.Define("github-body-cut", diag.Warning)
)

// Release holds the fields of the API's answer that annals uses. They are all that an import writes.
type Release struct {
	Tag         string  `json:"tag_name"`
	Name        string  `json:"name"`
	URL         string  `json:"html_url"`
	Draft       bool    `json:"draft,omitempty"`
	Prerelease  bool    `json:"prerelease"`
	PublishedAt string  `json:"published_at"`
	Body        string  `json:"body"`
	Assets      []Asset `json:"assets,omitempty"`
	// Forge is annals' own field. It is empty for GitHub.
	Forge string `json:"forge,omitempty"`
}

// day is the date part of PublishedAt, which is in UTC.
func (r Release) day() string { return r.PublishedAt[:min(len(r.PublishedAt), len("2006-01-02"))] }

// Repository returns the URL of the repository that the release's page belongs to, or "".
func (r Release) Repository() string {
	if page, _, found := strings.Cut(r.URL, "/releases/"); found {
		return strings.TrimSuffix(page, "/-") // as GitLab has it
	}
	return ""
}

// listing is a release at its line of the file.
type listing struct {
	Release
	line int
}

// Asset is a file that is attached to a release.
type Asset struct {
	Name   string `json:"name"`
	URL    string `json:"browser_download_url"`
	Digest string `json:"digest,omitempty"`
}

// fileReader gathers the releases of one file.
type fileReader struct {
	in       changelog.Input
	json     *jsonfile.Reader
	listed   []listing
	releases []*notes.Release
	warnings diag.List
}

// Read reads one release, an array of them, an array of such arrays, or any of these one after another.
func Read(in changelog.Input) ([]*notes.Release, diag.List, error) {
	r := fileReader{in: in, json: jsonfile.NewReader(in.Path, in.Text)}
	for r.json.Peek() != 0 {
		if err := r.value(0); err != nil {
			return nil, nil, err
		}
	}
	moving := movingTags(r.listed)
	for _, l := range r.listed {
		if moving[l.Tag] {
			r.warn(movingTag.At(in.Path, l.line, "passed over %q, a tag that moves with the releases under it", l.Tag))
		} else {
			r.add(l.Release, l.line)
		}
	}
	return r.releases, r.warnings, nil
}

func movingTags(listed []listing) map[string]bool {
	var tags []repo.Tag
	for _, l := range listed {
		if prefix, number, ok := repo.SplitTag(l.Tag); ok {
			tags = append(tags, repo.Tag{Name: l.Tag, Prefix: prefix, Version: number, Date: l.day()})
		}
	}
	return repo.Moving(tags)
}

func (r *fileReader) warn(warning diag.Diagnostic) { r.warnings = append(r.warnings, warning) }

// value reads a release, or an array of them. depth counts the arrays around it.
func (r *fileReader) value(depth int) error {
	if r.json.Peek() == '[' && depth < 2 {
		return r.json.Elements(func() error { return r.value(depth + 1) })
	}
	var stated Release
	line := r.json.Line()
	if err := r.json.Decode(&stated); err != nil {
		return err
	}
	switch {
	case stated.Draft:
		r.warn(draft.At(r.in.Path, line, "passed over the draft %q", cmp.Or(stated.Tag, stated.Name)))
	case stated.Tag == "":
		return r.json.Reject(line, `this release has no "tag_name"`)
	default:
		r.listed = append(r.listed, listing{stated, line})
	}
	return nil
}

func (r *fileReader) add(stated Release, line int) {
	product, number, ok := repo.SplitTag(stated.Tag)
	if !ok {
		_, number, ok = repo.SplitTag(strings.TrimSpace(stated.Name))
	}
	if !ok {
		r.warn(unversioned.At(r.in.Path, line, "left out the release %q: neither its tag nor its name is a version", stated.Tag).
			WithFix("To show it, put a version in its name and import again."))
		return
	}
	out := r.readBody(stated, number.String(), line)
	out.Product, out.Version, out.URL, out.Prerelease = product, number.String(), stated.URL, stated.Prerelease
	out.Title = title(stated.Name, stated.Tag, number.String())
	if day := stated.day(); config.Date(day).Valid() {
		out.Date = day
	} else if day != "" {
		r.warn(unusableDate.At(r.in.Path, line, "published_at is %q, which is not a time", stated.PublishedAt).
			WithFix("Write it like 2024-03-01T12:00:00Z."))
	}
	if stated.Forge == "" && isCut(stated.Body) {
		r.warn(bodyCut.At(r.in.Path, line, "the body of %s ends at GitHub's limit of 125,000 characters", stated.Tag).
			WithFix("Its last notes are likely missing. " +
				"Put the whole text in a file named for the version, and list that as a source too."))
	}
	if len(stated.Assets) > 0 {
		out.Downloads = append(out.Downloads, downloads(stated.Assets))
	}
	r.releases = append(r.releases, out)
}

func (r *fileReader) readBody(stated Release, number string, line int) *notes.Release {
	in := r.in
	in.Text = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(stated.Body, "\ufeff")))
	in.Version, in.Body = number, true
	if page := stated.Repository(); page != "" && in.Repository == "" {
		in.Repository, _ = config.WebURL(page)
	}
	in.Forge = cmp.Or(in.Forge, stated.Forge, forge.GitHub)
	result := changelog.Read(in, markdown.Parse)
	repository := in.FindRepository(result.Evidence)
	releases, warnings := changelog.Resolve(result.Drafts, repository)
	for _, warning := range slices.Concat(result.Diagnostics, warnings) {
		warning.Line, warning.Message = line, "in the body of "+stated.Tag+": "+warning.Message
		r.warn(warning)
	}
	out := &notes.Release{Repository: repository.URL, Forge: repository.Forge()}
	if len(releases) > 0 {
		out = releases[0]
	}
	finishBody(out, notes.Position{File: in.Name, Line: line}, stated.Forge != forge.GitLab)
	return out
}

// title returns what a release's name says besides its version.
func title(name, tag, number string) string {
	words := strings.Fields(name)
	for i, word := range words {
		bare := strings.TrimRightFunc(strings.TrimLeft(word, "(["), unicode.IsPunct)
		if _, found, _ := repo.SplitTag(bare); bare != tag && found.String() != number {
			continue
		}
		if i > 0 && word[0] == '(' {
			words = slices.Delete(words, i, i+1)
		} else {
			words = words[i+1:] // what stands before is "Release" or the project's name
		}
		break
	}
	text := strings.TrimLeft(strings.Join(words, " "), "-–—:|,/ ")
	if _, isDate := dates.Parse(strings.Trim(text, "()")); isDate {
		return ""
	}
	if strings.HasPrefix(text, "(") && strings.Index(text, ")") == len(text)-1 {
		return text[1 : len(text)-1]
	}
	return text
}

func downloads(assets []Asset) notes.DownloadTable {
	table := notes.DownloadTable{Section: []string{"Assets"}}
	for _, a := range assets {
		file := notes.Download{Name: a.Name, URL: a.URL}
		if algorithm, value, found := strings.Cut(a.Digest, ":"); found {
			file.Hashes = []notes.Hash{{Algorithm: algorithm, Value: value}}
		}
		table.Files = append(table.Files, file)
	}
	return table
}
