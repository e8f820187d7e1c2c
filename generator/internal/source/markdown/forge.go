package markdown

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/forge"
	"github.com/annals/annals/generator/notes"
)

// forgeLink is the address of something in a repository on GitHub, GitLab, Gitea or Bitbucket.
type forgeLink struct {
	// repository is a web address, and name its path: owner/name.
	repository, name string
	// sort is one of the model's types of reference, forgeCompare or forgeTag.
	sort, id string
}

const (
	forgeCompare = "compare"
	forgeTag     = "tag"
)

func forgeSort(segment string) string {
	switch segment {
	case "pull", "pulls", "merge_requests", "pull-requests":
		return notes.RefPR
	case "issues":
		return notes.RefIssue
	case "commit", "commits":
		return notes.RefCommit
	case "compare":
		return forgeCompare
	case "releases", "tree", "tags":
		return forgeTag
	}
	return ""
}

func parseForgeLink(url string) (forgeLink, bool) {
	scheme, rest, found := strings.Cut(url, "://")
	if !found || scheme != "https" && scheme != "http" {
		return forgeLink{}, false
	}
	_, path, _ := strings.Cut(rest, "/")
	at, count := 0, 0
	for segment := range strings.SplitSeq(path, "/") {
		if sort := forgeSort(segment); sort != "" && count >= 2 {
			name := strings.TrimSuffix(path[:at-1], "/-")
			link := forgeLink{url[:len(url)-len(path)+len(name)], name, sort, strings.TrimPrefix(path[at+len(segment):], "/")}
			return link.withID()
		}
		at, count = at+len(segment)+1, count+1
	}
	return forgeLink{}, false
}

// withID cuts what follows the number or hash, and checks it.
func (l forgeLink) withID() (forgeLink, bool) {
	if l.sort == forgeCompare || l.sort == forgeTag {
		return l, l.id != ""
	}
	if end := strings.IndexAny(l.id, "/#?"); end >= 0 {
		l.id = l.id[:end]
	}
	if l.sort == notes.RefCommit {
		return l, isHex(l.id)
	}
	return l, isNumber(l.id)
}

// isNumber reports whether text can be the number of a PR or an issue.
func isNumber(text string) bool { return len(text) <= 9 && isDigits(text) && text[0] != '0' }

func isHex(text string) bool {
	return len(text) >= 7 && len(text) <= 64 && strings.TrimLeft(text, "0123456789abcdef") == ""
}

// repositoryName returns the owner/name of a repository's web address.
func repositoryName(address string) string {
	return strings.TrimSuffix(strings.TrimSuffix(forge.Name(address), "/"), ".git")
}

// findRepository returns the repository that a document's links lead to most often. A link with words for its
// text may well lead to another project, so such links count for little, and one or two never beat the remote.
func findRepository(text, remote string) string {
	votes, spellings := map[string]int{}, map[string]string{}
	for at := 0; ; {
		next := strings.Index(text[at:], "://")
		if next < 0 {
			break
		}
		start := max(at, at+next-len("https"))
		start += max(strings.Index(text[start:at+next], "http"), 0)
		at = urlEnd(text, at+next)
		if link, ok := parseForgeLink(text[start:at]); ok {
			name := strings.ToLower(link.name)
			votes[name] += vote(link, text[max(0, start-80):start])
			if spellings[name] == "" {
				spellings[name] = strings.Replace(link.repository, "://www.", "://", 1)
			}
		}
	}
	names := slices.SortedFunc(maps.Keys(votes), func(a, b string) int { return cmp.Or(votes[b]-votes[a], cmp.Compare(a, b)) })
	if len(names) == 0 || votes[names[0]] == 0 || remote != "" && votes[names[0]] < sureVote {
		return remote
	}
	return spellings[names[0]]
}

const sureVote = 3

// vote weighs a link by what stands before it.
func vote(link forgeLink, before string) int {
	line := before[strings.LastIndexByte(before, '\n')+1:]
	label := strings.TrimSuffix(line[strings.LastIndexByte(line, '[')+1:], "](")
	switch {
	case link.sort == forgeCompare || link.sort == forgeTag:
		defined := strings.HasSuffix(line, "]: ") && link.sort == forgeCompare
		if defined || strings.HasPrefix(line, "#") || introducesComparison(line) {
			return sureVote
		}
		return 0
	case strings.HasSuffix(line, " in "), isReferenceLabel(strings.TrimSuffix(label, "]: "), link) && !strings.Contains(label, "/"):
		return sureVote
	}
	return 1
}

func introducesComparison(text string) bool {
	if !strings.Contains(text, "ull ") && !strings.Contains(text, "ommits") {
		return false
	}
	text = strings.ToLower(text)
	return strings.Contains(text, "full changelog") || strings.Contains(text, "all commits") || strings.Contains(text, "full diff")
}

// urlEnd returns where the bare address that holds text[at] ends.
func urlEnd(text string, at int) int {
	end := at + 1
	for end < len(text) && text[end] > ' ' && text[end] < 0x7f && !endsURL[text[end]] {
		end++
	}
	return at + max(1, len(strings.TrimRight(text[at:end], ".,;:!*_")))
}

var endsURL = [128]bool{'(': true, ')': true, '<': true, '>': true, '[': true, ']': true, '"': true, '`': true}
