package source

import (
	"bytes"
	"cmp"
	"errors"
	"hash/maphash"
	"reflect"
	"regexp"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/krel"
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

// document is a file as it was read. Loads share it, so nothing changes it afterwards.
type document struct {
	file
	// fingerprint is a hash of the content: a time of change can stay the same over a quick edit.
	fingerprint uint64
	// included are the paths of other files that had a part in it, which the fingerprint does not cover.
	included []string
	role     role
	implied  impliedRelease
	title    string
	// linked is the repository that the text itself names.
	linked string
	// namesRemote says that the text holds the address of the checkout's remote.
	namesRemote bool

	// drafts are the releases of a changelog until its repository is settled, and evidence is what its links say of that.
	drafts   []*changelog.Draft
	evidence credit.Evidence
	// sightings are the lines that may be releases which were not found.
	sightings []changelog.Sighting

	releases    []*notes.Release
	prefaces    []notes.Preface
	hidden      map[*notes.Note]bool
	maps        []krel.Map
	schedule    krel.Schedule
	records     record.Set
	diagnostics diag.List
}

// read returns last if neither the file nor what its reading depends on has changed.
func read(files afero.Fs, f file, last *document) *document {
	doc := &document{file: f}
	if foreign := unreadTypes[extension(f.path)]; foreign != "" {
		return doc.refuseFormat(foreign)
	}
	if archive.HasName(f.path) {
		return doc.readSnapshot(files, last)
	}
	if !f.named && !mayHoldNotes(f.path) {
		return doc.passOver("its extension is not that of a format that annals reads")
	}
	data, err := f.content(files)
	if err != nil {
		return doc.fail(err)
	}
	doc.fingerprint = maphash.Bytes(seed, data)
	if doc.sameAs(last) {
		return last
	}
	return doc.parse(files, charset.Decode(data))
}

func (d *document) sameAs(last *document) bool {
	return last != nil && len(last.included) == 0 && last.fingerprint == d.fingerprint && reflect.DeepEqual(last.file, d.file)
}

func (d *document) parse(files afero.Fs, text charset.Text) *document {
	if text.Binary {
		return d.passOver("it is not text")
	}
	d.implied = impliedBy(d.file)
	s, err := newSample(d.input(text.Bytes), d.named)
	if err != nil {
		return d.fail(err)
	}
	s.Include = d.includer(files)
	err = errNotNotes
	if found := formatOf(s); found != nil {
		d.role, err = found.role, found.read(d, s.Input)
	}
	if errors.Is(err, errNotNotes) {
		return d.passOver(err.Error())
	} else if err != nil {
		return d.fail(err)
	}
	if text.InvalidLine > 0 {
		d.diagnostics = append(d.diagnostics, notUnicode.At(d.path, text.InvalidLine, "this line is not UTF-8, so some of its letters are shown as \ufffd").
			WithFix("Save the file as UTF-8."))
	}
	d.namesRemote = bytes.Contains(text.Bytes, []byte(d.remote))
	if len(d.drafts) == 0 {
		d.complete()
	}
	return d
}

func (d *document) input(text []byte) changelog.Input {
	return changelog.Input{
		Path: d.path, Name: d.name, Text: text, Version: d.implied.version,
		Repository: d.repository, Remote: d.remote, Forge: d.forge, Trackers: d.trackers,
	}
}

// isMeantAsNotes reports whether the user or the file's path says so, whatever its text looks like.
func (d *document) isMeantAsNotes() bool { return d.named || d.implied.isAbout(d.path) }

// complete names and checks the releases, once their references are resolved.
func (d *document) complete() {
	for _, release := range d.releases {
		if release.Version == "" {
			d.diagnostics = append(d.diagnostics, noVersion.At(d.path, release.Source.Line,
				"these notes name no version, so they are shown as unreleased").
				WithFix("Put a heading such as `## 1.2.0` above them, put the version in the name of the file or its folder, or pass --release 1.2.0."))
		}
		d.nameRelease(release)
		d.placeFiles(release)
	}
	d.checkRepository()
	d.checkLimits()
	if repository := forge.Commonest(d.releases); repository != d.remote || d.namesRemote || d.role == wholeCopy {
		d.linked = repository
	}
}

// revision matches 2.0-1, which is a pre-release in SemVer and a final package in Debian. Only its format can tell.
var revision = regexp.MustCompile(`^[\d.]+[a-z]?-\d`)

// nameRelease gives a version to a release that nothing has given one.
func (d *document) nameRelease(release *notes.Release) {
	parsed, ok := version.Parse(release.Version)
	release.Version = cmp.Or(parsed.String(), notes.Unreleased)
	if ok && parsed.IsPrerelease() && !revision.MatchString(release.Version) {
		release.Prerelease = true
	}
	if release.Version != d.implied.version {
		return
	}
	// "controller-v1.2.0" in controller-1.2.0.md says no more than the file's name, as its neighbours may not.
	if d.role == primary && strings.EqualFold(release.Product, label(stem(d.path))) {
		release.Product = ""
	}
	release.Product = cmp.Or(release.Product, d.implied.product)
}

// passOver leaves out a file that is no source. If the user named it as one, that is an error.
func (d *document) passOver(cause string) *document {
	problem := passedOver.At(d.path, 0, "passed over: %s", cause)
	if d.named {
		problem = notNotes.At(d.path, 0, "cannot use this source: %s", cause).
			WithFix("annals reads Markdown, reStructuredText, AsciiDoc, plain text, krel's JSON, maps and schedules, " +
				"GitHub releases as JSON, and its own exports and snapshots.")
	}
	return d.only(problem)
}

func (d *document) refuseFormat(name string) *document {
	code := foreignSkipped
	if d.named {
		code = notNotes
	} else if !impliedBy(d.file).isAbout(d.path) {
		return d.passOver("it is " + name + ", which annals does not read")
	}
	return d.only(code.At(d.path, 0, "this is %s, which annals does not read", name).
		WithFix("Convert it to Markdown, for instance with `pandoc --to gfm`."))
}

func (d *document) fail(err error) *document {
	return d.only(cannotRead(d.path, err))
}

// only returns the document with nothing in it but one diagnostic.
func (d *document) only(problem diag.Diagnostic) *document {
	return &document{file: d.file, fingerprint: d.fingerprint, diagnostics: diag.List{problem}}
}

// projectFiles are those that every project has, which may quote versions and list PRs.
var projectFiles = scan.Set("license licence copying notice contributing code-of-conduct security owners authors credits makefile template")

func isProjectFile(path string) bool {
	name := strings.ToLower(stem(path))
	// security-1.2.md may well be notes, but CREDITS-2.x is not.
	return projectFiles[strings.ReplaceAll(name, "_", "-")] || strings.HasPrefix(name, "credits")
}
