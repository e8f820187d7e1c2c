package markdown

import (
	"regexp"
	"strings"
	"unicode"
)

const longestSIGList = 400

// lastSIGs reads the list that text ends with: [SIG A, B and C], or after a trailer "Courtesy of SIG A" or sig-a.
func lastSIGs(text string) (sigs []string, start int) {
	floor := max(0, len(text)-longestSIGList)
	tail := text[floor:]
	if strings.HasSuffix(tail, "]") {
		open := strings.LastIndexByte(tail, '[')
		if open < 0 || !hasSIGPrefix(tail[open+1:]) {
			return nil, 0
		}
		return sigNames(strings.TrimSuffix(tail[open+1:len(tail)-1], `\`)), len(strings.TrimSuffix(text[:floor+open], `\`))
	}
	if tail == "" || !isAlphanumeric(tail[len(tail)-1]) {
		return nil, 0
	}
	after := strings.LastIndexByte(tail, ')') + 1
	names := strings.TrimPrefix(strings.TrimLeft(tail[after:], " "), "Courtesy of ")
	if after == 0 || !hasSIGPrefix(names) {
		return nil, 0
	}
	return sigNames(names), floor + after
}

func hasSIGPrefix(text string) bool { return trimSIGPrefix(text) != text }

func trimSIGPrefix(text string) string {
	for _, prefix := range []string{"sig ", "sig-", "sigs ", "sig/"} {
		if len(text) > len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
			return text[len(prefix):]
		}
	}
	return text
}

// sigNames returns nil if the list holds anything but names.
func sigNames(list string) []string {
	var sigs []string
	list = strings.ReplaceAll(strings.ReplaceAll(list, "\n", " "), " and ", ",")
	for name := range strings.SplitSeq(list, ",") {
		for name = strings.TrimSpace(name); hasSIGPrefix(name); {
			name = trimSIGPrefix(name)
		}
		words := strings.Fields(strings.ToLower(name))
		if len(words) > 3 || strings.ContainsFunc(name, isNotInName) {
			return nil
		}
		if len(words) > 0 {
			sigs = addOnce(sigs, strings.Join(words, "-"))
		}
	}
	return sigs
}

func isNotInName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != ' ' && r != '-'
}

// kubernetesSIGs are the groups whose bare names head the sections of Kubernetes' own older releases.
var kubernetesSIGs = wordSet(`api-machinery apps architecture auth autoscaling aws azure cli cloud-provider cluster-lifecycle
	gcp instrumentation multicluster network node openstack release scalability scheduling storage testing vmware windows`)

var aside = regexp.MustCompile(`\s*\(.*\)$|:$`)

// sigsOfHeading returns the SIGs that a heading is named for. "SIG CLI adds a command" is a sentence, not a name.
func (r *reader) sigsOfHeading(title string) []string {
	if !hasSIGPrefix(title) {
		if name := strings.ReplaceAll(strings.ToLower(title), " ", "-"); kubernetesSIGs[name] && r.ownName == "kubernetes/kubernetes" {
			return []string{name}
		}
		return nil
	}
	title = aside.ReplaceAllString(title, "")
	if words := strings.Fields(title); len(words) > 3 && title != strings.ToLower(title) && unicode.IsLower(rune(words[len(words)-1][0])) {
		return nil
	}
	return sigNames(title)
}
