package format

import (
	"bytes"
	"cmp"
	"errors"
	"hash/maphash"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/krel"
	"github.com/annals/annals/generator/internal/read/manifest"
	"github.com/annals/annals/generator/internal/read/record"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	notNotes       = diag.Define("not-release-notes", diag.Error)
	foreignSkipped = diag.Define("unread-format", diag.Warning)
	notUnicode     = diag.Define("encoding", diag.Warning)
	noVersion      = diag.Define("no-version", diag.Warning)

	seed = maphash.MakeSeed()
)

// Document is a file as it was read. Loads share it, so nothing changes it afterwards.
type Document struct {
	discover.File
	// fingerprint is a hash of the content: a time of change can stay the same over a quick edit.
	fingerprint uint64
	// stamp spares a later load the reading.
	stamp folder.Stamp
	// Included are the paths of other files that had a part in it, which the fingerprint does not cover.
	Included []string
	Role     Role
	Implied  discover.Implied
	post     changelog.PostName
	Title    string
	// Linked is the repository that the text itself names.
	Linked string
	// namesRemote says that the text holds the URL of the checkout's remote.
	namesRemote bool

	// Drafts are the releases of a changelog until its repository is known, and Evidence is what its links say of that.
	Drafts   []*changelog.Draft
	Evidence credit.Evidence
	// MissedHeadings are the lines that may be releases which were not found.
	MissedHeadings []changelog.MissedHeading

	Releases []*notes.Release
	Prefaces []notes.Preface
	Hidden   map[*notes.Note]bool
	Maps     []krel.Map
	Schedule krel.Schedule
	Records  record.Set
	// OSV is not nil for a file of OSV's records, even an empty one. Advisories are those of an export.
	OSV         []*record.OSV
	Advisories  []notes.AdvisoryList
	Diagnostics diag.List
}

// read returns last if neither the file nor what its reading depends on has changed.
func read(files disk, f discover.File, post changelog.PostName, last *Document) *Document {
	doc := &Document{File: f, post: post}
	if !f.Named && markup.IsMedia(f.Path) {
		return doc // it is published if a release shows it
	}
	if foreign := unreadTypes[discover.Extension(f.Path)]; foreign != "" {
		return doc.refuseFormat(foreign)
	}
	if name := filepath.Base(f.Path); manifest.IsFile(name) && (name != discover.ChartFile || !f.Named) {
		return doc.passOver("it is a package manager's manifest")
	}
	if archive.HasName(f.Path) {
		return doc.readSnapshot(files, last)
	}
	if !f.Named && !mayHoldNotes(f.Path) {
		return doc.passOver("its extension is not that of a format that annals reads")
	}
	if info, err := files.Stat(f.Path); err == nil && !f.IsPipe {
		if doc.stamp = folder.StampOf(info); doc.readsLike(last) && last.stamp.Matches(info) {
			return last
		}
	}
	data, err := f.Content(files)
	if err != nil {
		return doc.fail(err)
	}
	doc.fingerprint = maphash.Bytes(seed, data)
	if doc.sameAs(last) {
		last.stamp = doc.stamp // it may have been too new for one
		return last
	}
	return doc.parse(files, charset.Decode(data))
}

func (d *Document) sameAs(last *Document) bool {
	return d.readsLike(last) && last.fingerprint == d.fingerprint
}

// readsLike reports whether the same content would give the same document.
func (d *Document) readsLike(last *Document) bool {
	return last != nil && len(last.Included) == 0 && last.post == d.post && reflect.DeepEqual(last.File, d.File)
}

func (d *Document) parse(files disk, text charset.Text) *Document {
	if text.Binary {
		if !d.Named && d.IsNamedLikeNotes() {
			return d.only(foreignSkipped.At(d.Path, 0, "this is not text, or is UTF-16 without a byte order mark").WithFix("Save it as UTF-8."))
		}
		return d.passOver("it is not text")
	}
	d.Implied = discover.ImpliedBy(d.File)
	s, err := newSample(d.Input(text.Bytes), d.Named)
	if err != nil {
		return d.fail(err)
	}
	s.Include = d.includer(files)
	err = errNotNotes
	if found := formatOf(s); found != nil {
		d.Role, err = found.role, found.read(d, s.Input)
	}
	switch {
	case errors.Is(err, errDraft):
		return d.only(discover.PassedOver.At(d.Path, 0, "passed over: %v", err))
	case errors.Is(err, errNotNotes):
		return d.passOver(err.Error())
	case err != nil:
		return d.fail(err)
	}
	d.followLinks(files)
	d.locateMedia(files)
	if text.InvalidLine > 0 {
		d.Diagnostics = append(d.Diagnostics, notUnicode.At(d.Path, text.InvalidLine, "this line is not UTF-8, so some of its letters are shown as \ufffd").
			WithFix("Save the file as UTF-8."))
	}
	d.namesRemote = bytes.Contains(text.Bytes, []byte(d.Remote))
	if len(d.Drafts) == 0 {
		d.Complete()
	}
	return d
}

// Input returns a text together with what is known about the document from outside.
func (d *Document) Input(text []byte) changelog.Input {
	return changelog.Input{
		Path: d.Path, Name: d.Name, Text: text, Version: d.Implied.Version,
		Post:       d.post,
		Repository: d.Repository, Remote: d.Remote, Forge: d.Forge, Trackers: d.Trackers,
	}
}

// isMeantAsNotes reports whether the user or the file's path says so, whatever its text looks like.
func (d *Document) isMeantAsNotes() bool { return d.Named || d.IsNamedLikeNotes() }

// Complete names and checks the releases, once their references are resolved.
func (d *Document) Complete() {
	for _, release := range d.Releases {
		if release.Version == "" {
			d.Diagnostics = append(d.Diagnostics, noVersion.At(d.Path, release.Source.Line,
				"these notes name no version, so they are shown as unreleased").
				WithFix("Put a heading such as `## 1.2.0` above them, put the version in the name of the file or its folder, or pass --release 1.2.0."))
		}
		d.nameRelease(release)
		d.placeFiles(release)
	}
	d.checkRepository()
	d.checkLimits()
	if repository := forge.Commonest(d.Releases); repository != d.Remote || d.namesRemote || d.Role == WholeCopy {
		d.Linked = repository
	}
}

// revision matches 2.0-1, which is a pre-release in SemVer and a final package in Debian. Only its format can tell.
var revision = regexp.MustCompile(`^[\d.!]+[a-z]?-\d`)

// nameRelease gives a version to a release that nothing has given one.
func (d *Document) nameRelease(release *notes.Release) {
	parsed, ok := version.Parse(release.Version)
	release.Version = cmp.Or(parsed.String(), notes.Unreleased)
	if ok && parsed.IsPrerelease() && !revision.MatchString(release.Version) {
		release.Prerelease = true
	}
	if release.Version != d.Implied.Version {
		return
	}
	// "controller-v1.2.0" in controller-1.2.0.md says no more than the file's name, as its neighbours may not.
	if d.Role == Primary && strings.EqualFold(release.Product, discover.Label(discover.Stem(d.Path))) {
		release.Product = ""
	}
	release.Product = cmp.Or(release.Product, d.Implied.Product)
}

// passOver leaves out a file that is no source. If the user named it as one, that is an error.
func (d *Document) passOver(cause string) *Document {
	problem := discover.PassedOver.At(d.Path, 0, "passed over: %s", cause)
	if d.Named {
		problem = notNotes.At(d.Path, 0, "cannot use this source: %s", cause).
			WithFix("annals reads Markdown, reStructuredText, AsciiDoc, plain text, krel's JSON, maps and schedules, " +
				"GitHub releases as JSON, the JSON of OSV and endoflife.date, and its own exports and snapshots.")
	}
	return d.only(problem)
}

func (d *Document) refuseFormat(name string) *Document {
	code := foreignSkipped
	if d.Named {
		code = notNotes
	} else if !d.IsNamedLikeNotes() {
		return d.passOver("it is " + name + ", which annals does not read")
	}
	return d.only(code.At(d.Path, 0, "this is %s, which annals does not read", name).
		WithFix("Convert it to Markdown, for instance with `pandoc --to gfm`."))
}

func (d *Document) fail(err error) *Document {
	return d.only(discover.CannotRead(d.Path, err))
}

// only returns the document with nothing in it but one diagnostic.
func (d *Document) only(problem diag.Diagnostic) *Document {
	return &Document{File: d.File, post: d.post, fingerprint: d.fingerprint, Diagnostics: diag.List{problem}}
}

// projectFiles are those that every project has, which may quote versions and list PRs.
var projectFiles = scan.Set("license licence copying notice contributing code-of-conduct security owners authors credits makefile template")

func isProjectFile(path string) bool {
	name := strings.ToLower(discover.Stem(path))
	// security-1.2.md may well be notes, but CREDITS-2.x is not.
	return projectFiles[strings.ReplaceAll(name, "_", "-")] || strings.HasPrefix(name, "credits")
}

// HasVersions reports whether any of its releases has a version.
func (d *Document) HasVersions() bool {
	return slices.ContainsFunc(d.Releases, func(release *notes.Release) bool { return release.Version != notes.Unreleased })
}
