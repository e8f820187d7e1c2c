// Package debian reads debian/changelog, and orders versions as dpkg does.
package debian

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/plain"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	// headerLine matches "widget (1:2.0-1) unstable; urgency=medium".
	headerLine = regexp.MustCompile(`^[a-z0-9][a-z0-9.+-]* \(([^()\s]+)\) +([^;]*);.*$`)
	// footerLine matches " -- Ada Example <ada@example.com>  Fri, 01 Mar 2024 12:00:00 +0100".
	footerLine = regexp.MustCompile(`^ -- *([^<]*?) *(?:<[^>]*>(.*))?$`)
	// authorLine matches the "[ Ada Example ]" above one person's changes.
	authorLine  = regexp.MustCompile(`^ +\[ *([^<\]]+?) *(?:<[^>]*>)? *\] *$`)
	bulletStart = regexp.MustCompile(`^ {1,3}\* +`)
	// closedBugs matches "(Closes: #1, #2)" and "LP: #3".
	closedBugs  = regexp.MustCompile(`(?i)\(?\b(closes|lp):\s*((?:bug)?#?\s?\d+(?:,\s*(?:bug)?#?\s?\d+)*)\)?`)
	epochPrefix = regexp.MustCompile(`^\d+:`)
	// markRun matches a run such as the ~++ of 14~++2021-1.
	markRun      = regexp.MustCompile(`[.~+:]+`)
	digits       = regexp.MustCompile(`\d+`)
	emailAddress = regexp.MustCompile(` *<[^<>\s]+@[^<>\s]+>`)

	trackerURLs = map[string]string{"closes": "https://bugs.debian.org/", "lp": "https://launchpad.net/bugs/"}

	codeBadVersion = diag.Define("debian-version", diag.Warning)
)

// Recognizes reports whether a text is a Debian changelog.
func Recognizes(text []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimLeft(text, "\n"), []byte("\n"))
	return headerLine.Match(first) && bytes.Contains(text, []byte("\n --"))
}

// lineReader reads debian/changelog line by line.
type lineReader struct {
	in       changelog.Input
	releases []*notes.Release
	warnings diag.List
	release  *notes.Release
	// author is the one who is named above the next changes, if any.
	author string
	// lines are those of the note or the prose that is being read, which starts at start.
	lines  []string
	start  notes.Position
	isNote bool
}

// Read returns the releases in the order of the text.
func Read(in changelog.Input) ([]*notes.Release, diag.List) {
	r := lineReader{in: in}
	for i, line := range strings.Split(strings.TrimRight(string(in.Text), "\n"), "\n") {
		r.readLine(strings.TrimRight(line, " \t"), notes.Position{File: in.Name, Line: i + 1})
	}
	r.endText()
	keepEpochs(r.releases)
	return r.releases, append(r.warnings, syntax.Conflicts(in.Path, string(in.Text))...)
}

func (r *lineReader) readLine(line string, at notes.Position) {
	header := headerLine.FindStringSubmatch(line)
	footer := footerLine.FindStringSubmatch(line)
	author := authorLine.FindStringSubmatch(line)
	switch {
	case header != nil:
		r.endText()
		r.startRelease(header[1], header[2], at)
	case r.release == nil, strings.HasPrefix(line, "# "): // dpkg skips such a comment
	case footer != nil:
		r.endText()
		r.sign(footer[1], footer[2])
	case author != nil:
		r.endText()
		r.author = author[1]
	case bulletStart.MatchString(line):
		r.endText()
		r.lines, r.start, r.isNote = []string{line}, at, true
	case r.lines != nil:
		r.lines = append(r.lines, line)
	case line != "":
		r.lines, r.start, r.isNote = []string{line}, at, false
	}
}

// startRelease starts a release. If the version must be respelled, the title keeps it as typed. Only a tilde before the
// revision marks a pre-release.
func (r *lineReader) startRelease(typed, distribution string, at notes.Position) {
	upstream, _, _ := strings.Cut(epochPrefix.ReplaceAllString(typed, ""), "-")
	r.author, r.release = "", &notes.Release{
		Version: usableVersion(typed), Prerelease: strings.Contains(upstream, "~"), Upcoming: distribution == "UNRELEASED",
		Repository: cmp.Or(r.in.Repository, r.in.Remote), Notes: []*notes.Note{}, Sections: []*notes.Section{{}}, Source: at,
	}
	if r.release.Version == "" {
		r.release.Version = notes.Unreleased
		r.warnings = append(r.warnings, codeBadVersion.At(r.in.Path, at.Line,
			"%s is not a version that annals can order, so its notes are shown as unreleased", typed).
			WithFix("Start it with numbers and dots."))
	}
	if r.release.Version != typed {
		r.release.Title = typed
	}
	r.releases = append(r.releases, r.release)
}

// usableVersion drops the epoch, and respells the marks that a version may have only once.
func usableVersion(typed string) string {
	bare := epochPrefix.ReplaceAllString(typed, "")
	withoutTildes := strings.ReplaceAll(bare, "~", ".")
	for _, spelling := range []string{bare, withoutTildes, markRun.ReplaceAllString(bare, ".")} {
		if v, ok := version.Parse(spelling); ok {
			return v.String()
		}
	}
	return ""
}

// sign dates the release, and credits the maintainer with the notes that name no author.
func (r *lineReader) sign(maintainer, when string) {
	if match, found := dates.Find(when); found {
		r.release.Date, _ = match.Date(dates.Unknown)
	}
	for _, note := range r.release.Notes {
		if len(note.Authors) == 0 && maintainer != "" {
			note.Authors = []string{maintainer}
		}
	}
}

func (r *lineReader) endText() {
	text := plain.Markdown(emailAddress.ReplaceAllString(strings.Join(r.lines, "\n"), ""), changelog.Clues)
	r.lines = nil
	switch {
	case text == "":
	case r.isNote:
		r.release.Notes = append(r.release.Notes, r.newNote(text))
	default:
		section := r.release.Sections[0]
		section.Prose = append(section.Prose, notes.Prose{Text: text, After: len(r.release.Notes), Source: r.start})
	}
}

// newNote links the bugs that a change closes, which are the distribution's and not the repository's.
func (r *lineReader) newNote(text string) *notes.Note {
	text = closedBugs.ReplaceAllStringFunc(text, func(closes string) string {
		tracker := trackerURLs[strings.ToLower(closedBugs.FindStringSubmatch(closes)[1])]
		return digits.ReplaceAllString(strings.ReplaceAll(closes, "#", ""), "[#$0]("+tracker+"$0)")
	})
	note := changelog.ReadNote(text, r.release.Repository)
	note.Source = r.start
	if r.author != "" {
		note.Authors = []string{r.author}
	}
	return note
}
