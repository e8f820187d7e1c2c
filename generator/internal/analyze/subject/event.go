package subject

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
)

func (k *collector) addEvents(release *catalog.Release) {
	for i := range release.Advisories {
		if s := k.Lookup(CVE, release.Advisories[i].ID); s != nil {
			s.Events = append(s.Events, Event{Release: release, Advisory: &release.Advisories[i]})
		}
	}
	for i := range release.Dependencies {
		if s := k.Lookup(Dependency, release.Dependencies[i].Name); s != nil {
			s.Events = append(s.Events, Event{Release: release, Dependency: &release.Dependencies[i]})
		}
	}
	for _, entry := range release.Entries {
		k.addEntry(entry, k.readings[entry.Index])
	}
}

// naming is all that one note says about one subject.
type naming struct {
	subject *Subject
	said    []statement
	scopes  []string
	version string
	stays   bool
}

func (k *collector) addEntry(entry *catalog.Entry, reading *reading) {
	namings := k.namingsIn(entry, reading)
	if reading.matures {
		namings = k.withMaturity(namings, entry.Text, reading.words)
	}
	for _, n := range namings {
		event := k.claimAll(entry, n)
		event.Stays = n.stays
		n.subject.Events = append(n.subject.Events, event)
		k.byEntry[entry.Index] = append(k.byEntry[entry.Index], n.subject)
	}
	for _, pair := range reading.renames {
		from := reading.findings[pair.from]
		link(k.byKey[from.key], k.byKey[reading.findings[pair.to].key], k.scopesOf(entry, reading, from))
	}
}

// claimAll records the stages that a note claims for a subject, and returns the note's event.
func (k *collector) claimAll(entry *catalog.Entry, n naming) Event {
	event := Event{Release: entry.Release, Entry: entry, Scopes: n.scopes, Version: n.version}
	for _, said := range n.said {
		claimed, ok := claim(entry, said, n.scopes)
		if ok && said.stage == restored {
			k.restorations[n.subject] = append(k.restorations[n.subject], claimed)
			continue
		}
		isNews := ok && claimed.Release == entry.Release
		// Of "removed the GA gate" only the first is news, but one note may promote a feature and deprecate its gate.
		isSecondNews := event.Stage == Deprecated && said.stage == GA && !said.weak
		if !ok || isNews && event.Stage != "" && !isSecondNews {
			continue
		}
		if isNews {
			event.Stage, event.back = said.stage, said.back
		}
		k.claims[n.subject] = append(k.claims[n.subject], claimed)
	}
	return event
}

func (k *collector) namingsIn(entry *catalog.Entry, reading *reading) []naming {
	var namings []naming
	for _, found := range reading.findings {
		s := k.subjectOf(entry, reading, found)
		if s == nil {
			continue
		}
		at := slices.IndexFunc(namings, func(n naming) bool { return n.subject == s })
		if at < 0 {
			at, namings = len(namings), append(namings, naming{subject: s})
		}
		n := &namings[at]
		// Prefer the scopes of a mention that states a stage.
		if len(n.said) == 0 && (len(found.said) > 0 || n.scopes == nil) {
			n.said, n.scopes = found.said, k.scopesOf(entry, reading, found)
		}
		n.stays = n.stays || found.stays
		n.version = cmp.Or(n.version, found.version)
	}
	return namings
}

// subjectOf returns nil if a finding names no known subject.
func (k *collector) subjectOf(entry *catalog.Entry, reading *reading, found finding) *Subject {
	switch {
	case found.sort == API && found.evidence == bare:
		owner := entry.Component
		if found.at > 0 && k.programs[reading.words[found.at-1]] {
			owner = reading.words[found.at-1]
		}
		return k.shortAPIs[shortAPIName(owner, found.name)]
	case found.evidence == contrary, found.evidence == bare && k.ambiguous[found.key]:
		return nil
	}
	return k.byKey[found.key]
}

func (k *collector) scopesOf(entry *catalog.Entry, reading *reading, found finding) []string {
	if found.sort == Flag {
		return programsOf(k.programs, entry, reading.words, found.at)
	}
	return found.kinds
}

// withMaturity adds the stages alpha, beta and GA that a text states. A gate that is only written in words ("warm caches")
// counts if it gets a stage.
func (k *collector) withMaturity(namings []naming, text string, words []string) []naming {
	var named []string
	for _, n := range namings {
		if n.subject.Sort.Slug == Gate {
			named = append(named, n.subject.Name)
		}
	}
	spelled := k.spellings.in(words, named)
	statements := k.statements(text, named, spelled)
	for i, n := range namings {
		if n.subject.Sort.Slug == Gate {
			namings[i].said = slices.Concat(n.said, statements[n.subject.Name])
		}
	}
	for _, name := range spelled {
		if len(statements[name]) > 0 {
			namings = append(namings, naming{subject: k.Lookup(Gate, name), said: statements[name]})
		}
	}
	return namings
}

func (k *collector) statements(text string, named, spelled []string) map[string][]statement {
	if len(named)+len(spelled) == 0 {
		return nil
	}
	id := gatesInText{text, strings.Join(named, " ") + "|" + strings.Join(spelled, " ")}
	found, ok := k.memory.statements[id]
	if !ok {
		if found, ok = k.earlier.statements[id]; !ok {
			found = readStatements(text, named, spelled)
		}
		k.memory.statements[id] = found
	}
	return found
}

func link(from, to *Subject, scopes []string) {
	if from == nil || to == nil || from == to {
		return
	}
	from.RenamedTo = withRename(from.RenamedTo, Rename{to, scopes})
	to.RenamedFrom = withRename(to.RenamedFrom, Rename{from, scopes})
}

func withRename(renames []Rename, next Rename) []Rename {
	at := slices.IndexFunc(renames, func(r Rename) bool { return r.Subject == next.Subject })
	if at < 0 {
		return append(renames, next)
	}
	renames[at].Scopes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(renames[at].Scopes, next.Scopes))))
	return renames
}
