package source

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/commit"
	"github.com/annals/annals/generator/notes"
)

// batch is commits that are to become the notes of a product's releases.
type batch struct {
	product *product
	// folders are where the product's package may lie or have lain, from the root. Without any, every commit counts.
	folders []string
	// hasFolder says that one of them is there now.
	hasFolder bool
	reader    commit.Reader
	spans     []*repo.Span
	// units and releases are by span.
	units    [][]*commit.Unit
	releases []*notes.Release
}

func (r *repoReader) newBatch(c *clone, p *product, configured string) *batch {
	address := cmp.Or(configured, forge.Commonest(p.asRead()), c.remote())
	b := &batch{product: p, reader: commit.Reader{Name: gitName, Repository: forge.At(address, r.cfg.Forge), Trackers: r.cfg.Trackers}}
	b.reader.Emails = c.history.Emails
	if p.name != "" {
		b.folders = r.packageFolders(c.Root, p)
	}
	for _, folder := range b.folders {
		isDir, _ := afero.IsDir(r.files, filepath.Join(c.Root, folder))
		b.hasFolder = b.hasFolder || isDir
	}
	return b
}

// packageFolders returns the folder of a package's changelog, or else those that its name suggests.
func (r *repoReader) packageFolders(root string, p *product) (folders []string) {
	if folder := below(root, p.folder()); p.folder() != "" && folder != "" {
		return []string{folder}
	}
	for _, name := range union([]string{p.name}, []string{path.Base(p.name)}) {
		if !filepath.IsLocal(name) {
			continue
		}
		if isDir, _ := afero.IsDir(r.files, filepath.Join(root, name)); isDir {
			folders = append(folders, name)
		}
		entries, _ := afero.ReadDir(r.files, root)
		for _, entry := range entries {
			if config.IsWorkspace(entry.Name()) {
				folders = append(folders, path.Join(entry.Name(), name)) // even if the package has since been removed
			}
		}
	}
	return folders
}

// folder returns the absolute path of the project that the product's first file tells of, or "" if it has no file.
func (p *product) folder() string {
	for _, doc := range p.documents {
		if _, isGit := config.GitPath(doc.path); !isGit {
			return absolute(filepath.FromSlash(strings.Join(projectOf(doc).folders, "/")))
		}
	}
	return ""
}

// readBatches fills the releases with notes. One run of git tells for all packages which commits touch them.
func readBatches(ctx context.Context, c *clone, batches []*batch) error {
	var folders []string
	var asked []*repo.Commit
	for _, b := range batches {
		b.units = make([][]*commit.Unit, len(b.spans))
		parallel.Each(len(b.spans), parallel.Cores(), func(i int) { b.units[i] = commit.Units(b.spans[i].Commits) })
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
		parallel.Each(len(b.spans), parallel.Cores(), func(i int) {
			list, sections := b.reader.Notes(b.units[i])
			b.releases[i].Notes, b.releases[i].Sections = list, append(b.releases[i].Sections, sections...)
		})
	}
	return nil
}

// keepOwn drops the units that change nothing in the package. If its folders were only guessed and never there, all stay.
func (b *batch) keepOwn(changed map[*repo.Commit][]repo.ChangedFile) {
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
