package manual

import (
	"maps"
	"slices"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/planner"
)

// docFile is a file of a manual that is no page, by its name there.
type docFile struct {
	manual *manual
	name   string
}

// docFiles is where the files of all manuals are.
type docFiles struct {
	// of holds the path of each file that a manual has or borrows, by its name.
	of map[*manual]func() map[string]string
	// elsewhere holds the images that are not stored with their manual, since an earlier one has the same.
	elsewhere func() map[docFile]urls.Path
}

func (s *Set) findDocFiles() {
	s.docFiles = docFiles{of: map[*manual]func() map[string]string{}, elsewhere: sync.OnceValue(s.shareImages)}
	s.OwnFiles = sync.OnceValue(s.listOwnFiles)
	for _, m := range s.manuals {
		s.docFiles.of[m] = sync.OnceValue(func() map[string]string {
			files := m.Borrowed(func(name string) bool { return m.Files[name] != "" || m.Tag == "" && s.Theme.Static[name] != "" })
			maps.Copy(files, m.Files)
			return files
		})
	}
}

func (s *Set) listOwnFiles() map[string]string {
	files := map[string]string{}
	if s.IsPublished() {
		maps.Copy(files, s.working().RootFiles)
	}
	if s.Content.Tag == "" {
		maps.Copy(files, s.Content.Files)
	}
	if b := s.Content.Built; b != nil && !b.IsSnapshot {
		maps.Copy(files, b.Files)
	}
	return files
}

// Included returns the paths of the snippets and the configuration that the working tree's pages are made of.
func (s *Set) Included() []string { return s.working().Included }

// shareImages goes by git's names for contents, so that no image of a tag is read for it.
func (s *Set) shareImages() map[docFile]urls.Path {
	elsewhere, first := map[docFile]urls.Path{}, map[string]urls.Path{}
	sample := ""
	if info, err := s.timeline[1].Fs.Stat("."); err == nil {
		sample = repo.ObjectID(info)
	}
	store := func(m *manual, files afero.Fs, paths map[string]string) {
		for _, name := range slices.Sorted(maps.Keys(paths)) {
			if !docs.IsMedia(name) {
				continue
			}
			id := contentID(files, paths[name], sample)
			if path, found := first[id]; found && m.prefix != urls.Home {
				elsewhere[docFile{m, name}] = path
			} else if !found && id != "" {
				first[id] = m.prefix + urls.Path(name)
			}
		}
	}
	store(s.plain(), s.working().Fs, s.Theme.Static)
	for _, m := range s.manuals {
		store(m, m.Fs, s.docFiles.of[m]())
	}
	return elsewhere
}

// contentID is empty for a file that cannot be read.
func contentID(files afero.Fs, path, sample string) string {
	if info, err := files.Stat(path); err == nil && repo.ObjectID(info) != "" {
		return repo.ObjectID(info)
	}
	data, err := folder.Read(files, path)
	if err != nil {
		return ""
	}
	return repo.IDOf(data, sample)
}

// storedAt returns where the site has a file of a manual.
func (s *Set) storedAt(m *manual, name string) urls.Path {
	if m.prefix != urls.Home && docs.IsMedia(name) {
		if path, found := s.docFiles.elsewhere()[docFile{m, name}]; found {
			return path
		}
	}
	return m.prefix + urls.Path(name)
}

func (s *Set) planDocFiles(plan *planner.Plan, m *manual) {
	s.planBuiltFiles(plan, m)
	files := s.docFiles.of[m]()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := m.prefix + urls.Path(name)
		isOwn := m.prefix == urls.Home && s.OwnFiles()[name] != ""
		if isOwn || s.storedAt(m, name) != path || m.At(urls.OfFile(name)) != nil {
			continue
		}
		plan.AddFile(path, func() ([]byte, error) {
			data, err := folder.Read(m.Fs, files[name])
			if err != nil && m.Tag != "" {
				return nil, docs.Incomplete(m.Where(files[name]), m.Tag, err)
			}
			return data, err
		})
	}
}

// planBuiltFiles copies every file, since the scripts of a built manual may ask for any of them by a relative URL.
func (s *Set) planBuiltFiles(plan *planner.Plan, m *manual) {
	if m.Built == nil || m.prefix == urls.Home && !m.Built.IsSnapshot {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(m.Built.Files)) {
		page, file := s.FindIn(string(m.prefix)+name, func(p *planner.Part) bool {
			return !p.Written && m.prefix == urls.Home && p.Prefix != urls.SitemapPrefix
		})
		if page == nil && file == nil {
			plan.AddFile(m.prefix+urls.Path(name), func() ([]byte, error) { return afero.ReadFile(m.Built.Fs, m.Built.Files[name]) })
		}
	}
}
