package catalog

import (
	"regexp"
	"slices"
	"strings"
)

// judgeAdvisories puts each vulnerability that affects either end of an upgrade, or may, in its list.
func (c *Catalog) judgeAdvisories(u *Upgrade) {
	for _, v := range c.Vulnerabilities(u.To.Owner) {
		before, after := c.Exposure(v, u.From), c.Exposure(v, u.To)
		item := AdvisoryItem{Advisory: v.Advisory, Release: c.fixToShow(v, u.From), Presumed: v.Presumed()}
		item.Unfixed = !slices.ContainsFunc(v.Fixes, func(f Fix) bool { return f.Release != nil })
		if after == Affected {
			if i := slices.IndexFunc(v.Fixes, func(f Fix) bool { return f.Above(u.To) }); i >= 0 {
				item.FixedIn = v.Fixes[i]
			}
		}
		mayBeLost := before == Fixed && (after == Affected || after == Unstated)
		if mayBeLost {
			item.BackIn = c.backIn(u, func(r *Release) bool { return c.Exposure(v, r) == Fixed })
		}
		isLost := mayBeLost && (item.BackIn != nil || u.Downgrade)
		if isLost {
			u.LostAdvisories = append(u.LostAdvisories, item)
		}
		switch {
		case after == Affected:
			u.OpenAdvisories = append(u.OpenAdvisories, item)
		case after == Fixed && (before == Affected || before == Unstated):
			item.Release = c.fixToShow(v, u.To)
			u.Advisories = append(u.Advisories, item)
		case after == Unaffected && before == Affected:
			item.Outgrown = true
			u.Advisories = append(u.Advisories, item)
		case after == Unstated && (before == Affected || before == Fixed && !isLost):
			u.UnknownAdvisories = append(u.UnknownAdvisories, item)
		}
	}
}

// fixToShow returns the highest fix that r contains, or else the next above it, or else the highest.
// If no release has a fix, it returns r.
func (c *Catalog) fixToShow(v *Vulnerability, r *Release) *Release {
	known := slices.DeleteFunc(slices.Clone(v.Fixes), func(f Fix) bool { return f.Release == nil })
	if len(known) == 0 {
		return r
	}
	for _, fix := range slices.Backward(known) {
		if c.Contains(r, fix.Release) {
			return fix.Release
		}
	}
	if i := slices.IndexFunc(known, func(f Fix) bool { return f.Above(r) }); i >= 0 {
		return known[i].Release
	}
	return known[len(known)-1].Release
}

// findBypassed finds the security fixes that are listed only in patches of the series between the two ends. They came
// after the target's series had branched off, so its notes often lack them.
func (c *Catalog) findBypassed(u *Upgrade) {
	if u.Downgrade || u.From.Series == nil || u.From.Series == u.To.Series {
		return
	}
	aside := slices.DeleteFunc(slices.Clone(c.Releases[u.To.Index:u.From.Index]), func(r *Release) bool {
		return r.Series == u.To.Series || c.Contains(u.To, r) || c.Contains(u.From, r)
	})
	for _, item := range c.itemsOf(aside, u.To) {
		fixes := c.SameFixes(item.Change)
		has := func(r *Release) bool { return c.listedIn(r, fixes) || c.provenIn(r, item.Entry) != "" }
		if len(fixes) > 0 && !has(u.From) && !has(u.To) {
			item.BackIn = c.firstAbove(u.To, has)
			item.Commit = c.provenIn(item.BackIn, item.Entry)
			u.Bypassed = append(u.Bypassed, item)
		}
	}
}

var cveID = regexp.MustCompile(`CVE-\d{4}-\d{4,}`)

func cvesOf(e *Entry) []string { return cveID.FindAllString(strings.ToUpper(e.Text), -1) }

// SameFixes returns a security change's own notes, and all others that name the same CVEs. It returns nothing if the
// change is not a security fix, or if advisories cover all its CVEs.
func (c *Catalog) SameFixes(ch *Change) []*Entry {
	if !ch.Security {
		return nil
	}
	product, ids := ch.Main.Release.Owner, cvesOf(ch.Main)
	fixes := slices.Concat(ch.Entries, ch.Mentions)
	if len(ids) == 0 {
		return fixes
	}
	if !slices.ContainsFunc(ids, func(id string) bool { return c.Vulnerability(product, id) == nil }) {
		return nil
	}
	naming := c.derived.fixesByCVE()
	for _, entry := range naming[ids[0]] {
		lacks := func(id string) bool { return !slices.Contains(naming[id], entry) }
		if entry.Release.Owner == product && !slices.ContainsFunc(ids, lacks) {
			fixes = append(fixes, entry)
		}
	}
	return fixes
}

func (c *Catalog) indexFixesByCVE() map[string][]*Entry {
	index := map[string][]*Entry{}
	for _, entry := range c.Entries {
		if c.ChangeOf(entry).Security && entry.IsSecurityFix() {
			for _, id := range cvesOf(entry) {
				index[id] = appendOnce(index[id], entry)
			}
		}
	}
	return index
}
