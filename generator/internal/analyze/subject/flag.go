package subject

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/token"
)

// findFlags finds --long-flags, and known flags that are written without dashes beside the word "flag".
func (r *reader) findFlags() {
	t := r.tokens
	speaksOfFlags := slices.ContainsFunc(t, func(word token.Token) bool { return isFlagWord(word.Lower) })
	isName := func(word token.Token) bool {
		return !word.Partial && (strings.HasPrefix(word.Text, "--") || speaksOfFlags && word.Quoted && looksLikeDashless(word))
	}
	for i, word := range t {
		if isFlagWord(t.Word(i+1)) && !isName(word) && !word.Partial && strings.Contains(word.Text, "-") {
			r.add(Flag, "--"+strings.TrimPrefix(word.Text, "-"), i, likely).said = r.said(i)
		}
	}
	eachList(t, isName, func(start, end int) {
		if t.Word(start-1) == "(" && t.Word(start-2) == "var" {
			return // a custom property of CSS
		}
		calledFlags := isFlagWord(t.Word(end)) || isFlagWord(t.Word(t.Skip(start-1, -1, afterGateWords)))
		for i := start; i < end; i++ {
			said := r.said(i)
			if isSetting := end == start+1 && t.Word(end) == "flags" && gateWords[t[i].Lower]; isSetting {
				said = nil // in "the --feature-gates flags are removed" the name stands for some of its values
			}
			for name := range strings.SplitSeq(t[i].Text, "/") {
				if isFlag(name) {
					r.add(Flag, name, i, sure).said = said
				} else if (calledFlags || len(said) > 0) && isName(t[i]) && !strings.HasPrefix(t[i].Text, "--") {
					r.add(Flag, "--"+strings.TrimPrefix(name, "-"), i, likely).said = said
				}
			}
		}
	})
}

func isFlagWord(word string) bool { return word == "flag" || word == "flags" }

func looksLikeDashless(word token.Token) bool {
	return word.Text == word.Lower && strings.Contains(word.Text[1:], "-") && !strings.ContainsAny(word.Text, "./_@")
}

func isFlag(name string) bool {
	return len(name) > 2 && name[:2] == "--" && scan.IsLower(name[2]) && !strings.Contains(name[2:], "--") && !strings.Contains(name, "@")
}

// findPrograms returns the components of one word that label several notes about flags.
func findPrograms(c *catalog.Catalog, readings []*reading) set {
	const minNotes = 2
	texts := map[string]map[*reading]bool{}
	for i, entry := range c.Entries {
		name, _, _ := strings.Cut(entry.Component, " ")
		hasFlag := slices.ContainsFunc(readings[i].findings, func(f finding) bool { return f.sort == Flag && f.evidence == sure })
		if name != "" && hasFlag && !strings.Contains(name, "/") {
			if texts[name] == nil {
				texts[name] = map[*reading]bool{}
			}
			texts[name][readings[i]] = true
		}
	}
	programs := set{}
	for name, labelled := range texts {
		programs[name] = len(labelled) >= minNotes
	}
	return programs
}

// programsOf returns the programs that the flag at a token belongs to. It tries the word before it ("kubelet's --config"),
// the rest of its sentence ("removed from the kubelet"), the note's label, the last program named, and the heading.
func programsOf(programs set, entry *catalog.Entry, words []string, at int) []string {
	const near = 4
	for i := at - 1; i >= max(0, at-near) && !sentenceEnds[words[i]]; i-- {
		if programs[words[i]] {
			return []string{words[i]}
		}
	}
	var found []string
	for _, word := range words[at:] {
		if programs[word] && !slices.Contains(found, word) {
			found = append(found, word)
		} else if sentenceEnds[word] || len(found) > 0 && !joiners[word] && word != "the" {
			break
		}
	}
	if len(found) > 0 {
		return found
	}
	label, _, _ := strings.Cut(entry.Component, " ")
	candidates := slices.Concat(entry.Section, words[:at], []string{label})
	for _, word := range slices.Backward(candidates) {
		if name := strings.ToLower(strings.Trim(word, "*`:")); programs[name] {
			return []string{name}
		}
	}
	return nil
}
