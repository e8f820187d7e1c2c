package releases

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// stageOrder puts first what can break an upgrade, then what is ready to use.
var stageOrder = []string{subject.Removed, subject.Deprecated, subject.GA, subject.Beta, subject.Alpha}

// stageChanges sums up a large release: the gates, flags, metrics and APIs that its notes move to another stage.
func (b builder) stageChanges(r *catalog.Release) (groups []view.StageGroup) {
	if len(r.Entries) <= longestStory {
		return nil
	}
	links, seen := map[string][]view.Link{}, map[*subject.Subject]bool{}
	for _, entry := range r.Entries {
		for _, s := range b.Subjects().Of(entry) {
			if seen[s] {
				continue
			}
			seen[s] = true
			for _, m := range s.Stages {
				if link := b.stageLink(s, m); m.Release == r && m.NamedAgain == nil && !slices.Contains(links[m.Stage], link) {
					links[m.Stage] = append(links[m.Stage], link)
				}
			}
		}
	}
	for _, stage := range stageOrder {
		if len(links[stage]) > 0 {
			groups = append(groups, view.StageGroup{
				Class: stage, Title: b.Words.Text("stage_" + stage), Count: b.Words.Number(len(links[stage])), Subjects: links[stage],
			})
		}
	}
	return groups
}

// stageLink names the programs or kinds that a stage holds for, unless it holds for all.
func (b builder) stageLink(s *subject.Subject, m subject.Milestone) view.Link {
	link := b.Link(s.Name, s.Path())
	if planner.IsPartial(s, m.Scopes) {
		link.Text += " (" + strings.Join(m.Scopes, ", ") + ")"
	}
	return link
}
