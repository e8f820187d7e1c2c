//go:build slow

package generator_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit"
)

type planEntry struct {
	PRs                 []int
	Text, Group, Effect string
	RevertedIn          string `json:"reverted_in"`
	Undone              bool
	PrereleaseOnly      bool `json:"prerelease_only"`
	Uses                []struct {
		Name, File string
		Line       int
		Breaks     bool
	}
}

type planAdvisory struct{ ID, Version string }

type planAnswer struct {
	Gained, Unknown, Unchecked []planEntry
	Advisories                 []planAdvisory
	Open                       []planAdvisory `json:"open_advisories"`

	failures generator.Diagnostics
}

func (a planAnswer) entryOf(pr int) planEntry {
	if i := slices.IndexFunc(a.Gained, func(e planEntry) bool { return slices.Contains(e.PRs, pr) }); i >= 0 {
		return a.Gained[i]
	}
	return planEntry{}
}

const operatorsFiles = `
-- /old/kubelet.service --
[Service]
ExecStart=/usr/bin/kubelet --config=/etc/kubelet.yaml --container-runtime=remote
-- /old/kubelet.yaml --
featureGates:
  ExpandPersistentVolumes: true
-- /old/cron.yaml --
apiVersion: batch/v1beta1
kind: CronJob
-- /new/kubelet.service --
[Service]
ExecStart=/usr/bin/kubelet --config=/etc/kubelet.yaml --container-runtime-endpoint=unix:///run/c.sock --feature-gates=SeccompDefault=true
-- /new/cron.yaml --
apiVersion: batch/v1
kind: CronJob
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
`

// planner returns the plans of some sources of the corpus, each checked for removals.
func planner(t *testing.T, sources ...string) func(from, to string, options generator.PlanOptions) planAnswer {
	t.Helper()
	for i, name := range sources {
		sources[i] = testkit.Corpus(t, name)
	}
	files := afero.NewCopyOnWriteFs(afero.NewOsFs(), testkit.Files(t, operatorsFiles))
	project, err := generator.Load(t.Context(), generator.Options{Sources: sources, Files: files})
	if err != nil {
		t.Fatal(err)
	}
	return func(from, to string, options generator.PlanOptions) (answer planAnswer) {
		t.Helper()
		plan, err := project.Plan(t.Context(), from, to, options)
		var out bytes.Buffer
		if err == nil {
			err = plan.Write(&out, "json")
		}
		if err == nil {
			answer.failures, err = plan.Check([]string{"removal"}, []string{"unchecked"})
		}
		if err != nil || json.Unmarshal(out.Bytes(), &answer) != nil {
			t.Fatal(err, out.String())
		}
		return answer
	}
}

func TestPlansOfKubernetes(t *testing.T) {
	plan := planner(t, "kubernetes/changelog", "kubernetes/records/versions.yaml")
	whole := plan("1.24.3", "1.27.4", generator.PlanOptions{})
	check := func(what string, got any, want string) {
		t.Helper()
		if fmt.Sprint(got) != want {
			t.Errorf("%s:\n got %v\nwant %s", what, got, want)
		}
	}

	check("fixed advisories", whole.Advisories,
		"[{CVE-2023-2728 1.27.3} {CVE-2022-3162 1.24.8} {CVE-2022-3294 1.24.8} {CVE-2022-3172 1.24.5} {CVE-2021-25749 1.25.0}]")
	check("open advisories", whole.Open, "[{CVE-2023-3955 1.27.5} {CVE-2023-3676 1.27.5}]")
	check("a version that is named as fixed", plan("1.20.5", "1.21.0", generator.PlanOptions{}).Advisories, "[{CVE-2021-25735 1.21.0}]")
	check("a fix on the way", slices.ContainsFunc(whole.Unknown, func(e planEntry) bool { return strings.Contains(e.Text, "CVE-2022-41717") }), "true")
	for _, pr := range []int{114017, 114540, 112133} {
		check(fmt.Sprint("#", pr), []string{whole.entryOf(pr).Group, whole.entryOf(pr).Effect}, "[removal removed]")
	}
	check("a revert", plan("1.21.0", "1.21.6", generator.PlanOptions{}).entryOf(102925).RevertedIn, "1.21.6")

	for _, component := range []string{"kubeadm", "kubelet"} {
		narrowed, naming := plan("1.24.3", "1.27.4", generator.PlanOptions{Component: component}), regexp.MustCompile(`(?i)(^|[^/#])\b`+component+`\b`)
		for _, e := range whole.Gained {
			if naming.MatchString(e.Text) && !slices.ContainsFunc(narrowed.Gained, func(other planEntry) bool { return other.Text == e.Text }) {
				t.Errorf("the component %s hides %s", component, e.Text)
			}
		}
		check("a narrower plan", len(narrowed.Gained) < len(whole.Gained)/4, "true")
	}

	old := plan("1.24.10", "1.27.3", generator.PlanOptions{Uses: []string{"/old"}})
	var first []string
	for _, e := range old.Gained[:3] {
		first = append(first, fmt.Sprint(e.Effect, e.Uses))
	}
	check("what is used", first, "[removed[{ExpandPersistentVolumes /old/kubelet.yaml 2 true}] "+
		"removed[{--container-runtime /old/kubelet.service 2 true}] removed[{batch/v1beta1 /old/cron.yaml 1 true}]]")
	check("failures", len(old.failures), "3")
	check("failures without them", plan("1.24.10", "1.27.3", generator.PlanOptions{Uses: []string{"/new"}}).failures, "")
}

func TestTheGateOnKubernetes(t *testing.T) {
	plan := planner(t, "kubernetes/changelog")
	var broken []string
	cluster := plan("1.21.14", "1.26.5", generator.PlanOptions{Uses: []string{testkit.Corpus(t, "kubernetes/cluster")}})
	for _, e := range cluster.Gained {
		for _, use := range e.Uses {
			if use.Breaks {
				broken = append(broken, fmt.Sprintf("%s:%d %s", filepath.Base(use.File), use.Line, use.Name))
			}
		}
	}
	slices.Sort(broken)
	if diff := cmp.Diff(strings.Split(strings.TrimSpace(brokenInCluster), "\n"), slices.Compact(broken)); diff != "" {
		t.Error(diff)
	}
	for _, words := range []string{"Legacy klog flags", "Docker runtime support"} {
		if !slices.ContainsFunc(cluster.Unchecked, func(e planEntry) bool { return strings.HasPrefix(e.Text, words) }) {
			t.Errorf("%s is not unchecked", words)
		}
	}
	if !plan("1.24.3", "1.25.12", generator.PlanOptions{}).entryOf(110013).Undone {
		t.Error("#111918 does not restore what #110013 removes")
	}

	whole := plan("1.24.3", "1.27.4", generator.PlanOptions{})
	if group := whole.entryOf(116299).Group; group != "action" {
		t.Errorf("#116299 is in the group %s", group)
	}
	removals := slices.DeleteFunc(whole.Gained, func(e planEntry) bool { return e.Effect != "removed" || e.Undone })
	unchecked := plan("1.24.3", "1.27.4", generator.PlanOptions{Uses: []string{"/new/cron.yaml"}}).Unchecked
	if t.Logf("%d of %d removals are unchecked", len(unchecked), len(removals)); 4*len(unchecked) > len(removals) {
		t.Error("that is more than a quarter")
	}
}

const brokenInCluster = `
alerts.yaml:11 apiserver_registered_watchers
alerts.yaml:5 etcd_object_counts
alerts.yaml:7 apiserver_dropped_requests_total
alerts.yaml:9 apiserver_longrunning_gauge
kubeadm.yaml:10 --service-account-api-audiences
kubeadm.yaml:11 --insecure-port
kubeadm.yaml:15 --experimental-cluster-signing-duration
kubeadm.yaml:17 --port
kubeadm.yaml:20 policy-config-file
kubeadm.yaml:25 DynamicKubeletConfig
kubeadm.yaml:28 SuspendJob
kubeadm.yaml:32 mode=userspace
kubeadm.yaml:5 IPv6DualStack
kubeadm.yaml:8 PodSecurityPolicy
kubeadm.yaml:9 IndexedJob
kubeadm.yaml:9 TTLAfterFinished
kubelet.service:10 --cni-conf-dir
kubelet.service:11 --cni-bin-dir
kubelet.service:13 --docker-endpoint
kubelet.service:14 --image-pull-progress-deadline
kubelet.service:18 --experimental-kernel-memcg-notification
kubelet.service:9 --network-plugin
manifests.yaml:1 policy/v1beta1
manifests.yaml:12 batch/v1beta1
manifests.yaml:2 PodSecurityPolicy
manifests.yaml:27 policy/v1beta1
manifests.yaml:34 autoscaling/v2beta2
manifests.yaml:45 networking.k8s.io/v1beta1
manifests.yaml:50 apiextensions.k8s.io/v1beta1
manifests.yaml:55 rbac.authorization.k8s.io/v1beta1
`

func TestFinalReleasesThatDoNotRepeatTheirCandidates(t *testing.T) {
	gained := planner(t, "dialects/etcd-io-etcd")("3.5.9", "3.6.4", generator.PlanOptions{}).Gained
	if len(gained) < 70 || slices.ContainsFunc(gained, func(e planEntry) bool { return e.PrereleaseOnly }) {
		t.Errorf("of %d changes, some are marked as only in a pre-release", len(gained))
	}
}
