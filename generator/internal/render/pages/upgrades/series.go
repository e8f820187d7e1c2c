package upgrades

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/internal/render/view"
)

// upgrade is the static page from one series to the next. It leads with what will break, as the script's does.
func (b builder) upgrade(checker *plan.Checker, u *catalog.Upgrade) *view.Upgrade {
	p := checker.Plan(u)
	body := &view.Upgrade{
		From: b.ReleaseLink(u.From), To: b.ReleaseLink(u.To), SafeTarget: b.ReleaseLink(u.SafeTarget),
		Interactive: b.UpgradeURL(u.From, u.To), Dependencies: b.Notes.Dependencies(u.Dependencies),
		Size: b.Words.Count("changes", len(p.Gained)),
	}
	if unknown := len(p.Unknown) + len(p.UnknownAdvisories); unknown > 0 {
		body.Unknown = b.Words.Count("safe_target_unknown", unknown)
	}
	add := func(key string, entries []*plan.Entry, advisories []catalog.AdvisoryItem) {
		if len(entries)+len(advisories) > 0 {
			body.Groups = append(body.Groups, b.upgradeGroup(key, u, entries, advisories))
			body.Contents = append(body.Contents, view.Heading{Text: b.Words.Text("group_" + key), ID: key})
		}
	}
	add("lost", p.Lost, p.LostAdvisories)
	add(catalog.GroupAction, p.Group(catalog.GroupAction), nil)
	add(catalog.GroupRemoval, p.Group(catalog.GroupRemoval), nil)
	add("open", nil, p.StillOpen())
	add(catalog.GroupSecurity, p.Group(catalog.GroupSecurity), p.Advisories)
	add("bypassed", p.Bypassed, nil)
	add(catalog.GroupAPI, p.Group(catalog.GroupAPI), nil)
	add(catalog.GroupOther, p.Group(catalog.GroupOther), nil)
	add("unknown", p.Unknown, p.UnknownAdvisories)
	add("confirmed", p.Confirmed, nil)
	if body.Manual = b.Manual.Changes(u.From, u.To); body.Manual != nil {
		body.Contents = append(body.Contents, view.Heading{Text: b.Words.Text("manual"), ID: "manual"})
	}
	body.Subjects, body.Removed = b.changedSubjects(p)
	return body
}

func (b builder) upgradeGroup(key string, u *catalog.Upgrade, entries []*plan.Entry, advisories []catalog.AdvisoryItem) view.UpgradeGroup {
	group := view.UpgradeGroup{
		Key: key, Title: b.Words.Text("group_" + key), Explanation: b.Words.Text("group_" + key + "_explained"),
		Count: b.Words.Number(len(entries) + len(advisories)),
	}
	for _, item := range advisories {
		advisory := b.Notes.Advisory(item)
		advisory.Releases = b.advisoryRemarks(item, u.To)
		group.Advisories = append(group.Advisories, advisory)
	}
	for _, e := range entries {
		row := view.UpgradeItem{Remarks: b.entryRemarks(e, u.To, key)}
		for _, note := range e.Notes() {
			row.Notes = append(row.Notes, b.Notes.Whole(note))
		}
		if e.Recorded != nil {
			row.Name = b.Link(e.Subjects[0].Name, e.Subjects[0].Path())
			row.Recorded = view.Link{Text: b.Words.Text("stage_"+e.Recorded.Stage) + " " + b.StageDetail(*e.Recorded)}
		}
		group.Items = append(group.Items, row)
	}
	return group
}

func (b builder) advisoryRemarks(item catalog.AdvisoryItem, to *catalog.Release) []view.Link {
	switch {
	case item.BackIn != nil:
		return []view.Link{b.ReleaseLink(item.Release), b.releaseRemark("back_in", item.BackIn)}
	case item.FixedIn.Release != nil:
		return []view.Link{b.releaseRemark("fixed_in", item.FixedIn.Release)}
	case item.FixedIn.Version != "":
		return []view.Link{{Text: b.Words.Text("fixed_in", "Version", item.FixedIn.Version)}}
	case item.Unfixed:
		return []view.Link{{Text: b.Words.Text("advisory_unfixed")}}
	case item.Outgrown:
		return []view.Link{b.releaseRemark("fixed_in", item.Release), {Text: b.Words.Text("advisory_outgrown", "To", to.Version)}}
	}
	return []view.Link{b.ReleaseLink(item.Release)}
}

func (b builder) entryRemarks(e *plan.Entry, to *catalog.Release, group string) []view.Link {
	if e.Recorded != nil {
		return []view.Link{b.ReleaseLink(e.Release), {Text: b.Words.Text("stage_recorded", "File", e.Recorded.Record.Source.File)}}
	}
	var remarks []view.Link
	say := func(holds bool, key string, values ...string) {
		if holds {
			remarks = append(remarks, view.Link{Text: b.Words.Text(key, values...)})
		}
	}
	say(e.Effect != effect.None && !slices.Contains(e.Entry.Kinds, e.Effect.Kind()), "effect_"+e.Effect.String())
	if e.BackIn != nil && group == "bypassed" {
		remarks = append(remarks, b.releaseRemark("fixed_in", e.BackIn))
	} else if e.BackIn != nil {
		remarks = append(remarks, b.releaseRemark("back_in", e.BackIn))
	}
	say(e.PrereleaseOnly, "prerelease_only")
	say(e.Inferred && e.Commit == "", "inferred")
	if e.Commit != "" {
		remarks = append(remarks, b.ProofLink(to, e.Commit))
	}
	if e.Revert.Entry != nil {
		remarks = append(remarks, b.RevertLink(e.Revert))
		say(!e.Undone, "revert_elsewhere", "To", to.Version)
	}
	return remarks
}

func (b builder) releaseRemark(key string, r *catalog.Release) view.Link {
	return b.Link(b.Words.Text(key, "Version", r.Version), r.Path())
}

// changedSubjects lists what the gained entries name with the stage that it reached, and apart from that what is removed.
func (b builder) changedSubjects(p *plan.Plan) (lists, removed []view.SubjectList) {
	add := func(to []view.SubjectList, named plan.Named, remark string) []view.SubjectList {
		if title := b.SortTitle(named.Sort); len(to) == 0 || to[len(to)-1].Title != title {
			to = append(to, view.SubjectList{Title: title})
		}
		last := &to[len(to)-1]
		last.Subjects = append(last.Subjects, view.Tally{Text: named.Name, URL: b.Base.Link(named.Path()), Count: remark})
		return to
	}
	for _, named := range p.Subjects() {
		lists = add(lists, named, b.ScopedStage(named.Subject, named.Stage, named.Scopes))
		if named.Stage == subject.Removed {
			removed = add(removed, named, strings.Join(named.Scopes, ", "))
		}
	}
	return lists, removed
}
