package docs

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/version"
)

// IndexName is the file of a snapshot that says which of its files are the built manual.
const IndexName = "annals-docs.json"

type frozenIndex struct {
	// Path is the manual's folder in the snapshot, and Files are the names below it.
	Path  string   `json:"path"`
	Files []string `json:"files"`
}

// Index returns the contents of IndexName.
func (c *Content) Index() ([]byte, error) {
	return json.Marshal(frozenIndex{c.mount.folder, c.builtNames()})
}

// frozenManuals returns the snapshots of a product that have a built manual. Each is a Tag whose Name is its path.
func (r *Reader) frozenManuals(cfg *config.Config, product *catalog.Product) (list []repo.Tag) {
	dir := cmp.Or(cfg.Archive.Dir, "snapshots")
	entries, _ := afero.ReadDir(r.files, dir) // the site reports what is wrong with the folder and its archives
	for _, entry := range entries {
		file := filepath.Join(dir, entry.Name())
		if !archive.HasName(file) || limits.NewFence(r.files, cfg.Dir).Around(dir).Check(file) != nil {
			continue
		}
		manifest, err := archive.ReadManifest(r.files, file)
		if err != nil || manifest.Product != "" && (product == nil || manifest.Product != product.Name) {
			continue
		}
		parsed, isVersion := version.Parse(manifest.Version)
		if isVersion && slices.ContainsFunc(manifest.Files, func(f archive.File) bool { return f.Path == IndexName }) {
			list = append(list, repo.Tag{Name: file, Version: parsed, Commit: fmt.Sprint(entry.Size(), entry.ModTime())})
		}
	}
	return list
}

// noSnapshot is the error for series whose built manual is wanted, and is in no snapshot.
func noSnapshot(cfg *config.Config, series []string) error {
	return missingTag.At(cfg.File, 0, "found no snapshot with a built manual of the series %s", strings.Join(series, ", ")).
		WithFix("Build the docs of each at its tag and run `annals snapshot VERSION --docs DIR --force`, or ask for fewer versions.")
}

// fromSnapshot reads a series' manual from a snapshot, and the pages of content/ from the release's tag if there is one.
func (r *Reader) fromSnapshot(ctx context.Context, c *catalog.Catalog, product *catalog.Product, snapshot repo.Tag) (*Content, error) {
	content := &Content{Fs: afero.NewMemMapFs(), Tag: snapshot.Version.String(), layout: workingLayout(c.Config)}
	if hasContent, _ := afero.DirExists(r.files, filepath.Join(c.Config.Dir, "content")); hasContent && c.Config.File != "" {
		checkout := r.checkout(ctx, c.Config)
		if tag, found := tagOf(ctx, checkout, c, product, snapshot.Version); found {
			var err error
			if content, err = r.unreadTag(c.Config, checkout, tag); err != nil {
				return nil, err
			}
		}
	}
	key := fmt.Sprint(snapshot.Name, snapshot.Commit, content.Tag, content.layout)
	if r.tags[key] != nil {
		return r.tags[key], nil
	}
	var err error
	if content.Built, err = unpackManual(r.files, snapshot.Name); err != nil {
		return nil, err
	}
	r.tags[key], err = r.read(content)
	return r.tags[key], err
}

// unpackManual verifies a snapshot, and holds its built manual in memory.
func unpackManual(files afero.Fs, snapshot string) (*Built, error) {
	data, _, err := archive.ReadFile(files, snapshot, IndexName)
	if err != nil {
		return nil, err
	}
	var index frozenIndex
	if err := json.Unmarshal(data, &index); err != nil {
		return nil, noDocs.At(snapshot, 0, "its %s is malformed: %v", IndexName, err).WithFix("Make the snapshot again, with --force.")
	}
	slices.Sort(index.Files)
	b := &Built{Fs: afero.NewMemMapFs(), Origin: snapshot, IsSnapshot: true, paths: map[string]string{}}
	return b, archive.Unpack(files, snapshot, func(entry archive.Entry) error {
		name, inFolder := strings.CutPrefix(entry.Name, index.Path)
		if _, isListed := slices.BinarySearch(index.Files, name); !inFolder || !isListed {
			return nil
		}
		data, err := entry.Bytes()
		if err != nil {
			return err
		}
		b.paths[name] = filepath.FromSlash(entry.Name)
		return afero.WriteFile(b.Fs, b.paths[name], data, 0o644)
	})
}
