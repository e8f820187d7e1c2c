//go:build slow

package site

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/afero"
)

// The targets of the performance page that do not depend on the machine.
const (
	maxFiles        = 20_000
	maxBytes        = 130_000_000
	maxChangedFiles = 400
	maxChangedBytes = 8_000_000
)

// recordBytes stands for the list of its files that a build adds to the output folder.
const recordBytes = 620_000

// measure returns the size of some files with that list, and a line for each top folder and extension.
func measure(files map[string]string) (total int, details string) {
	counts, sizes := map[string]int{}, map[string]int{}
	total = recordBytes
	for name, data := range files {
		top, _, _ := strings.Cut(name, "/")
		group := top + " " + path.Ext(name)
		counts[group]++
		sizes[group] += len(data)
		total += len(data)
	}
	for _, group := range slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return sizes[b] - sizes[a] }) {
		details += fmt.Sprintf("\n%-24s %5d files %6d KB", group, counts[group], sizes[group]/1000)
	}
	return total, details
}

func TestHistoryIsSmall(t *testing.T) {
	files := history(t, "/").files
	total, details := measure(files)
	if t.Logf("%d files, %d bytes:%s", len(files), total, details); len(files) >= maxFiles || total > maxBytes {
		t.Fail()
	}
	for name, data := range history(t, subPath).files {
		if strings.HasSuffix(name, ".html") && len(data) >= 1_000_000 {
			t.Errorf("%s has %d bytes", name, len(data))
		}
	}
}

func TestHistoryBuildsToTheSameBytes(t *testing.T) {
	first, second := history(t, "/").files, mustBuild(t, afero.NewOsFs(), historyFlags(t, "/")).files
	if len(first) != len(second) {
		t.Errorf("%d files, then %d", len(first), len(second))
	}
	for name := range first {
		if first[name] != second[name] {
			t.Fatalf("%s differs", name)
		}
	}
}

// patchRelease is 1.28.4, with ten notes of as many authors, and SIGs that have many notes.
func patchRelease() string {
	text := "\n# v1.28.4\n\n## Changelog since v1.28.3\n\n## Changes by Kind\n\n### Bug or Regression\n\n"
	for i, note := range [][3]string{
		{"Fixed a leak of watches after the API server lost its connection to etcd", "liggitt", "API Machinery"},
		{"The kubelet no longer restarts a static pod whose manifest was only touched", "smarterclayton", "Node"},
		{"kube-proxy: stale conntrack entries of UDP services are cleared sooner", "aojea", "Network"},
		{"Fixed a panic in the scheduler when a preempted pod had no owner", "sanposhiho", "Scheduling"},
		{"kubeadm: a failed upgrade restores the old certificates", "neolit123", "Cluster Lifecycle"},
		{"A volume that failed to resize can be detached again", "gnufied", "Storage"},
		{"`kubectl drain` waits for pods with a long grace period", "ardaguclu", "CLI"},
		{"A suspended Job no longer counts its deleted pods as failed", "mimowo", "Apps"},
		{"Expired service account tokens are logged once instead of on each request", "enj", "Auth"},
		{"Fixed the slow start of the controller manager in clusters with many namespaces", "wojtek-t", "API Machinery and Apps"},
	} {
		text += fmt.Sprintf("- %s ([#%d](https://github.com/kubernetes/kubernetes/pull/%[2]d), [@%s](https://github.com/%[3]s)) [SIG %s]\n",
			note[0], 121900+i, note[1], note[2])
	}
	return text
}

func TestAPatchReleaseChangesLittle(t *testing.T) {
	flags := historyFlags(t, "/")
	file := filepath.Join(flags.Sources[0], "CHANGELOG-1.28.md")
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	const newest = "\n# v1.28.3"
	edits := afero.NewMemMapFs()
	if err := afero.WriteFile(edits, file, []byte(strings.Replace(string(text), newest, patchRelease()+newest, 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	before, changed := history(t, "/").files, mustBuild(t, afero.NewCopyOnWriteFs(afero.NewOsFs(), edits), flags).files
	maps.DeleteFunc(changed, func(name, data string) bool { return before[name] == data })
	total, details := measure(changed)
	t.Logf("%d files, %d bytes:%s", len(changed), total, details)
	if changed["releases/1.28.4/index.html"] == "" || len(changed) > maxChangedFiles || total > maxChangedBytes {
		t.Fail()
	}
}
