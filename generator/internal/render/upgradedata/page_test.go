//go:build slow

package upgradedata_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

func (s *site) wantSameAnswers(t *testing.T, from, to string) {
	t.Helper()
	s.pick(from, to)
	if diff := cmp.Diff(s.commandAnswer(t, from, to, generator.PlanOptions{}), s.pageAnswer()); diff != "" {
		t.Fatalf("from %s to %s, -command +page:\n%s", from, to, diff)
	}
}

func TestPageAndCommandAgreeOnKubernetes(t *testing.T) {
	s := open(t, generator.Options{Sources: []string{testkit.Corpus(t, "kubernetes/changelog"), testkit.Corpus(t, "kubernetes/records/versions.yaml")}})
	s.visit("?from=1.20.14&to=1.21.0")
	loaded := browsertest.Eval[string](s.Tab,
		`performance.getEntriesByType("resource").flatMap(({name}) => /data\/(.*?)(?:\.[\da-f]{12})?\.js/.exec(name)?.[1] ?? []).sort().join(" ")`)
	if loaded != "1.20 1.21 index" {
		t.Errorf("the page loaded %s", loaded)
	}
	s.wantSameAnswers(t, "1.20.14", "1.21.0")
	s.wantSameAnswers(t, "1.25.11", "1.26.0")
	s.wantSameAnswers(t, "1.24.3", "1.28.1")

	releases := s.project.History().Releases
	random := rand.New(rand.NewPCG(20, 24))
	for range 40 {
		from := random.IntN(len(releases))
		to := min(max(from+12-random.IntN(50), 0), len(releases)-1)
		s.wantSameAnswers(t, releases[from].Version, releases[to].Version)
	}
	testKubernetesPlan(t, s)
}

func TestPage(t *testing.T) {
	s := open(t, generator.Options{Sources: []string{"testdata/CHANGELOG.md"}})
	const status, shownNotes = "[role=status].upgrade-status", "#upgrade-result .note-text"

	s.visit("")
	s.want(t, "#upgrade-result h2", "Upgrade from 1.2.1 to 2.0.0")
	for _, from := range s.project.History().Releases {
		for _, to := range s.project.History().Releases {
			s.wantSameAnswers(t, from.Version, to.Version)
		}
	}

	// Filters combine, live in the URL, and outlast a reload.
	s.visit("?from=v1.0.1&to=1.1")
	s.want(t, status, "7 gained, 0 lost.")
	s.choose("sig", "storage")
	s.choose("kind", "feature")
	s.visit(browsertest.Eval[string](s.Tab, "location.search"))
	s.want(t, shownNotes, "The LazyLoading feature gate graduates to beta")
	s.want(t, status, "The filters show 1 of 7.")
	gate := browsertest.Eval[string](s.Tab, `document.querySelector(".note-text a").href`)
	if gate != s.home+"gate/lazyloading/" {
		t.Errorf("the gate leads to %s", gate)
	}
	s.Click("#upgrade-result .filters button")
	s.Press("<MODE> flag")
	if shown := s.texts(shownNotes); !strings.Contains(shown, "shown as <mode> and") || !strings.HasSuffix(shown, " | Remove the grey theme") {
		t.Errorf("the words leave %q", shown)
	}
	s.want(t, "#upgrade-result script", "")

	// The lowest target that loses nothing is a click away, and Back leads back.
	s.visit("?from=1.0.2&to=1.1.0")
	s.Click(".upgrade-safe a")
	s.Wait(`location.search.endsWith("to=1.1.2") && ` + settled)
	s.want(t, "#lost", "")
	s.choose("to", "1.0.0")
	s.want(t, "#upgrade-result h2", "Downgrade from 1.0.2 to 1.0.0")
	browsertest.Eval[bool](s.Tab, "history.back(), true")
	s.Wait(`document.querySelector("#upgrade-result h2").textContent === "Upgrade from 1.0.2 to 1.1.2"`)

	s.visit("?from=1.0.7&to=latest")
	s.want(t, ".upgrade-assumed", "There is no release 1.0.7, so it counts as 1.0.2, the one below it.")
	s.want(t, "#upgrade-result h2", "Upgrade from 1.0.2 to 2.0.0")
	s.visit("?from=1.0.2&to=3.1")
	s.want(t, status, "There is no release “3.1”.")
	s.want(t, ".upgrade-nearest a", "2.0.0")
}
