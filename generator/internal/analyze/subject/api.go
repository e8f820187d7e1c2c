package subject

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/token"
)

var (
	// apiName matches batch/v1beta1, with a kind or a path around it: batch/v1beta1.CronJob, /apis/batch/v1/jobs.
	apiName = regexp.MustCompile(`^(?:/?apis/)?([A-Za-z][a-z0-9.-]*/v\d+((?:alpha|beta)\d+)?)(?:[./]([A-Z]\w+)|/[a-z/]+)?$`)
	// bareVersion is an API version without its group.
	bareVersion = regexp.MustCompile(`^v\d+(?:alpha|beta)\d+$`)
	apiWords    = token.SetOf("api apis apiversion apiversions")
	beforeKinds = token.SetOf("api apis version versions group of for")
	// notGroups are parts of URLs and of import paths that look like an API group.
	notGroups = token.SetOf("api apis pkg metrics")
)

// findAPIs finds names of the form group/version. An alpha or beta version is surely an API, while batch/v1 could be a
// folder.
func (r *reader) findAPIs() {
	t := r.tokens
	eachList(t, looksLikeAPI, func(start, end int) {
		kinds := kindsAfter(t, end)
		if start > 0 && kinds == nil && isCamelCase(t[start-1].Text) {
			kinds = []string{strings.Clone(t[start-1].Text)} // "the NetworkPolicy extensions/v1beta1 API"
		}
		said := r.said(start)
		if owned, first := kindsBefore(t, start); len(said) == 0 && kinds == nil && owned != nil {
			if said = r.said(first); len(said) > 0 {
				kinds = owned
			}
		}
		for i := start; i < end; i++ {
			if !looksLikeAPI(t[i]) {
				continue
			}
			name, e, own := t[i].Lower, bare, kinds
			if match := apiName.FindStringSubmatch(t[i].Text); match != nil {
				name, e = strings.ToLower(match[1]), likely
				if match[2] != "" || apiWords[t.Word(end)] && strings.Contains(match[1], ".") {
					e = sure
				}
				if match[3] != "" {
					own = []string{strings.Clone(match[3])}
				}
			}
			found := r.add(API, name, i, e)
			found.said, found.kinds = said, own
		}
	})
}

func looksLikeAPI(t token.Token) bool {
	if !strings.Contains(t.Lower, "/v") {
		return strings.HasPrefix(t.Lower, "v") && bareVersion.MatchString(t.Lower)
	}
	match := apiName.FindStringSubmatch(t.Text)
	if match == nil {
		return false
	}
	group, _, _ := strings.Cut(strings.ToLower(match[1]), "/")
	return !notGroups[group] && !bareVersion.MatchString(group) && !token.IsVersion(group) && group != "v1"
}

// kindsAfter reads the kinds in "batch/v1beta1 CronJob" and "the batch/v1beta1 API version of CronJob and Job".
func kindsAfter(t token.List, end int) []string {
	start := t.Skip(end, 1, beforeKinds)
	if start >= len(t) || !isKind(t[start]) {
		return nil
	}
	return kindNames(t[start:listEnd(t, start, isKind)])
}

var (
	articles      = token.SetOf("the")
	beforeVersion = token.SetOf("in from under")
	// afterKind may stand between a kind and its API version: "the Ingress API in".
	afterKind = token.SetOf("api apis kind kinds resource resources type types")
)

// kindsBefore reads the kinds in "Timer and Job in batch/v1beta1" and "Job from the batch/v1beta1 API", and where they begin.
func kindsBefore(t token.List, start int) (kinds []string, first int) {
	preposition := t.Skip(start-1, -1, articles)
	if !beforeVersion[t.Word(preposition)] {
		return nil, start
	}
	end := t.Skip(preposition-1, -1, afterKind) + 1
	first = end
	for i := end - 1; i >= 0 && isKind(t[i]) && !openingWords[t[i].Lower] && !typeWords[t[i].Lower]; i = t.Skip(i-1, -1, joiners) {
		first = i
	}
	return kindNames(t[first:end]), first
}

func isKind(word token.Token) bool {
	return scan.IsUpper(word.Text[0]) && !apiWords[word.Lower] && len(word.Text) > 2 && !strings.Contains(word.Text, ".")
}

// openingWords have a capital only because they open a sentence.
var openingWords = token.SetOf("the all both remove removes removed removing drop drops dropped delete deleted deprecate deprecates deprecated")

func kindNames(t token.List) []string {
	var kinds []string
	for _, word := range t {
		if isKind(word) {
			kinds = append(kinds, strings.Clone(word.Text))
		}
	}
	return kinds
}

// shortAPIName is how a program's own notes name its API: "kubeadm v1beta2" for kubeadm.k8s.io/v1beta2.
func shortAPIName(owner, version string) string {
	label, _, _ := strings.Cut(owner, ".")
	return strings.ReplaceAll(label, "-", "") + " " + version
}
