package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/notes"
)

// title prefers the repository's name, since a document's title may be about one series or one package.
func (r Result) title() string {
	if repository := cmp.Or(r.repository, forge.Commonest(r.History.Releases)); repository != "" {
		return path.Base(repository)
	}
	// The title of one package's changelog is not that of a monorepo.
	if slices.ContainsFunc(r.History.Releases, func(release *notes.Release) bool { return release.Product != "" }) {
		return ""
	}
	return r.documentTitle
}

// documentTitle returns the title that says more than "Changelog", if the documents have just one.
func documentTitle(documents []*format.Document) string {
	found := ""
	for _, doc := range documents {
		switch {
		case discover.Label(doc.Title) == "" || slices.Contains(genericTitles, discover.Label(doc.Title)):
		case found != "" && found != doc.Title:
			return ""
		default:
			found = doc.Title
		}
	}
	return found
}

// genericTitles are the labels of titles that say no more than "Changelog".
var genericTitles = strings.Fields(`what-s-new whats-new revision revisions
	更新日志 更新记录 变更日志
	変更履歴 更新履歴 リリースノート`)
