//go:build slow

package kubernetes_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/annals/annals/generator/internal/base/kubernetes"
	"github.com/annals/annals/generator/internal/testkit"
)

func TestRemovalsAgreeWithPluto(t *testing.T) {
	data, err := os.ReadFile(testkit.Corpus(t, "kubernetes/records/versions.yaml"))
	var pluto struct {
		Versions []map[string]string `yaml:"deprecated-versions"`
	}
	if err != nil || yaml.Unmarshal(data, &pluto) != nil {
		t.Fatal("cannot read Pluto's list", err)
	}
	theirs := map[string]string{}
	for _, v := range pluto.Versions {
		// The guide leaves out alpha versions, the lists of each kind, and what is planned beyond 1.32.
		isInGuide := strings.Contains(v["version"], "beta") && !strings.HasSuffix(v["kind"], "List") && v["removed-in"] <= "v1.32.0"
		if v["component"] == "k8s" && v["removed-in"] != "" && isInGuide {
			theirs[v["version"]+" "+v["kind"]] = v["removed-in"]
		}
	}
	var differences []string
	for _, r := range kubernetes.Removals("") {
		name := r.Name + " " + r.Kind
		if theirs[name] != "v"+r.Version {
			differences = append(differences, "the guide: "+name+" "+r.Version+", Pluto: "+theirs[name])
		}
		delete(theirs, name)
	}
	for name, removedIn := range theirs {
		differences = append(differences, "only Pluto: "+name+" "+removedIn)
	}
	slices.Sort(differences)
	// Audit files are not served by the API, FlowControl is no kind, and where the dates differ the guide is the authority.
	known := []string{
		"only Pluto: audit.k8s.io/v1beta1 Event v1.24.0",
		"only Pluto: audit.k8s.io/v1beta1 Policy v1.24.0",
		"only Pluto: flowcontrol.apiserver.k8s.io/v1beta1 FlowControl v1.26.0",
		"the guide: authorization.k8s.io/v1beta1 LocalSubjectAccessReview 1.22.0, Pluto: ",
		"the guide: authorization.k8s.io/v1beta1 SelfSubjectAccessReview 1.22.0, Pluto: ",
		"the guide: authorization.k8s.io/v1beta1 SelfSubjectRulesReview 1.22.0, Pluto: ",
		"the guide: authorization.k8s.io/v1beta1 SubjectAccessReview 1.22.0, Pluto: ",
		"the guide: flowcontrol.apiserver.k8s.io/v1beta1 FlowSchema 1.26.0, Pluto: v1.29.0",
		"the guide: flowcontrol.apiserver.k8s.io/v1beta1 PriorityLevelConfiguration 1.26.0, Pluto: v1.29.0",
	}
	if diff := cmp.Diff(known, differences); diff != "" {
		t.Error(diff)
	}
}
