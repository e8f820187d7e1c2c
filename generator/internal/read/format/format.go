// Package format detects the format of a file, and reads it as a Document.
package format

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/debian"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/github"
	"github.com/annals/annals/generator/internal/read/helm"
	"github.com/annals/annals/generator/internal/read/krel"
	"github.com/annals/annals/generator/internal/read/record"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/asciidoc"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/internal/read/syntax/plain"
	"github.com/annals/annals/generator/internal/read/syntax/rst"
	"github.com/annals/annals/generator/notes"
)

// format is a type of source. No other code tells one from another: the merge knows only their roles.
type format struct {
	role Role
	// extensions are those by which a file in a folder is worth opening.
	extensions []string
	detect     func(sample) bool
	// read fills the document. It returns errNotNotes for a file that turns out to be about something else.
	read func(*Document, changelog.Input) error
}

var (
	markdownTypes = []string{".md", ".markdown", ".mdown", ".mkd", ".mdx"}
	rstTypes      = []string{".rst", ".rest"}
	asciidocTypes = []string{".adoc", ".asciidoc"}
	textTypes     = []string{"", ".txt", ".text"}
	jsonTypes     = []string{".json", ".jsonl", ".ndjson"}
	yamlTypes     = []string{".yaml", ".yml"}
)

// formats are tried in this order, and the first that detects a file reads it.
var formats = []format{
	{role: WholeCopy, extensions: jsonTypes, detect: hasShape(withFormatNumber), read: readExport},
	{role: Supplement, extensions: jsonTypes, detect: hasShape(withTagNames), read: readGitHub},
	{role: Correction, extensions: jsonTypes, detect: isOSV, read: readOSV},
	{role: Correction, extensions: jsonTypes, detect: hasShape(withCycles), read: readEndOfLife},
	{role: Labels, extensions: jsonTypes, detect: hasShape(keyedByNumber), read: readKrel},
	{role: Supplement, extensions: yamlTypes, detect: isChart, read: readChart},
	{role: Correction, extensions: yamlTypes, detect: isYAML(krel.IsMap), read: readMaps},
	{role: Correction, extensions: yamlTypes, detect: isYAML(krel.IsSchedule), read: readSchedule},
	{role: Correction, extensions: yamlTypes, detect: isYAML(record.IsGateList), read: readRecords(record.ReadGateList)},
	{role: Correction, extensions: yamlTypes, detect: isYAML(record.IsPluto), read: readRecords(record.ReadPluto)},
	{role: Primary, extensions: textTypes, detect: isDebian, read: readDebian},
	{role: Primary, extensions: rstTypes, detect: isMarkup(rstTypes, rstMarkup), read: inMarkup(rst.Parse)},
	{role: Primary, extensions: asciidocTypes, detect: isMarkup(asciidocTypes, asciidocMarkup), read: inMarkup(asciidoc.Parse)},
	{role: Primary, extensions: textTypes, detect: sample.isPlainText, read: inMarkup(plain.Parse)},
	{role: Primary, extensions: slices.Concat(markdownTypes, textTypes), detect: sample.isText, read: inMarkup(markdown.Parse)},
}

var (
	errNotNotes = errors.New("it does not look like release notes")
	errDraft    = errors.New("its front matter marks it as a draft")
)

// formatOf returns nil for a file of no known format.
func formatOf(s sample) *format {
	for i := range formats {
		if formats[i].detect(s) {
			return &formats[i]
		}
	}
	return nil
}

// mayHoldNotes says by its name whether a file that was found in a folder is worth opening.
func mayHoldNotes(path string) bool {
	ext := discover.Extension(path)
	isLog := ext == ".log" && discover.IsUsualFile(filepath.Base(path))
	return isLog || slices.ContainsFunc(formats, func(f format) bool { return slices.Contains(f.extensions, ext) })
}

func hasShape(shape jsonShape) func(sample) bool {
	return func(s sample) bool { return s.json == shape }
}

func isYAML(hasKeys func(text []byte) bool) func(sample) bool {
	return func(s sample) bool { return s.mayBeYAML() && hasKeys(s.Text) }
}

// isMarkup detects a markup by its extensions, and by its telltale marks in a file whose name leaves it open.
func isMarkup(extensions []string, telltale *regexp.Regexp) func(sample) bool {
	return func(s sample) bool { return s.has(extensions) || s.shows(telltale) }
}

// inMarkup returns the reader of changelogs in the markup that parse knows.
func inMarkup(parse syntax.Parser) func(*Document, changelog.Input) error {
	return func(d *Document, in changelog.Input) error {
		if !d.Named && isProjectFile(d.Path) {
			return errNotNotes
		}
		result := changelog.Read(in, parse)
		if result.IsDraft {
			return errDraft
		}
		if !result.Recognized && !d.isMeantAsNotes() {
			return errNotNotes
		}
		d.Drafts, d.Evidence, d.MissedHeadings = result.Drafts, result.Evidence, result.MissedHeadings
		d.Prefaces, d.Title, d.Diagnostics = result.Prefaces, result.Title, result.Diagnostics
		return nil
	}
}

func isDebian(s sample) bool { return debian.Recognizes(s.Text) }

func readDebian(d *Document, in changelog.Input) error {
	d.Releases, d.Diagnostics = debian.Read(in)
	return nil
}

func readGitHub(d *Document, in changelog.Input) (err error) {
	d.Releases, d.Diagnostics, err = github.Read(in)
	return err
}

func readKrel(d *Document, in changelog.Input) error {
	read, err := krel.Read(in)
	if err == nil && len(read.Releases[0].Notes) == 0 && !d.isMeantAsNotes() {
		return errNotNotes // {} is a release only by its name
	}
	d.Releases, d.Hidden = read.Releases, read.Hidden
	return err
}

func readMaps(d *Document, in changelog.Input) (err error) {
	d.Maps, d.Diagnostics, err = krel.ReadMaps(in.Path, in.Name, in.Text)
	return err
}

func readSchedule(d *Document, in changelog.Input) (err error) {
	d.Schedule, d.Diagnostics, err = krel.ReadSchedule(in.Path, in.Text)
	return err
}

func isChart(s sample) bool { return filepath.Base(s.Path) == discover.ChartFile }

func readChart(d *Document, in changelog.Input) error {
	chart, err := helm.Parse(in.Path, in.Text)
	if err != nil {
		return err
	}
	release, warnings := chart.Release(in)
	release.Product = chart.Name
	d.Releases, d.Diagnostics = []*notes.Release{release}, warnings
	return nil
}
