package subjects

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/render/picture"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

func (b builder) stages(s *subject.Subject) []view.Stage {
	var stages []view.Stage
	for _, m := range s.Stages {
		stage := view.Stage{Text: b.Words.Text("stage_" + m.Stage), Release: view.Link{Text: m.Version}, Detail: b.StageDetail(m)}
		if m.Release != nil && m.Release.Version == m.Version {
			stage.Release = b.ReleaseLink(m.Release)
		}
		if m.Record != nil {
			stage.Source.Text = b.Words.Text("stage_recorded", "File", m.Record.Source.File)
		} else {
			note := b.NoteLink(m.Entry)
			stage.Source = view.Link{Text: b.Words.Text("stage_inferred", "Version", note.Text), URL: note.URL}
			if m.Entry.Release == m.Release {
				stage.Release = note
			}
		}
		stages = append(stages, stage)
	}
	return stages
}

// stagePicture is empty unless there are several stages, each of which holds for all of the subject.
func (b builder) stagePicture(s *subject.Subject) string {
	const maxSteps = 6
	var steps []picture.Step
	for i, m := range s.Stages {
		if m.NamedAgain != nil || planner.IsPartial(s, m.Scopes) {
			return ""
		}
		if i == 0 || m.Stage != s.Stages[i-1].Stage {
			steps = append(steps, picture.Step{Class: m.Stage, Label: b.Words.Text("stage_" + m.Stage), Release: m.Version})
		}
	}
	if len(steps) < 2 || len(steps) > maxSteps {
		return ""
	}
	return picture.Stages(steps)
}

// presentStage is the last stage that a release of the history has reached, or "".
func (b builder) presentStage(s *subject.Subject) string {
	for _, m := range slices.Backward(s.Stages) {
		if m.NamedAgain != nil {
			break
		}
		if m.Release != nil {
			return b.ScopedStage(s, m.Stage, m.Scopes)
		}
	}
	return ""
}
