package generator_test

import (
	"context"
	"fmt"
	"log"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator"
)

// project holds a changelog in memory. Leave Options.Files out to use the disk.
func project(changelog string) afero.Fs {
	files := afero.NewMemMapFs()
	if err := afero.WriteFile(files, "CHANGELOG.md", []byte(changelog), 0o644); err != nil {
		log.Fatal(err)
	}
	return files
}

const kettle = `# Changelog
## 1.1.0 - 2024-03-09
### Added
- A quieter whistle (#12)
## 1.0.0 - 2024-01-02
### Fixed
- The lid no longer sticks (#7)
`

func Example() {
	ctx, files := context.Background(), project(kettle)
	notes, err := generator.Load(ctx, generator.Options{Files: files, Output: "site"})
	if err != nil {
		log.Fatal(err)
	}
	built, err := notes.Build(ctx, generator.BuildOptions{})
	if err != nil {
		log.Fatal(err)
	}
	page, err := afero.Exists(files, "site/releases/1.1.0/index.html")
	fmt.Println(built.Dir, page, err)
	// Output: site true <nil>
}

func ExampleProject_History() {
	notes, err := generator.Load(context.Background(), generator.Options{Files: project(kettle)})
	if err != nil {
		log.Fatal(err)
	}
	for _, release := range notes.History().Releases {
		for _, note := range release.Notes {
			fmt.Println(release.Version, release.Date, note.Kinds, note.PRs, note.Text)
		}
	}
	// Output:
	// 1.1.0 2024-03-09 [feature] [12] A quieter whistle
	// 1.0.0 2024-01-02 [bug] [7] The lid no longer sticks
}

func ExampleProject_Export() {
	ctx, files := context.Background(), project(kettle)
	notes, err := generator.Load(ctx, generator.Options{Files: files})
	if err != nil {
		log.Fatal(err)
	}
	if err := notes.Export(ctx, "hugo", "release-notes"); err != nil {
		log.Fatal(err)
	}
	names, err := afero.Glob(files, "release-notes/content/releases/*/_index.md")
	fmt.Println(len(names), err) // the two releases, and latest
	// Output: 3 <nil>
}

func ExampleCheck() {
	found, err := generator.Check(context.Background(), generator.Options{Files: project("## 1.0.0\n- See [below](#nowhere).\n")})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range found {
		fmt.Println(d.File, d.Line, d.Severity, d.Code)
	}
	// Output: CHANGELOG.md 2 warning broken-link
}
