package subject_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/subject"
	"github.com/annals/annals/generator/internal/testkit"
)

var kubernetes struct {
	sync.Once
	*catalog.Catalog
}

func loadKubernetes(tb testing.TB) *catalog.Catalog {
	tb.Helper()
	path := testkit.Corpus(tb, "kubernetes/changelog")
	kubernetes.Do(func() { kubernetes.Catalog = load(tb, afero.NewOsFs(), path) })
	return kubernetes.Catalog
}

func TestKubernetes(t *testing.T) {
	x := subject.Collect(loadKubernetes(t))
	find := func(sort, name string) *subject.Subject {
		t.Helper()
		s := x.Lookup(sort, name)
		if s == nil {
			t.Fatalf("there is no %s %s", sort, name)
		}
		return s
	}
	check := func(what string, got []string, want string) {
		t.Helper()
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %s", what, got, want)
		}
	}

	var stages, fixed, renamed []string
	for _, event := range find(subject.Gate, "PodSecurity").Stages {
		stages = append(stages, event.Stage+" "+event.Release.Version)
	}
	check("stages", stages, "alpha 1.22.0, beta 1.23.0, ga 1.25.0, removed 1.28.0")
	for _, release := range find(subject.CVE, "cve-2023-2728").FirstFixed {
		fixed = append(fixed, release.Version)
	}
	check("first fixed", fixed, "1.24.15, 1.25.11, 1.26.6, 1.27.3")
	for _, s := range find(subject.Metric, "rest_client_request_latency_seconds").RenamedTo {
		renamed = append(renamed, s.Name)
	}
	check("renamed", renamed, "rest_client_request_duration_seconds")

	find(subject.Flag, "--iptables-sync-period")
	if !slices.ContainsFunc(find(subject.Dependency, "github.com/opencontainers/runc").Events, func(e subject.Event) bool {
		return e.Dependency != nil && e.Dependency.To == "v1.1.6"
	}) {
		t.Error("runc is never v1.1.6")
	}
	for sort, names := range map[string][]string{
		subject.Gate:   {"ConfigMap", "StatefulSet", "KubeProxyConfiguration", "FeatureGates"},
		subject.Metric: {"pod_name", "git_commit"},
	} {
		for _, name := range names {
			if x.Lookup(sort, name) != nil {
				t.Errorf("%s is taken for a %s", name, sort)
			}
		}
	}
}

func TestProjectWithoutGatesOrMetrics(t *testing.T) {
	for _, name := range []string{"expressjs-express", "ktorio-ktor", "JetBrains-kotlin", "Tencent-vConsole"} {
		for _, sort := range subject.Collect(load(t, afero.NewOsFs(), testkit.Corpus(t, "dialects/"+name))).Sorts {
			if sort.Slug == subject.Gate || sort.Slug == subject.Metric {
				t.Errorf("%s has the %s %s", name, sort.Slug, sort.Subjects[0].Name)
			}
		}
	}
}

func BenchmarkCollect(b *testing.B) {
	c := loadKubernetes(b)
	for b.Loop() {
		subject.Collect(c)
	}
}

func BenchmarkRecollect(b *testing.B) {
	c := loadKubernetes(b)
	x := subject.Collect(c)
	for b.Loop() {
		x = subject.Recollect(c, x)
	}
}
