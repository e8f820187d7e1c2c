//go:build slow

package upgradedata_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/cdproto/network"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

// drop lets the files of a folder fall on the page, and waits for the plan to be narrowed.
func (s *site) drop(t *testing.T, folder string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(folder, "*"))
	var files [][2]string
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, [2]string{filepath.Base(path), base64.StdEncoding.EncodeToString(data)})
	}
	list, _ := json.Marshal(files)
	browsertest.Eval[bool](s.Tab, fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		for (const [name, text] of %s) dataTransfer.items.add(new File([Uint8Array.fromBase64(text)], name));
		document.getElementById("upgrade").dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true}));
	}`, list))
	s.Wait(`document.querySelector(".upgrade-places")?.textContent`)
}

func (s *site) wantSameNarrowing(t *testing.T, from, to string, options generator.PlanOptions) {
	t.Helper()
	if diff := cmp.Diff(s.commandAnswer(t, from, to, options), s.pageAnswer()); diff != "" {
		t.Errorf("from %s to %s with %v, -command +page:\n%s", from, to, options, diff)
	}
}

func (s *site) query(t *testing.T) url.Values {
	t.Helper()
	query, err := url.ParseQuery(browsertest.Eval[string](s.Tab, "location.search.slice(1)"))
	if err != nil {
		t.Fatal(err)
	}
	return query
}

// testKubernetesPlan is a part of the test on that history, since loading it is most of the cost.
func testKubernetesPlan(t *testing.T, s *site) {
	mine := t.TempDir()
	for name, text := range map[string]string{
		"kubelet.service": "[Service]\nExecStart=/usr/bin/kubelet --config=/etc/k.yaml \\\n  --container-runtime=remote\n",
		"config.yaml":     "featureGates:\n  ExpandPersistentVolumes: true\n",
		"cron.yaml":       "apiVersion: batch/v1beta1\nkind: CronJob\n",
	} {
		if err := os.WriteFile(filepath.Join(mine, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s.visit("?from=1.24.10-eks-48e63af&to=v1.27.3+k3s1")
	s.want(t, "#upgrade-result h2", "Upgrade from 1.24.10 to 1.27.3")
	s.drop(t, mine)
	const three = "You use ExpandPersistentVolumes Removed config.yaml:2 | You use --container-runtime Removed kubelet.service:3 | " +
		"You use batch/v1beta1 Removed cron.yaml:1"
	s.want(t, ".upgrade-touch[data-stage=removed]", three)
	if first := s.texts(".upgrade-sections > section:first-of-type .upgrade-touch"); !strings.HasPrefix(first, three) {
		t.Errorf("the plan begins with %s", first)
	}
	s.wantSameNarrowing(t, "1.24.10", "1.27.3", generator.PlanOptions{Uses: []string{mine}})

	s.visit("?from=1.21.14&to=1.26.5")
	cluster := testkit.Corpus(t, "kubernetes/cluster")
	s.drop(t, cluster)
	s.wantSameNarrowing(t, "1.21.14", "1.26.5", generator.PlanOptions{Uses: []string{cluster}})

	s.visit("?from=1.24.3&to=1.27.4&component=kubelet")
	s.wantSameNarrowing(t, "1.24.3", "1.27.4", generator.PlanOptions{Component: "kubelet"})
	s.visit("?from=1.24.3&to=1.27.4&sig=node&kind=removal")
	s.wantSameNarrowing(t, "1.24.3", "1.27.4", generator.PlanOptions{SIG: "node", Kind: "removal"})
}

func TestPlan(t *testing.T) {
	s := open(t, generator.Options{Sources: []string{"testdata/plan/notes"}})
	s.visit("")
	for _, from := range s.project.History().Releases {
		for _, to := range s.project.History().Releases {
			s.wantSameAnswers(t, from.Version, to.Version)
		}
	}

	s.visit("?from=1.1.0&to=1.2.0")
	s.want(t, ".upgrade-sections > :first-child :is(h3, li)",
		"What will break | 1 change needs action | 3 removals | 1 advisory affects the target | WarmCache | --config agent | jobs/v1beta1 Timer")
	s.want(t, "#open .advisory-name", "CVE-2031-2000 Fixed in 1.2.1")
	s.want(t, "#security .advisory-name", "CVE-2031-1000 Fixed in 1.1.1, 1.2.0 is not among the affected versions")
	s.want(t, "#bypassed .note-text", "Update the resolver to fix CVE-2031-3000")
	s.want(t, "#other .remarks", "Reverted in 1.2.1, which 1.2.0 does not contain")

	// A chip opens its folded section.
	s.Click(`nav a[href="#dependencies"]`)
	s.Wait(`document.querySelector("#dependencies details").open`)

	// Only names go into the URL, and they narrow the plan for whoever gets the link.
	s.drop(t, "testdata/plan/mine")
	s.wantSameNarrowing(t, "1.1.0", "1.2.0", generator.PlanOptions{Uses: []string{"testdata/plan/mine"}})
	query := s.query(t)
	const names = "--config@agent,--config@setup,--manifests,QuietBoot,WarmCache,jobs/v1beta1@Timer,queue_wait_seconds"
	if diff := cmp.Diff(url.Values{"from": {"1.1.0"}, "to": {"1.2.0"}, "uses": {names}}, query); diff != "" {
		t.Error(diff)
	}
	touching := s.texts("#touching .note-text")
	s.visit("?" + query.Encode())
	s.want(t, "#touching .note-text", touching)
	s.Click(".upgrade-uses-controls button:last-of-type")
	s.Wait(`!location.search.includes("uses") && document.getElementById("breaking")`)
	s.Press("kind: Timer WarmCache=true")
	s.Wait(`document.getElementById("touching")`)
	s.want(t, ".upgrade-touch", "You use WarmCache Removed pasted text:1")

	// Filters are named in words, narrow the dependencies too, and outlast turning the plan round.
	s.visit("?from=1.2.0&to=1.1.0&component=agent")
	s.Click(".upgrade-downgrade a")
	s.Wait(`location.search === "?from=1.1.0&to=1.2.0&component=agent" && ` + settled)
	s.want(t, ".upgrade-filtered", "Filtered by Component agent.")
	s.want(t, "#dependencies", "")
	s.wantSameNarrowing(t, "1.1.0", "1.2.0", generator.PlanOptions{Component: "agent"})
}

func TestANarrowedPlanIsAccessibleAndPrintsItsFilters(t *testing.T) {
	s := open(t, generator.Options{Sources: []string{"testdata/plan/notes"}})
	s.visit("?from=1.1.0&to=1.2.0")
	browsertest.Audit(t, s.Tab, browsertest.Screens[:2])
	s.visit("?from=1.1.0&to=1.2.0&component=agent")
	s.drop(t, "testdata/plan/mine")
	browsertest.Audit(t, s.Tab, browsertest.Screens[:2])

	s.EmulatePrint()
	printed := browsertest.Eval[string](s.Tab, `document.getElementById("upgrade").innerText`)
	if !strings.Contains(printed, "Filtered by Component agent.") || strings.Contains(printed, "Paste or drop") {
		t.Errorf("the page prints as\n%s", printed)
	}
}

func TestCompareAfterAFailedLoadKeepsTheLinksVersions(t *testing.T) {
	s := open(t, generator.Options{Sources: []string{"testdata/plan/notes"}})
	browsertest.Call(s.Tab, network.Enable, network.EnableParams{})
	data := []*network.BlockPattern{{URLPattern: "*://*:*/*/data/*", Block: true}}
	browsertest.Call(s.Tab, network.SetBlockedURLs, network.SetBlockedURLsParams{URLPatterns: data})
	s.visit("?from=1.0.0&to=v1.1")
	s.want(t, ".upgrade-status", "The notes could not be loaded. Check your connection and try again.")
	s.Errors()
	browsertest.Call(s.Tab, network.SetBlockedURLs, network.SetBlockedURLsParams{URLPatterns: []*network.BlockPattern{}})
	s.Click(".picker button")
	s.Wait(`document.querySelector("#upgrade-result h2")`)
	s.want(t, "#upgrade-result h2", "Upgrade from 1.0.0 to 1.1.0")
}

func TestOwnNoteTemplateReachesThePage(t *testing.T) {
	s := open(t, generator.Options{Config: "testdata/plan/annals.toml"})
	s.visit("?from=1.2.0&to=1.2.1")
	s.want(t, "#other .notes > li.mine", "Mine Revert #31, which made scheduling uneven")
	if link := browsertest.Eval[string](s.Tab, `document.querySelector("li.mine a").href`); link != s.home+"releases/1.2.1/#v1.2.1-pr40" {
		t.Errorf("the note leads to %s", link)
	}
}

func TestPageAndCommandAgreeOnTheCasesOfPlans(t *testing.T) {
	cases, _ := filepath.Glob("../../analyze/plan/testdata/*.txtar")
	if len(cases) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range cases {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files, err := txtar.FS(archive)
			if t.Chdir(t.TempDir()); err != nil || os.CopyFS(".", files) != nil {
				t.Fatal("cannot write the case", err)
			}
			s := openHere(t, generator.Options{Sources: []string{"CHANGELOG.md"}})
			to := s.project.History().Releases[0].Version
			s.visit("?from=1.0.0&to=" + to)
			s.drop(t, "mine")
			s.wantSameNarrowing(t, "1.0.0", to, generator.PlanOptions{Uses: []string{"mine"}})
		})
	}
}

func TestPackedChartsAndFilesOfOneName(t *testing.T) {
	s := open(t, generator.Options{Sources: []string{"testdata/plan/notes"}})
	s.visit("?from=1.1.0&to=1.2.0")
	for _, folder := range []string{"first", "second"} {
		if err := os.CopyFS(folder, fstest.MapFS{"values.yaml": {Data: []byte("WarmCache: true\n")}}); err != nil {
			t.Fatal(err)
		}
		s.drop(t, folder)
	}
	if err := os.Mkdir("packed", 0o700); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "tar", "czf", "packed/chart.tgz", "first").CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	s.drop(t, "packed")
	s.Wait(`document.querySelector(".upgrade-uses output").textContent === "3 files are read."`)
	s.want(t, ".upgrade-places", "values.yaml:1, (2) values.yaml:1, chart.tgz/first/values.yaml:1")
}
