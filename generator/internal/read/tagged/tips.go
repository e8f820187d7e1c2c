package tagged

import (
	"cmp"
	"context"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
)

var noEvidence = diag.Define("no-git-evidence", diag.Warning)

// FindTips returns the commits of the tagged releases, if git_evidence asks for them.
func (r *Reader) FindTips(ctx context.Context, history *notes.History) (found []repo.Releases, problems diag.List) {
	if !r.Cfg.GitEvidence {
		return nil, nil
	}
	var order []*Clone
	tagged := map[*Clone][]repo.Release{}
	for _, p := range r.Products {
		checkout := r.CheckoutOf(p)
		if checkout == nil {
			continue
		}
		c, err := r.Open(ctx, checkout)
		if err != nil {
			return nil, CannotProve(r.Cfg, err)
		}
		order, tagged[c] = lists.Union(order, []*Clone{c}), append(tagged[c], withTips(c, r.Tags(ctx, p), history, p.Name)...)
	}
	count := 0
	for _, c := range order {
		if c.Gap != nil {
			return nil, CannotProve(r.Cfg, c.Gap) // a revert may be among what is missing
		}
		found = append(found, repo.Releases{Checkout: c.Checkout, History: c.History, List: tagged[c]})
		count += len(tagged[c])
	}
	if count == 0 {
		problems = diag.List{noEvidence.At(r.Cfg.File, 0, "git_evidence is set, but no release has a tag here").
			WithFix("Build in a clone of the project, after `git fetch --tags`.")}
	}
	return found, problems
}

// withTips returns those of a product's releases that have a tag.
func withTips(c *Clone, tags []repo.Tag, history *notes.History, name string) (tagged []repo.Release) {
	tips := map[string]*repo.Commit{}
	for _, tag := range tags {
		tips[tag.Version.Key()] = cmp.Or(tips[tag.Version.Key()], c.History.Find(tag.Commit))
	}
	for _, release := range history.Releases {
		if release.Product != name {
			continue
		}
		tip := tips[product.VersionKey(release.Version)]
		for _, alias := range release.Aliases {
			tip = cmp.Or(tip, tips[product.VersionKey(alias)])
		}
		if tip != nil {
			tagged = append(tagged, repo.Release{Release: release, Tip: tip})
		}
	}
	return tagged
}

// CannotProve is the error for a failure of git while it is asked about backports.
func CannotProve(cfg *config.Config, err error) diag.List {
	return diag.List{repo.Explain(gitFailed.At(cfg.File, 0, "git_evidence is set, but git cannot prove backports"), err)}
}
