//go:build slow

package subject_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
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

	for _, c := range []struct{ sort, name, want string }{
		{subject.Gate, "PodSecurity", "alpha 1.22.0, beta 1.23.0, ga 1.25.0, removed 1.28.0"},
		{subject.Gate, "DynamicAuditing", "removed 1.19.0"},
		{subject.Gate, "ScheduleDaemonSetPods", "beta 1.12.0-rc.1, ga 1.17.0, removed 1.18.0"},
		{subject.Gate, "EphemeralContainers", "alpha 1.16.0, beta 1.23.0, ga 1.25.0, deprecated 1.25.0, removed 1.27.0"},
		{subject.Gate, "SeccompDefault", "alpha 1.22.0, beta 1.25.0"},
		{subject.Gate, "CSIMigration", "beta 1.17.0, ga 1.25.0, removed 1.27.0"},
		{subject.Gate, "IPv6DualStack", "beta 1.21.0, ga 1.23.0, removed 1.25.0"},
		{subject.Metric, "storage_operation_errors_total", "deprecated 1.21.0"},
		{subject.Metric, "apiserver_request_count", "deprecated 1.14.0-alpha.2, removed 1.18.0"},
		{subject.Flag, "--container-runtime", "deprecated 1.24.0 for kubelet, removed 1.27.0 for kubelet"},
		{subject.Flag, "--config", "deprecated 1.4.0 for kubelet, removed 1.6.0 for kubelet"},
		{subject.Flag, "--node-ip", ""},
		{subject.Flag, "--cni-bin-dir", "removed 1.24.0 for kubelet"},
		{subject.Flag, "--feature-gates", "removed 1.13.0-beta.1 for kubeadm"},
		{subject.Metric, "etcd_object_counts", "deprecated 1.21.0, removed 1.25.0"},
		{subject.API, "kubeadm.k8s.io/v1beta2", "deprecated 1.24.0, removed 1.27.0"},
	} {
		var stages []string
		for _, stage := range find(c.sort, c.name).Stages {
			stages = append(stages, stage.Stage+" "+stage.Version+scopes(stage.Scopes))
		}
		check(c.name, stages, c.want)
	}
	for id, want := range map[string]string{
		"cve-2023-2728":  "1.24.15, 1.25.11, 1.26.6, 1.27.3",
		"CVE-2021-25735": "1.18.18, 1.19.10, 1.20.6, 1.21.0",
	} {
		var fixed []string
		for _, release := range find(subject.CVE, id).FirstFixed {
			fixed = append(fixed, release.Version)
		}
		check(id, fixed, want)
	}
	if find(subject.Dependency, "golang") != find(subject.Dependency, "Go") || !slices.ContainsFunc(find(subject.Dependency, "Go").Events,
		func(e subject.Event) bool { return e.Release.Version == "1.27.4" && e.Version == "1.20.6" }) {
		t.Error("Go is not one dependency, at 1.20.6 in 1.27.4")
	}
	if again := find(subject.Flag, "--config").Stages[1].NamedAgain; again == nil {
		t.Error("the kubelet's --config has not come back")
	}
	var renamed []string
	for _, s := range find(subject.Flag, "--config").RenamedTo {
		if !slices.Equal(s.Scopes, []string{"kubelet"}) {
			t.Errorf("--config is replaced by %s for %q", s.Name, s.Scopes)
		}
	}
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

// The table was made from Kubernetes' source. A stage that it lacks cannot be judged: it has no row for most deprecations.
func TestStagesAgreeWithTheSource(t *testing.T) {
	table, err := os.ReadFile(testkit.Corpus(t, "kubernetes/records/gate-stages.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	x := subject.Collect(loadKubernetes(t))
	right, wrong := 0, 0
	for row := range strings.Lines(string(table)) {
		fields := strings.Fields(row)
		gate := x.Lookup(subject.Gate, fields[0])
		if gate == nil {
			continue
		}
		for _, stage := range gate.Stages {
			if stage.Stage == fields[1] && stage.Release.Series.Name == fields[2] {
				right++
			} else if stage.Stage == fields[1] {
				wrong++
			}
		}
	}
	t.Logf("%d stages are right, and %d in another series", right, wrong)
	if right < 350 || 100*wrong > 3*(right+wrong) {
		t.Error("want at least 350 right, and at most 3% wrong")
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

func TestVersionsBelongToTheirDependency(t *testing.T) {
	x := subject.Collect(loadKubernetes(t))
	for _, event := range x.Lookup(subject.Dependency, "Go").Events {
		if event.Version != "" && !regexp.MustCompile(`^1\.([6-9]|1\d|20)`).MatchString(event.Version) {
			t.Errorf("Go is at %s, by %q", event.Version, event.Entry.Text)
		}
	}
	if !slices.ContainsFunc(x.Lookup(subject.Dependency, "etcd").Events, func(e subject.Event) bool {
		return e.Entry != nil && strings.Contains(e.Entry.Text, "Update to v3.5.3")
	}) {
		t.Error("etcd is never updated to v3.5.3")
	}
}
