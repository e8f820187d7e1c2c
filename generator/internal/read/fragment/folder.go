package fragment

import (
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

// tool is a program that collects fragments. All that differs between the programs is in these fields.
type tool struct {
	// keeps says that a fragment stays after its release, which is then the first tag that holds it.
	keeps bool
	// retracts says that deleting such a fragment also takes its note out of that release.
	retracts bool
	// places returns the folders in which the tool may keep the fragments of the project in a folder.
	places func(*project) []*Folder
	// holds reports whether a file is a fragment, by its path in the folder.
	holds func(f *Folder, name string) bool
	// confirms reports whether a file shows that a guessed folder is the tool's.
	confirms func(f *Folder, name string) bool
	read     func(*reading)
	// key is the same for a fragment before and after it is renamed. Without it, that is its name.
	key func(name string) string
}

var tools = []*tool{&towncrier, &changesets, &changie, &hashiCorp, &reno, &scriv}

// Folder is where one tool keeps the fragments of one project.
type Folder struct {
	// Project is the project's folder. Path opens from the working folder, and Name is the same path from Project.
	Project, Path, Name string
	// Files are the paths in it of the fragments that it holds now, sorted.
	Files []string
	Types []Type

	tool *tool
	// hasOwnTypes says that only Types are valid, and dropsUnknown that the tool publishes no note of another type.
	hasOwnTypes, dropsUnknown bool
	// isGuess says that no configuration names the folder.
	isGuess bool
	// ignored holds what the configuration leaves out: patterns of file names, or for changesets of packages.
	ignored []string
	// section is the name of towncrier's section for the folder. orphanPrefix starts a file name that has no issue.
	section, orphanPrefix string
	// prelude is the key under which a note of reno has prose.
	prelude string
	// usedUp holds the changesets that a pre-release has published, and isInPre says that more pre-releases are to come.
	usedUp  map[string]bool
	isInPre bool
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
	// faults has an error for each configuration that cannot be read.
	faults diag.List
}

// check records the error, if any, from parsing one of the project's files.
func (p *project) check(name string, err error) {
	if err != nil {
		line, cause := faultOf(err)
		p.faults = append(p.faults, malformed.At(filepath.Join(p.dir, name), line, "cannot read the settings for fragments: %s", cause).
			WithFix("Correct the file. It decides which fragments are published."))
	}
}

// read returns nil for a file that is missing. One that cannot be used is also a fault: it may keep fragments back.
func (p *project) read(name string) []byte {
	file := filepath.Join(p.dir, name)
	if info, err := p.files.Stat(file); err != nil || info.IsDir() {
		return nil
	}
	var data []byte
	err := p.fence.Check(file)
	if err == nil {
		data, err = limits.ReadFile(p.files, file)
	}
	p.check(name, diag.Cause(err))
	return data
}

// Find returns the folders of the project in dir that hold fragments, the paths of all fragment folders, empty ones too,
// and the faults of the tools' configurations.
func Find(files afero.Fs, fence limits.Fence, dir string) (found []*Folder, places []string, faults diag.List) {
	p := &project{files: files, dir: dir, fence: fence}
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
	return found, places, p.faults
}

func (f *Folder) list(p *project) {
	// A folder that cannot be listed offers nothing. The separator makes the walk follow a link to the folder itself.
	_ = afero.Walk(p.files, f.Path+string(filepath.Separator), func(file string, info fs.FileInfo, err error) error {
		name, _ := filepath.Rel(f.Path, file)
		if name = filepath.ToSlash(name); err == nil && !info.IsDir() && f.Holds(name) && p.fence.Check(file) == nil {
			f.Files = append(f.Files, name)
		}
		return nil
	})
	if f.isGuess && f.tool.confirms != nil && !slices.ContainsFunc(f.Files, func(name string) bool { return f.tool.confirms(f, name) }) {
		f.Files = nil
	}
}

// Keeps reports whether fragments stay in the folder after their release.
func (f *Folder) Keeps() bool { return f.tool.keeps }

// Retracts reports whether deleting a fragment takes its note out of the release that had it.
func (f *Folder) Retracts() bool { return f.tool.retracts }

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

// Owns reports whether a file is the tool's, and so not a changelog: a fragment, or a page that only shows fragments.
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
