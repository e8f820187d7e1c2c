package format

import (
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/jsonfile"
	"github.com/annals/annals/generator/internal/read/record"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// exportFormat is the newest format of `annals export` that this version reads.
const exportFormat = 1

var (
	newerExport   = diag.Define("export-newer", diag.Error)
	invalidExport = diag.Define("export-invalid", diag.Error)
)

// readExport reads the format before anything else, since a newer one may have any shape.
func readExport(d *Document, in changelog.Input) error {
	var head struct {
		Format int `json:"format"`
	}
	if err := jsonfile.NewReader(d.Path, in.Text).Decode(&head); err != nil {
		return err
	}
	if head.Format > exportFormat {
		return newerExport.At(d.Path, 0, "this export has the format %d, and this annals reads only the format %d", head.Format, exportFormat).
			WithFix("Use a newer annals, or export again with this one.")
	}
	var history notes.History
	r := jsonfile.NewReader(d.Path, in.Text)
	if err := r.Decode(&history); err != nil {
		return err
	}
	if err := r.End(); err != nil {
		return err
	}
	if history.Releases == nil {
		return errNotNotes
	}
	return d.takeHistory(&history)
}

// readSnapshot trusts size and time to show a change, since an archive is large and is never edited.
func (d *Document) readSnapshot(files afero.Fs, last *Document) *Document {
	info, err := files.Stat(d.Path)
	if err != nil {
		return d.fail(err)
	}
	d.fingerprint = maphash.Comparable(seed, [2]int64{info.Size(), info.ModTime().UnixNano()})
	if d.sameAs(last) && last.Role == WholeCopy {
		return last
	}
	history, err := archive.ReadHistory(files, d.Path)
	if errors.Is(err, archive.ErrNotSnapshot) {
		return d.passOver("it is an archive, but no snapshot")
	}
	if err == nil {
		err = d.takeHistory(history)
	}
	if err != nil {
		return d.fail(err)
	}
	d.locateInSnapshot()
	d.Complete()
	return d
}

// takeHistory checks what later stages rely on, since anyone can edit an export.
func (d *Document) takeHistory(history *notes.History) error {
	refuse := func(what string, i int, fault string) error {
		return invalidExport.At(d.Path, 0, "%s number %d %s", what, i+1, fault).WithFix("Correct it, or export again.")
	}
	for i, release := range history.Releases {
		if fault := faultOf(release); fault != "" {
			return refuse("release", i, fault)
		}
		for _, note := range release.Notes {
			for i, sig := range note.SIGs {
				note.SIGs[i] = strings.ToLower(sig)
			}
		}
	}
	changelog.DropComments(history)
	d.Role, d.Releases, d.Prefaces = WholeCopy, history.Releases, history.Prefaces
	d.Records, d.Advisories = record.Set{}, history.Advisories
	for i, r := range history.Records {
		if fault := record.Fault(r); fault != "" {
			return refuse("record", i, fault)
		}
		d.Records[r.Product] = append(d.Records[r.Product], r)
	}
	for _, list := range history.Advisories {
		for i, a := range list.Advisories {
			if fault := record.AdvisoryFault(a); fault != "" {
				return refuse("advisory", i, fault)
			}
		}
	}
	return nil
}

func faultOf(release *notes.Release) string {
	if release == nil || slices.Contains(release.Notes, nil) || slices.Contains(release.Sections, nil) {
		return "has null in place of an object"
	}
	if _, ok := version.Parse(release.Version); !ok && release.Version != notes.Unreleased {
		return fmt.Sprintf("has %q, which is not a version", release.Version)
	}
	for _, date := range []string{release.Date, release.EndOfLife} {
		if date != "" && !config.Date(date).Valid() {
			return fmt.Sprintf("has %q, which is not a date like 2024-03-01", date)
		}
	}
	if url := release.Repository; url != "" && !strings.HasPrefix(url, "https://") && !strings.HasPrefix(url, "http://") {
		return "has a repository that is not a web address"
	}
	if release.Forge != "" && !slices.Contains(forge.Programs, release.Forge) {
		return fmt.Sprintf("has %q, which is not a forge", release.Forge)
	}
	if slices.ContainsFunc(release.Media, func(media notes.Media) bool { return !markup.IsMedia(media.Place) }) {
		return "has media that are no pictures or videos"
	}
	if slices.ContainsFunc(release.Notes, func(note *notes.Note) bool { return len(note.PRs) > 0 && slices.Min(note.PRs) < 1 }) {
		return "has a PR number below 1"
	}
	return ""
}
