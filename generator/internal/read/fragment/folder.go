package fragment

import (
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/limits"
)

// tool is a program that keeps fragments. No other code tells one from another.
type tool struct {
	// keeps says that a fragment stays after its release, which is then the first tag that holds it.
	keeps bool
	// places returns the folders in which the tool may keep the fragments of the project in a folder.
	places func(project) []*Folder
	// holds tells a fragment from other files by its path in the folder.
	holds func(f *Folder, name string) bool
	read  func(*reading)
	// key is the same for a fragment before and after it is renamed. Without it, that is its name.
	key func(name string) string
}

var tools = []*tool{&towncrier, &changesets, &changie, &hashiCorp, &reno}

// Folder is where one tool keeps the fragments of one project.
type Folder struct {
	// Project is the project's folder. Path opens from the working folder, and Name is the same path from Project.
	Project, Path, Name string
	// Files are the paths in it of the fragments that it holds now, sorted.
	Files []string
	Types []Type

	tool *tool
	// hasOwnTypes says that the project has settled its types, so that no other is valid.
	hasOwnTypes bool
	// isGuess says that only its name suggests the folder, and ignored holds patterns of files that are no fragments.
	isGuess bool
	ignored []string
	// isMarkdown says what a fragment without an extension is written in.
	isMarkdown bool
	// pages is the folder, from Project, of the pages into which the tool writes the notes when the docs are built.
	pages string
}

// project is a folder that may have fragments, and the files of its tools.
type project struct {
	files afero.Fs
	dir   string
	fence limits.Fence
}

// read returns nil for a file that is missing or cannot be used.
func (p project) read(name string) []byte {
	file := filepath.Join(p.dir, name)
	data, err := limits.ReadFile(p.files, file)
	if err != nil || p.fence.Check(file) != nil {
		return nil
	}
	return data
}

// Find returns the folders of the project in dir that hold fragments, and the paths of all that may come to hold some.
func Find(files afero.Fs, fence limits.Fence, dir string) (found []*Folder, places []string) {
	p := project{files: files, dir: dir, fence: fence}
	for _, t := range tools {
		for _, folder := range t.places(p) {
			folder.Name = path.Clean(filepath.ToSlash(folder.Name))
			folder.tool, folder.Project, folder.Path = t, dir, filepath.Join(dir, folder.Name)
			if isDir, _ := afero.IsDir(files, folder.Path); !isDir || fence.Check(folder.Path) != nil {
				continue
			}
			places = append(places, folder.Path)
			if folder.list(p); len(folder.Files) > 0 {
				found = append(found, folder)
			}
		}
	}
	return found, places
}

func (f *Folder) list(p project) {
	// A folder that cannot be listed offers nothing. The separator makes the walk follow a link to the folder itself.
	_ = afero.Walk(p.files, f.Path+string(filepath.Separator), func(file string, info fs.FileInfo, err error) error {
		name, _ := filepath.Rel(f.Path, file)
		if name = filepath.ToSlash(name); err == nil && !info.IsDir() && f.Holds(name) && p.fence.Check(file) == nil {
			f.Files = append(f.Files, name)
		}
		return nil
	})
	if f.isGuess && !slices.ContainsFunc(f.Files, f.hasKnownType) {
		f.Files = nil
	}
}

// Keeps reports whether fragments stay in the folder after their release.
func (f *Folder) Keeps() bool { return f.tool.keeps }

// Holds reports whether a file in the folder, now or in a tag, is a fragment.
func (f *Folder) Holds(name string) bool {
	base := strings.ToLower(path.Base(name))
	isScratch := strings.HasPrefix(base, ".") || strings.HasSuffix(base, "~")
	isReadme := strings.TrimSuffix(base, path.Ext(base)) == "readme"
	return !isScratch && !isReadme && !releaseFile.MatchString(base) && f.tool.holds(f, name)
}

// Key is the same for a fragment before and after it is renamed.
func (f *Folder) Key(name string) string {
	if f.tool.key == nil {
		return name
	}
	return f.tool.key(name)
}

// inFolder returns a test for the files of these extensions that lie directly in a folder.
func inFolder(extensions ...string) func(*Folder, string) bool {
	return func(_ *Folder, name string) bool {
		return !strings.Contains(name, "/") && slices.Contains(extensions, path.Ext(name))
	}
}

// releaseFile matches 1.2.0.md, which is a changelog even if it lies among fragments.
var releaseFile = regexp.MustCompile(`\d\.\d+(?:[-.]?(?:rc|alpha|beta)[.\d]*)?\.(?:md|rst|txt)$`)

// Owns reports whether a file is the tool's, and so no changelog: a fragment, or a page that only shows fragments.
func (f *Folder) Owns(file string) bool {
	within := func(dir string) (string, bool) {
		dir, _ = filepath.Abs(dir)
		file, _ := filepath.Abs(file)
		name, inside := limits.Below(dir, file)
		return filepath.ToSlash(name), inside
	}
	if _, isPage := within(filepath.Join(f.Project, f.pages)); isPage && f.pages != "" {
		return true
	}
	name, inside := within(f.Path)
	return inside && f.Holds(name)
}
