package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/merge"
	"github.com/annals/annals/generator/notes"
)

// Result is what the sources say.
type Result struct {
	// History is never nil, but is empty if Diagnostics has an error.
	// Do not change it: while a release stays the same, later loads return the very same notes.
	History *notes.History
	// Title is a name for the site, or empty if the sources suggest none.
	Title string
	// Paths maps a position's File to the path that the user gave.
	Paths map[string]string
	// Diagnostics are sorted, and lack those that the configuration switches off.
	Diagnostics diag.List
	// Unnoted reports the tags that are newer than the notes. Only `check` shows it.
	Unnoted diag.List
	// Tagged holds the commits of the releases. It is empty unless git_evidence is set.
	Tagged []repo.Releases
	// Code tells, by product, where git has its source.
	Code map[string]repo.Code

	// merges records what each release was made from.
	merges merge.Cache
	gaps   gaps
	// repository is the configured one, and documentTitle what the documents call themselves.
	repository, documentTitle string
}

// Only returns the result as it would be if the sources held just these of its releases, without prefaces.
// The repository, the spelling of names and the title then owe nothing to the others, so a later release cannot change
// a snapshot.
func (r Result) Only(releases []*notes.Release) Result {
	history, documents := r.merges.Alone(releases, r.Paths)
	r.History, r.documentTitle = history, documentTitle(documents)
	r.Title = r.title()
	return r
}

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
