package format

import (
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/asciidoc"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/internal/read/syntax/rst"
	"github.com/annals/annals/generator/version"
)

// followLinks gives each entry that only links a post of its own repository the notes of that post.
func (d *Document) followLinks(files disk) {
	for i, draft := range d.Drafts {
		if draft.Release.NotesAt == "" || draft.IsExported() || d.IsPipe {
			continue
		}
		file := d.findPost(files, draft.Release.NotesAt, draft.Release.Version)
		if file == "" {
			continue
		}
		if err := d.admit(files, file); err != nil {
			d.Diagnostics = append(d.Diagnostics, syntax.NotIncluded.At(d.Path, draft.Release.Source.Line,
				"the notes in %s are not included: %v", file, diag.Cause(err)).WithFix("Put the post in git, or its notes in this file."))
		} else if post := d.readPost(files, file, draft.Release.Version); post != nil {
			d.Drafts[i] = draft.WithNotesOf(post)
			d.Evidence.Add(post.Evidence)
		}
	}
}

// parserOf returns nil for a file that can be no post.
func parserOf(file string) syntax.Parser {
	switch ext := strings.ToLower(filepath.Ext(file)); {
	case slices.Contains(markdownTypes, ext):
		return markdown.Parse
	case slices.Contains(rstTypes, ext):
		return rst.Parse
	case slices.Contains(asciidocTypes, ext):
		return asciidoc.Parse
	}
	return nil
}

// readPost returns nil for a post that is a draft, or cannot be read.
func (d *Document) readPost(files disk, file, release string) *changelog.Draft {
	data, err := limits.ReadFile(files, file)
	if err != nil {
		d.Diagnostics = append(d.Diagnostics, discover.CannotRead(file, err))
		return nil
	}
	in := d.Input(charset.Decode(data).Bytes)
	in.Path, in.Name, in.Version, in.Announces, in.Include = file, in.NameOf(file), release, true, d.includer(files)
	in.Post = changelog.PostName{}
	result := changelog.Read(in, parserOf(file))
	if d.Diagnostics = append(d.Diagnostics, result.Diagnostics...); len(result.Drafts) == 0 {
		return nil
	}
	return result.Drafts[0]
}

// findPost returns the file that a link leads to, or "". The file must be named for the release: a link may as well lead
// to a guide for all versions, or to the site of another project.
func (d *Document) findPost(files disk, link, release string) string {
	target, err := url.Parse(link)
	if err != nil {
		return ""
	}
	if beside := filepath.Join(filepath.Dir(d.Path), filepath.FromSlash(target.Path)); target.Host == "" && parserOf(beside) != nil {
		if _, err := files.Stat(beside); err == nil && isNamedFor(beside, release) && beside != filepath.Clean(d.Path) {
			return beside
		}
	}
	own := d.Input(nil).FindRepository(d.Evidence).URL
	if repository, _, isFile := strings.Cut(strings.Replace(link, "/-/", "/", 1), "/blob/"); isFile && !strings.EqualFold(repository, own) {
		return ""
	}
	// A site's generator keeps a post's name and some of its folders in the URL, but not always its date.
	parts := strings.Split(strings.Trim(strings.TrimSuffix(target.Path, "index.html"), "/"), "/")
	wanted, best, bestScore := pageName(parts[len(parts)-1]), "", 0
	for _, file := range files.postsByName(d.Path)[wanted] {
		score := 0
		for _, folder := range discover.FoldersOf(file) {
			if slices.Contains(parts[:len(parts)-1], strings.TrimPrefix(folder, "_")) || folder == "_posts" {
				score++
			}
		}
		isNearer := score == bestScore && len(file) < len(best) // than a translation or an old copy
		if isNamedFor(file, release) && file != filepath.Clean(d.Path) && (score > bestScore || isNearer) {
			best, bestScore = file, score
		}
	}
	return best
}

// pageName is the same for the last part of a post's URL and for the name of its file: 2023-07-05-3.0.0.md and 3.0.0.html.
func pageName(name string) string {
	if parserOf(name) != nil || path.Ext(name) == ".html" {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	if match := datedSlug.FindStringSubmatch(name); match != nil {
		name = match[2]
	}
	return strings.ToLower(strings.ReplaceAll(name, ".", "-"))
}

// isNamedFor reports whether a file's name has the version of a release. 2.1 and 2-1 stand for 2.1.0, and v2 for 2.0.0.
func isNamedFor(file, release string) bool {
	slug, _ := slugOf(file)
	wanted, _ := version.Parse(release)
	words := strings.FieldsFunc(pageName(slug), func(r rune) bool { return r == '-' || r == '_' })
	start := slices.IndexFunc(words, scan.HasDigit)
	if start < 0 {
		return false
	}
	words[start] = strings.TrimLeft(words[start], "abcdefghijklmnopqrstuvwxyz")
	for end := len(words); end > start; end-- {
		if named, ok := version.Parse(strings.Join(words[start:end], ".")); ok && named.Key() == wanted.Key() {
			return end == len(words) || !scan.IsDigit(words[end][0])
		}
	}
	return false
}
