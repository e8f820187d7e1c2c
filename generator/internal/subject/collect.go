package subject

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/urls"
)

// Collect finds the subjects of a catalog.
func Collect(c *catalog.Catalog) *Index { return Recollect(c, nil) }

// Recollect returns what Collect does, but reads only the texts that previous, which may be nil, has not seen.
func Recollect(c *catalog.Catalog, previous *Index) *Index {
	k := collector{
		Index:     &Index{byKey: map[key]*Subject{}, byEntry: make([][]*Subject, len(c.Entries))},
		sorts:     map[string]*Sort{},
		ambiguous: map[key]bool{},
	}
	if previous != nil {
		k.earlier = previous.memory
	}
	k.memory, k.readings = readAll(c, k.earlier)
	k.declareSorts(c)
	k.declareSubjects(c)
	for _, product := range c.Products {
		for _, release := range slices.Backward(product.Releases) {
			k.addEvents(release)
		}
	}
	k.finish()
	return k.Index
}

type collector struct {
	*Index
	earlier memory
	// readings go with Catalog.Entries.
	readings []*reading
	sorts    map[string]*Sort
	// ambiguous holds the names that some note uses for another thing, as a gate's for an API type.
	ambiguous map[key]bool
}

func (k *collector) declareSorts(c *catalog.Catalog) {
	sorts := []*Sort{{Slug: Gate}, {Slug: Flag}, {Slug: Metric}, {Slug: CVE}, {Slug: Dependency}}
	for _, own := range c.Config.Subjects {
		sorts = append(sorts, &Sort{Slug: urls.Slug(own.Name), Title: cmp.Or(own.Title, own.Name)})
	}
	for _, sort := range sorts {
		if k.sorts[sort.Slug] == nil {
			k.sorts[sort.Slug] = sort
			k.Sorts = append(k.Sorts, sort)
		}
	}
}

// declareSubjects goes from the newest release down, so the newest spelling names a subject.
func (k *collector) declareSubjects(c *catalog.Catalog) {
	for _, release := range c.Releases {
		for _, dependency := range release.Dependencies {
			k.declare(keyOf(Dependency, dependency.Name), dependency.Name)
		}
		for _, advisory := range release.Advisories {
			k.declare(keyOf(CVE, advisory.ID), advisory.ID)
		}
	}
	var features []finding
	for _, reading := range k.readings {
		for _, found := range reading.findings {
			switch found.evidence {
			case sure:
				k.declare(found.key, found.spelling)
			case contrary:
				k.ambiguous[found.key] = true
			case staged:
				features = append(features, found)
			case bare, likely:
			}
		}
	}
	for _, found := range features {
		if len(k.sorts[Gate].Subjects) > 0 && !k.ambiguous[found.key] {
			k.declare(found.key, found.spelling)
		}
	}
}

func (k *collector) declare(id key, name string) {
	if name == "" || k.byKey[id] != nil {
		return
	}
	sort := k.sorts[id.sort]
	k.byKey[id] = &Subject{Sort: sort, Name: name}
	sort.Subjects = append(sort.Subjects, k.byKey[id])
}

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

func (k *collector) addEntry(entry *catalog.Entry, reading *reading) {
	var named []*Subject
	var gates []string
	for _, found := range reading.findings {
		s := k.byKey[found.key]
		if s == nil || found.evidence == contrary || found.evidence == bare && k.ambiguous[found.key] {
			continue
		}
		if !slices.Contains(named, s) {
			named = append(named, s)
			if found.sort == Gate {
				gates = append(gates, s.Name)
			}
		}
	}
	k.byEntry[entry.Index] = named
	statements := k.statements(entry.Text, gates)
	for _, s := range named {
		event := Event{Release: entry.Release, Entry: entry}
		if s.Sort.Slug == Gate {
			event.Stage = stageIn(entry.Release, statements[s.Name])
		}
		s.Events = append(s.Events, event)
	}
	for _, pair := range reading.renames {
		link(k.byKey[pair.from], k.byKey[pair.to])
	}
}

func (k *collector) statements(text string, gates []string) map[string][]statement {
	if len(gates) == 0 {
		return nil
	}
	id := gatesInText{text, strings.Join(gates, " ")}
	found, ok := k.memory.statements[id]
	if !ok {
		if found, ok = k.earlier.statements[id]; !ok {
			found = readStatements(text, gates)
		}
		k.memory.statements[id] = found
	}
	return found
}

func link(from, to *Subject) {
	if from != nil && to != nil && from != to && !slices.Contains(from.RenamedTo, to) {
		from.RenamedTo = append(from.RenamedTo, to)
		to.RenamedFrom = append(to.RenamedFrom, from)
	}
}

func (k *collector) finish() {
	k.Sorts = slices.DeleteFunc(k.Sorts, func(sort *Sort) bool { return len(sort.Subjects) == 0 })
	for _, sort := range k.Sorts {
		folded := make(map[string]string, len(sort.Subjects))
		for _, s := range sort.Subjects {
			folded[s.Name] = strings.ToLower(s.Name)
		}
		slices.SortFunc(sort.Subjects, func(a, b *Subject) int {
			return cmp.Or(strings.Compare(folded[a.Name], folded[b.Name]), strings.Compare(a.Name, b.Name))
		})
		// A long index continues under page/.
		slugs := urls.Slugs(slices.Collect(maps.Keys(folded)), "page")
		for _, s := range sort.Subjects {
			s.Slug = slugs[s.Name]
			s.Stages = firstOfEachStage(s.Events)
			if sort.Slug == CVE {
				s.FirstFixed = firstFixed(s.Events)
			}
		}
	}
}
