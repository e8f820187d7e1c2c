package tree

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/render/picture"
	"github.com/annals/annals/generator/internal/render/view"
)

func (t *Tree) stages(s *subject.Subject) []view.Stage {
	var stages []view.Stage
	for _, m := range s.Stages {
		stage := view.Stage{Text: t.words.Text("stage_" + m.Stage), Release: view.Link{Text: m.Version}, Detail: t.stageDetail(m)}
		if m.Release != nil && m.Release.Version == m.Version {
			stage.Release = t.releaseLink(m.Release)
		}
		if m.Record != nil {
			stage.Source.Text = t.words.Text("stage_recorded", "File", m.Record.Source.File)
		} else {
			note := t.noteLink(m.Entry)
			stage.Source = view.Link{Text: t.words.Text("stage_inferred", "Version", note.Text), URL: note.URL}
			if m.Entry.Release == m.Release {
				stage.Release = note
			}
		}
		stages = append(stages, stage)
	}
	return stages
}

// stageDetail is as in "for CronJob; use batch/v1" and "on by default".
func (t *Tree) stageDetail(m subject.Milestone) string {
	var parts []string
	if len(m.Scopes) > 0 {
		parts = append(parts, t.words.Text("stage_for", "Scopes", strings.Join(m.Scopes, ", ")))
	}
	switch record := m.Record; {
	case m.NamedAgain != nil:
		parts = append(parts, t.words.Text("stage_named_again", "Version", m.NamedAgain.Version))
	case record == nil:
	case record.Locked:
		parts = append(parts, t.words.Text("stage_locked_"+record.Default))
	case record.Default != "":
		parts = append(parts, t.words.Text("stage_default_"+record.Default))
	case record.Replacement != "":
		parts = append(parts, t.words.Text("stage_use", "Name", record.Replacement))
	}
	return strings.Join(parts, "; ")
}

// stagePicture is empty unless there are several stages, each of which holds for all of the subject.
func (t *Tree) stagePicture(s *subject.Subject) string {
	const mostSteps = 6
	var steps []picture.Step
	for i, m := range s.Stages {
		if m.NamedAgain != nil || len(m.Scopes) > 0 && len(m.Scopes) < len(s.Scopes) {
			return ""
		}
		if i == 0 || m.Stage != s.Stages[i-1].Stage {
			steps = append(steps, picture.Step{Class: m.Stage, Label: t.words.Text("stage_" + m.Stage), Release: m.Version})
		}
	}
	if len(steps) < 2 || len(steps) > mostSteps {
		return ""
	}
	return picture.Stages(t.words.Text("picture_stages"), steps)
}

// presentStage is the last stage that a release of the history has reached, or "".
func (t *Tree) presentStage(s *subject.Subject) string {
	for _, m := range slices.Backward(s.Stages) {
		if m.NamedAgain != nil {
			break
		}
		if m.Release != nil {
			return t.scopedStage(s, m.Stage, m.Scopes)
		}
	}
	return ""
}

// scopedStage names the programs or kinds where the subject has others, for which the stage does not hold.
func (t *Tree) scopedStage(s *subject.Subject, stage string, scopes []string) string {
	text := t.words.Text("stage_" + stage)
	if text == "" || len(scopes) == 0 || len(scopes) >= len(s.Scopes) {
		return text
	}
	return text + " " + t.words.Text("stage_for", "Scopes", strings.Join(scopes, ", "))
}
