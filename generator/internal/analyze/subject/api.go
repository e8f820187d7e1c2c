package subject

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

var (
	// apiName fits batch/v1beta1, with a kind or a path around it: batch/v1beta1.CronJob, /apis/batch/v1/jobs.
	apiName = regexp.MustCompile(`^(?:/?apis/)?([A-Za-z][a-z0-9.-]*/v\d+((?:alpha|beta)\d+)?)(?:[./]([A-Z]\w+)|/[a-z/]+)?$`)
	// bareVersion is an API version without its group.
	bareVersion = regexp.MustCompile(`^v\d+(?:alpha|beta)\d+$`)
	apiWords    = setOf("api apis apiversion apiversions")
	beforeKinds = setOf("api apis version versions group of for")
	// notGroups are the folders of addresses and of code.
	notGroups = setOf("api apis pkg metrics")
)

// findAPIs takes a group and a version. One that is alpha or beta is surely an API; batch/v1 could be a folder.
func (r *reader) findAPIs() {
	t := r.tokens
	t.lists(looksLikeAPI, func(start, end int) {
		kinds, afterKinds := t.kindsAfter(end)
		if start > 0 && kinds == nil && isCamelCase(t[start-1].text) {
			kinds = []string{strings.Clone(t[start-1].text)} // "the NetworkPolicy extensions/v1beta1 API"
		}
		said := t.retirements(start, afterKinds)
		if owned, first := t.kindsBefore(start); len(said) == 0 && kinds == nil && owned != nil {
			if said = t.retirements(first, end); len(said) > 0 {
				kinds = owned
			}
		}
		for i := start; i < end; i++ {
			if !looksLikeAPI(t[i]) {
				continue
			}
			name, e, own := t[i].lower, bare, kinds
			if match := apiName.FindStringSubmatch(t[i].text); match != nil {
				name, e = strings.ToLower(match[1]), likely
				if match[2] != "" || apiWords[t.word(end)] && strings.Contains(match[1], ".") {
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

func looksLikeAPI(t token) bool {
	if !strings.Contains(t.lower, "/v") {
		return strings.HasPrefix(t.lower, "v") && bareVersion.MatchString(t.lower)
	}
	match := apiName.FindStringSubmatch(t.text)
	if match == nil {
		return false
	}
	group, _, _ := strings.Cut(strings.ToLower(match[1]), "/")
	return !notGroups[group] && !bareVersion.MatchString(group) && !isVersion(group) && group != "v1"
}

// kindsAfter reads the kinds in "batch/v1beta1 CronJob" and "the batch/v1beta1 API version of CronJob and Job".
func (t tokens) kindsAfter(end int) (kinds []string, after int) {
	start := t.skip(end, 1, beforeKinds)
	if start >= len(t) || !isKind(t[start]) {
		return nil, end
	}
	after = t.listEnd(start, isKind)
	return t[start:after].kinds(), after
}

var (
	articles      = setOf("the")
	beforeVersion = setOf("in from under")
	// afterKind may stand between a kind and its API version: "the Ingress API in".
	afterKind = setOf("api apis kind kinds resource resources type types")
)

// kindsBefore reads the kinds in "Timer and Job in batch/v1beta1" and "Job from the batch/v1beta1 API", and where they begin.
func (t tokens) kindsBefore(start int) (kinds []string, first int) {
	preposition := t.skip(start-1, -1, articles)
	if !beforeVersion[t.word(preposition)] {
		return nil, start
	}
	end := t.skip(preposition-1, -1, afterKind) + 1
	first = end
	for i := end - 1; i >= 0 && isKind(t[i]) && !isCommonWord(t[i].lower); i = t.skip(i-1, -1, joiners) {
		first = i
	}
	return t[first:end].kinds(), first
}

func isKind(word token) bool {
	return scan.IsUpper(word.text[0]) && !apiWords[word.lower] && len(word.text) > 2
}

// isCommonWord fits what has a capital only because it opens a sentence.
func isCommonWord(word string) bool {
	return articles[word] || adverbs[word] || removalVerbs[word] || deprecationVerbs[word] || partNouns[word] || typeWords[word]
}

func (t tokens) kinds() []string {
	var kinds []string
	for _, word := range t {
		if isKind(word) {
			kinds = append(kinds, strings.Clone(word.text))
		}
	}
	return kinds
}

// shortAPIName is how a program's own notes name its API: "kubeadm v1beta2" for kubeadm.k8s.io/v1beta2.
func shortAPIName(owner, version string) string {
	label, _, _ := strings.Cut(owner, ".")
	return strings.ReplaceAll(label, "-", "") + " " + version
}
