package source

import (
	"slices"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/notes"
)

var guessedForge = diag.Define("forge-guessed", diag.Info)

// noteGuessedForge says once if nothing shows which forge hosts the repository of a changelog.
func noteGuessedForge(documents []*format.Document, history *notes.History) diag.List {
	judged := map[string]bool{}
	for _, release := range history.Releases {
		url := release.Repository
		if judged[url] || release.Forge != "" || !forge.IsOpaque(url) {
			continue
		}
		judged[url] = true
		knows := func(d *format.Document) bool { return d.Forge != "" || d.Evidence.Forge(url) != "" }
		guesses := func(d *format.Document) bool {
			return d.Role == format.Primary && forge.Commonest(d.Releases) == url
		}
		if slices.ContainsFunc(documents, guesses) && !slices.ContainsFunc(documents, knows) {
			return diag.List{guessedForge.At("", 0, "nothing shows what serves %s, so links into it take Gitea's form", url).
				WithFix(`Set forge in annals.toml to "github", "gitlab", "gitea" or "bitbucket".`)}
		}
	}
	return nil
}
