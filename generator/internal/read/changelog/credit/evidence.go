package credit

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// Evidence is what the references of some text say about the repository that it belongs to. The zero value says nothing.
type Evidence struct {
	// links is keyed by owner/name in lower case.
	links map[string]tally
	// bareNumbers counts the references such as #12, which name no repository.
	bareNumbers int
	// texts counts the paragraphs and headings that were read.
	texts int
	// forgeURLs are the URLs whose form shows which forge serves their host.
	forgeURLs []string
	// mergeRequests says that some number is written as !12.
	mergeRequests bool
}

// tally counts the links into one repository.
type tally struct {
	address string
	// versions compare or name the releases themselves, numbers have a number or a hash for their text,
	// and worded are any others: "needs [a fix](…)".
	versions, numbers, worded int
}

func (t tally) plus(other tally) tally {
	return tally{cmp.Or(t.address, other.address), t.versions + other.versions, t.numbers + other.numbers, t.worded + other.worded}
}

// wordedPerNumber is how many worded links weigh as much as one that is only written for a project's own work.
const wordedPerNumber = 3

func (t tally) weight() int { return wordedPerNumber*(t.versions+t.numbers) + t.worded }

// ReadBlocks takes in the links of blocks.
func (e *Evidence) ReadBlocks(blocks ...*syntax.Block) {
	for leaf := range syntax.Leaves(blocks) {
		e.Read(leaf.Text, leaf.Kind == syntax.Heading)
	}
}

// Read takes in the links of a text.
func (e *Evidence) Read(text string, isHeading bool) {
	e.texts++
	e.bareNumbers += countBareNumbers(text)
	e.mergeRequests = e.mergeRequests || forge.CitesMergeRequest(text)
	for at := 0; ; {
		next := strings.Index(text[at:], "://")
		if next < 0 {
			return
		}
		start := max(at, at+next-len("https"))
		start += max(strings.Index(text[start:at+next], "http"), 0)
		at = scan.AddressEnd(text, at+next)
		address := text[start:at]
		if forge.ShowsProgram(address) {
			e.forgeURLs = append(e.forgeURLs, address)
		}
		if link, ok := forge.ParseLink(address); ok {
			e.count(strings.ToLower(link.Name), tallyOf(link, tail(text[:start], 2*lookBack), isHeading))
		}
	}
}

// countBareNumbers counts each #12 that starts a word, and so is not the text of a link.
func countBareNumbers(text string) (count int) {
	for before, rest, found := strings.Cut(text, "#"); found; before, rest, found = strings.Cut(rest, "#") {
		startsWord := strings.HasSuffix(before, " ") || strings.HasSuffix(before, "(")
		if startsWord && scan.StartsWithAny(rest, "123456789") {
			count++
		}
	}
	return count
}

// tallyOf classifies a link by what stands before it.
func tallyOf(link forge.Link, before string, inHeading bool) tally {
	t := tally{address: strings.Replace(link.Repository, "://www.", "://", 1)}
	line := before[strings.LastIndexByte(before, '\n')+1:]
	label := strings.TrimSuffix(line[strings.LastIndexByte(line, '[')+1:], "](")
	switch {
	case !link.IsReference():
		if inHeading || introducesComparison(line) {
			t.versions++
		}
	case isReferenceLabel(label, link) && strings.Contains(label, "/"):
		// Nobody writes owner/name#12 for the project's own.
	case strings.HasSuffix(line, " in ") && strings.Contains(line, "@"), isReferenceLabel(label, link):
		// The first is GitHub's "by @ada in URL".
		t.numbers++
	default:
		t.worded++
	}
	return t
}

func (e *Evidence) count(name string, more tally) {
	if e.links == nil {
		e.links = map[string]tally{}
	}
	e.links[name] = e.links[name].plus(more)
}

// Add takes in other evidence.
func (e *Evidence) Add(other Evidence) {
	for name, more := range other.links {
		e.count(name, more)
	}
	e.texts += other.texts
	e.bareNumbers += other.bareNumbers
	e.mergeRequests = e.mergeRequests || other.mergeRequests
	e.forgeURLs = append(e.forgeURLs, other.forgeURLs...)
}

// Repository returns the checkout's remote, unless the links consistently name another: those of a fork or of a
// vendored file do. A link in passing never decides, so without a remote the answer may be empty.
func (e *Evidence) Repository(remote string) string {
	var leader, ofRemote tally
	for _, name := range slices.Sorted(maps.Keys(e.links)) {
		if e.links[name].weight() > leader.weight() {
			leader = e.links[name]
		}
		if forge.At(remote, "").IsNamed(name) {
			ofRemote = e.links[name]
		}
	}
	// A project that links its own work under the remote's name too has moved there.
	hasMoved := ofRemote.weight() >= wordedPerNumber && strings.EqualFold(path.Base(leader.address), path.Base(remote))
	beatsRemote := leader == ofRemote || leader.weight() > 2*ofRemote.weight() && !hasMoved
	if !beatsRemote || !e.isHabit(leader, remote != "") {
		return remote
	}
	return leader.address
}

// isHabit reports whether the notes link a repository as a rule.
// A few links among many notes, or among many bare numbers, are in passing.
func (e *Evidence) isHabit(t tally, againstRemote bool) bool {
	const many, textsPerLink = 5, 20
	links := t.versions + t.numbers + t.worded
	switch {
	case t.versions > 1, links >= many && !againstRemote:
		return true
	case againstRemote && t.numbers < many && links*textsPerLink < e.texts, 2*links < e.bareNumbers:
		return false
	}
	// Two worded links are enough where nothing speaks against them, and no bare number could be led astray.
	return t.weight() >= wordedPerNumber || t.worded > 1 && e.bareNumbers == 0 && !againstRemote
}

// Forge returns the forge that the links into a repository, or else the references, show. It is for a URL that shows none.
func (e *Evidence) Forge(address string) string {
	linked := forge.Linked(address, strings.Join(e.forgeURLs, " "))
	if linked == "" && e.mergeRequests && forge.IsOpaque(address) {
		return forge.GitLab
	}
	return linked
}

func introducesComparison(text string) bool {
	phrases := []string{"full changelog", "all commits", "full diff"}
	return slices.ContainsFunc(phrases, func(phrase string) bool { return scan.ContainsFold(text, phrase) })
}
