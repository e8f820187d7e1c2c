package tagged

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/commit"
	"github.com/annals/annals/generator/internal/read/manifest"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
)

// Batch is commits that are to become the notes of a product's releases.
type Batch struct {
	Product *product.Product
	// folders are where the product's package may lie or have lain, from the root. Without any, every commit counts.
	folders []string
	// hasFolder says that one of them is there now.
	hasFolder bool
	Reader    commit.Reader
	Spans     []*repo.Span
	// units and releases are by span.
	units    [][]*commit.Unit
	Releases []*notes.Release
}

// NewBatch returns an empty batch. configured is the repository that the configuration gives the product, if any.
func (r *Reader) NewBatch(c *Clone, p *product.Product, configured string) *Batch {
	url := cmp.Or(configured, forge.Commonest(p.AsRead()), product.RemoteOf(c.Checkout))
	b := &Batch{Product: p, Reader: commit.Reader{Name: notes.GitFile, Repository: forge.At(url, r.Cfg.Forge), Trackers: r.Cfg.Trackers}}
	b.Reader.Emails, b.Reader.Skip = c.History.Emails, r.Cfg.Commits.Patterns
	if p.Name != "" {
		b.folders = r.packageFolders(c, p)
	}
	for _, folder := range b.folders {
		isDir, _ := afero.IsDir(r.Files, filepath.Join(c.Root, folder))
		b.hasFolder = b.hasFolder || isDir
	}
	return b
}

// packageFolders returns the folder of a package's changelog, or else those that its name leads to.
func (r *Reader) packageFolders(c *Clone, p *product.Product) []string {
	if folder := p.FolderIn(c.Checkout); folder != "" {
		return []string{folder}
	}
	// The repository's own project may share its name with a folder, as with its Helm chart or its command.
	isOwnProject := strings.EqualFold(path.Base(p.Name), c.name()) && slices.ContainsFunc(p.Tagged, isPlain)
	folder, found := r.packagesOf(c.Checkout).Named(p.Name)
	switch {
	case folder == "." || isOwnProject && (!found.Exists() || found.Ecosystem == manifest.Helm):
		return nil
	case found.Exists():
		return []string{folder}
	}
	return r.packagesOf(c.Checkout).LikelyFolders(p.Name)
}

// ReadBatches fills the releases with notes. One run of git finds for all packages which commits touch them.
func ReadBatches(ctx context.Context, c *Clone, batches []*Batch) error {
	var folders []string
	var asked []*repo.Commit
	for _, b := range batches {
		b.units = make([][]*commit.Unit, len(b.Spans))
		parallel.Each(len(b.Spans), parallel.Cores(), func(i int) { b.units[i] = commit.Units(b.Spans[i].Commits, b.Reader.Repository) })
		if folders = append(folders, b.folders...); len(b.folders) > 0 {
			for _, unit := range slices.Concat(b.units...) {
				asked = append(asked, unit.Commit)
			}
		}
	}
	changed, err := c.ChangedFiles(ctx, asked, folders)
	if err != nil {
		return err
	}
	for _, b := range batches {
		b.keepOwn(changed)
		parallel.Each(len(b.Spans), parallel.Cores(), func(i int) {
			list, sections := b.Reader.Notes(b.units[i])
			b.Releases[i].Notes, b.Releases[i].Sections = list, append(b.Releases[i].Sections, sections...)
		})
	}
	return nil
}

// keepOwn drops the units that change nothing in the package. If its folders were only guessed and never there, all stay.
func (b *Batch) keepOwn(changed map[*repo.Commit][]repo.ChangedFile) {
	isInPackage := func(file repo.ChangedFile) bool {
		return slices.ContainsFunc(b.folders, func(folder string) bool { return strings.HasPrefix(file.Path, folder+"/") })
	}
	isOwn := func(unit *commit.Unit) bool { return slices.ContainsFunc(changed[unit.Commit], isInPackage) }
	if !b.hasFolder && (len(b.folders) == 0 || !slices.ContainsFunc(slices.Concat(b.units...), isOwn)) {
		return
	}
	for i := range b.units {
		b.units[i] = slices.DeleteFunc(b.units[i], func(unit *commit.Unit) bool { return !isOwn(unit) })
	}
}
