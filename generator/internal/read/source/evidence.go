package source

import (
	"cmp"
	"context"

	"github.com/annals/annals/generator/internal/analyze/evidence"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/notes"
)

var noEvidence = diag.Define("no-git-evidence", diag.Warning)

// findEvidence looks the notes up in git, if the configuration asks for that.
func (r *repoReader) findEvidence(ctx context.Context, history *notes.History) (found *evidence.Evidence, problems diag.List) {
	if !r.cfg.GitEvidence {
		return nil, nil
	}
	cannotProve := func(err error) diag.List {
		return diag.List{repo.Explain(gitFailed.At(r.cfg.File, 0, "git_evidence is set, but git cannot prove backports"), err)}
	}
	var order []*clone
	tagged := map[*clone][]evidence.Release{}
	for _, p := range r.products {
		checkout := r.checkoutOf(p)
		if checkout == nil {
			continue
		}
		c, err := r.clones.open(ctx, checkout)
		if err != nil {
			return nil, cannotProve(err)
		}
		order, tagged[c] = union(order, []*clone{c}), append(tagged[c], withTips(c, r.tags(ctx, p), history, p.name)...)
	}
	found, count := evidence.New(), 0
	for _, c := range order {
		if c.gap != nil {
			return nil, cannotProve(c.gap) // a revert may be among what is missing
		}
		if err := found.Add(ctx, c.diffs, tagged[c]); err != nil {
			return nil, cannotProve(err)
		}
		count += len(tagged[c])
	}
	if count == 0 {
		problems = diag.List{noEvidence.At(r.cfg.File, 0, "git_evidence is set, but no release has a tag here").
			WithFix("Build in a clone of the project, after `git fetch --tags`.")}
	}
	return found, problems
}

// withTips returns those of a product's releases that have a tag.
func withTips(c *clone, tags []repo.Tag, history *notes.History, product string) (tagged []evidence.Release) {
	tips := map[string]*repo.Commit{}
	for _, tag := range tags {
		tips[tag.Version.Key()] = cmp.Or(tips[tag.Version.Key()], c.history.Find(tag.Commit))
	}
	for _, release := range history.Releases {
		if release.Product != product {
			continue
		}
		tip := tips[versionKey(release.Version)]
		for _, alias := range release.Aliases {
			tip = cmp.Or(tip, tips[versionKey(alias)])
		}
		if tip != nil {
			tagged = append(tagged, evidence.Release{Release: release, Tip: tip})
		}
	}
	return tagged
}
