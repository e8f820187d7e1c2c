package discover

import (
	"regexp"

	"github.com/spf13/afero"
)

// datedMatter matches front matter that has a day, under a key such as date or publishedAt.
var datedMatter = regexp.MustCompile(`(?i)\A(---|\+\+\+)\r?\n(.*\n){0,20}?(date|pub\w+|createdAt) *[:=] *["']?\d{4}-\d\d-\d\d`)

// isDatedPost reports whether a file is a post that has its day in its front matter, and not in its name.
func isDatedPost(files afero.Fs, path string) bool {
	if !hasType(path, []string{".md", ".mdx", ".markdown"}) {
		return false
	}
	text, _ := glance(files, path)
	return datedMatter.Match(text)
}
