package announce

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

var htmlURL = regexp.MustCompile(`\b(href|src)=["']([^"']+)["']`)

// fullNotesURL returns the URL at which all of the release can be read, or "".
func (a Announcement) fullNotesURL() string {
	upstream := a.Release.URL
	if link, ok := forge.ParseLink(upstream); a.File != "" && (!ok || link.Sort == forge.Comparison) {
		upstream = cmp.Or(forge.Of(a.Release).File(a.File, false), upstream)
	}
	return cmp.Or(a.Page, upstream)
}

// WithAbsoluteLinks returns a copy of the release in which every link has a host. A link that can have none is only its text.
func (a Announcement) WithAbsoluteLinks() *notes.Release {
	release := *a.Release
	release.Notes, release.Sections = slices.Clone(release.Notes), slices.Clone(release.Sections)
	release.Advisories = slices.Clone(release.Advisories)
	for i, original := range release.Notes {
		note := *original
		note.Text, note.Refs = a.relink(note.Text), slices.Clone(note.Refs)
		for k, ref := range note.Refs {
			note.Refs[k].URL = cmp.Or(a.absolute(ref.URL, false), urlOf(ref, forge.Of(&release)))
		}
		release.Notes[i] = &note
	}
	for i, original := range release.Sections {
		section := *original
		section.Prose = slices.Clone(section.Prose)
		for k := range section.Prose {
			section.Prose[k].Text = a.relink(section.Prose[k].Text)
		}
		release.Sections[i] = &section
	}
	for i := range release.Advisories {
		release.Advisories[i].Text = a.relink(release.Advisories[i].Text)
	}
	return &release
}

func urlOf(ref notes.Ref, repository forge.Repository) string {
	repository = repository.Sibling(ref.Repository)
	switch ref.Type {
	case notes.RefPR:
		return repository.PullRequest(ref.ID)
	case notes.RefIssue:
		return repository.Issue(ref.ID)
	case notes.RefCommit:
		return repository.Commit(ref.ID)
	}
	return ""
}

// relink makes the links of a text absolute, and leaves all else in it as it was written.
func (a Announcement) relink(text string) string {
	if !markup.MayLinkInternally(text) {
		return text
	}
	var out strings.Builder
	done := 0
	_ = ast.Walk(markup.Parse(text), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		isCode := node.Kind() == ast.KindFencedCodeBlock || node.Kind() == ast.KindCodeBlock
		if !entering || node.Type() != ast.TypeBlock || isCode || node.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		start, end := node.Lines().At(0).Start, node.Lines().At(node.Lines().Len()-1).Stop
		if start >= done {
			out.WriteString(text[done:start] + a.relinkInline(text[start:end]))
			done = end
		}
		return ast.WalkSkipChildren, nil
	})
	return out.String() + text[done:]
}

func (a Announcement) relinkInline(text string) string {
	var out strings.Builder
	done := 0
	for _, span := range syntax.Outermost(text) {
		before, written := text[done:span.Start], text[span.Start:span.End]
		if span.IsLink() {
			label := a.relinkInline(span.Label) // it may be an image
			if target := a.absolute(span.URL, strings.HasSuffix(before, "!")); target == "" {
				before, written = strings.TrimSuffix(before, "!"), label
			} else if target != span.URL || label != span.Label {
				written = "[" + label + "](" + target + ")"
			}
		}
		out.WriteString(a.relinkHTML(before) + written)
		done = span.End
	}
	return out.String() + a.relinkHTML(text[done:])
}

func (a Announcement) relinkHTML(text string) string {
	return htmlURL.ReplaceAllStringFunc(text, func(attribute string) string {
		match := htmlURL.FindStringSubmatch(attribute)
		return strings.Replace(attribute, match[2], cmp.Or(a.absolute(match[2], match[1] == "src"), match[2]), 1)
	})
}

// absolute resolves a destination as the forge does in the release's file, so that ../../pull/12 is a PR.
func (a Announcement) absolute(destination string, image bool) string {
	if destination == "" || markup.IsExternal(destination) {
		return destination
	}
	repository := forge.Of(a.Release)
	if strings.HasPrefix(destination, "/") {
		return repository.File(path.Clean(destination)[1:], image)
	}
	base := repository.File(cmp.Or(a.File, "README.md"), image)
	if base == "" && strings.HasPrefix(destination, "#") {
		base = a.Page
	}
	from, err := url.Parse(base)
	if base == "" || err != nil {
		return ""
	}
	resolved, err := from.Parse(destination)
	if err != nil {
		return ""
	}
	return resolved.String()
}
