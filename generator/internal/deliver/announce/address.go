package announce

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/notes"
)

var htmlAddress = regexp.MustCompile(`\b(href|src)=["']([^"']+)["']`)

// wholeNotes returns the address at which all of the release can be read, or "".
func (a Announcement) wholeNotes() string {
	upstream := a.Release.URL
	if link, ok := forge.ParseLink(upstream); a.File != "" && (!ok || link.Sort == forge.Comparison) {
		upstream = cmp.Or(forge.Of(a.Release).File(a.File, false), upstream)
	}
	return cmp.Or(a.Page, upstream)
}

// WithWholeAddresses returns a copy of the release in which every link has a host. A link that can have none is only its text.
func (a Announcement) WithWholeAddresses() *notes.Release {
	release := *a.Release
	release.Notes, release.Sections = slices.Clone(release.Notes), slices.Clone(release.Sections)
	release.Advisories = slices.Clone(release.Advisories)
	for i, original := range release.Notes {
		note := *original
		note.Text, note.Refs = a.relink(note.Text), slices.Clone(note.Refs)
		for k, ref := range note.Refs {
			note.Refs[k].URL = cmp.Or(a.address(ref.URL, false), addressOf(ref, forge.Of(&release)))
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

func addressOf(ref notes.Ref, repository forge.Repository) string {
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

func (a Announcement) relink(text string) string {
	if !markup.MayLinkInternally(text) {
		return text
	}
	blocks, _ := markdown.ParsePiece(text, changelog.Clues)
	for _, block := range blocks {
		for leaf := range block.Leaves() {
			if !isCode(leaf) {
				leaf.Text = a.relinkInline(leaf.Text)
			}
		}
	}
	return syntax.Markdown(blocks...)
}

func isCode(b *syntax.Block) bool {
	return b.Kind == syntax.FencedCode || b.Kind == syntax.IndentedCode
}

func (a Announcement) relinkInline(text string) string {
	var out strings.Builder
	done := 0
	for _, span := range syntax.Outermost(text) {
		before, written := text[done:span.Start], text[span.Start:span.End]
		if span.IsLink() {
			label := a.relinkInline(span.Label) // it may be an image
			if address := a.address(span.URL, strings.HasSuffix(before, "!")); address == "" {
				before, written = strings.TrimSuffix(before, "!"), label
			} else if address != span.URL || label != span.Label {
				written = "[" + label + "](" + address + ")"
			}
		}
		out.WriteString(a.relinkHTML(before) + written)
		done = span.End
	}
	return out.String() + a.relinkHTML(text[done:])
}

func (a Announcement) relinkHTML(text string) string {
	return htmlAddress.ReplaceAllStringFunc(text, func(attribute string) string {
		match := htmlAddress.FindStringSubmatch(attribute)
		return strings.Replace(attribute, match[2], cmp.Or(a.address(match[2], match[1] == "src"), match[2]), 1)
	})
}

// address reads a destination as the forge does in the release's file, so that ../../pull/12 is a PR.
func (a Announcement) address(destination string, image bool) string {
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
	whole, err := from.Parse(destination)
	if err != nil {
		return ""
	}
	return whole.String()
}
