package scaffold

import (
	"path/filepath"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/render/docs/toolconfig"
)

// manual is what a mkdocs.yml in the working folder says. Dir is empty if there is none.
type manual struct {
	toolconfig.Site
	Dir string
}

func findManual(files afero.Fs) manual {
	var reader toolconfig.Reader
	project := toolconfig.Project{Files: files, Base: ".", Check: limits.NewFence(files, ".").Check}
	project.Dir = reader.DocsDir(project)
	if found, _ := afero.DirExists(files, project.Dir); !found || !filepath.IsLocal(project.Dir) {
		return manual{}
	}
	found := manual{Dir: filepath.ToSlash(project.Dir)}
	if config, err := reader.Find(project); err == nil { // an error is left for the first build to report
		found.Site = config.Site()
	}
	return found
}
