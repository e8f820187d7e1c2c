package convention

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/kubernetes"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// kubernetesSections are those of Kubernetes' older releases, which a SIG's bare name heads: "Storage".
// The release's own words tell that it is Kubernetes, so that a fork reads the same.
var kubernetesSections = Convention{Finish: nameSIGs, FinishesExports: true}

// minComponents is how many of Kubernetes' programs a release must name. Projects built on it name one or two.
const minComponents = 4

func nameSIGs(release *notes.Release) {
	sigs := map[*notes.Note]string{}
	for _, note := range release.Notes {
		if len(note.SIGs) > 0 {
			continue
		}
		if sig := innermostSIG(note.Section); sig != "" {
			sigs[note] = sig
		}
	}
	if len(sigs) == 0 || countComponents(release) < minComponents {
		return
	}
	for note, sig := range sigs {
		note.SIGs = []string{sig}
	}
}

func innermostSIG(path []string) string {
	for _, title := range slices.Backward(path) {
		if name := strings.ReplaceAll(strings.ToLower(syntax.Plain(title)), " ", "-"); kubernetes.HeadsSections(name) {
			return name
		}
	}
	return ""
}

func countComponents(release *notes.Release) (count int) {
	for _, component := range kubernetes.Components {
		if slices.ContainsFunc(release.Notes, func(note *notes.Note) bool { return scan.ContainsFold(note.Text, component) }) {
			count++
		}
	}
	return count
}
