package subject

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/kubernetes"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/notes"
)

// Collect finds the subjects of a catalog.
func Collect(c *catalog.Catalog) *Index { return Recollect(c, nil) }

// Recollect returns what Collect does, but reads only the texts that previous, which may be nil, has not seen.
func Recollect(c *catalog.Catalog, previous *Index) *Index {
	k := collector{
		Index:     &Index{byKey: map[key]*Subject{}, byEntry: make([][]*Subject, len(c.Entries))},
		sorts:     map[string]*Sort{},
		ambiguous: map[key]bool{},
		claims:    map[*Subject][]Milestone{}, restorations: map[*Subject][]Milestone{},
		records: map[*Subject][]*notes.Record{},
	}
	if previous != nil {
		k.earlier = previous.memory
	}
	k.memory, k.readings = readAll(c, k.earlier)
	k.declareSorts(c)
	k.declareSubjects(c)
	k.learnNames(c)
	for _, product := range c.Products {
		for _, release := range slices.Backward(product.Releases) {
			k.addEvents(release)
		}
	}
	k.finish(c)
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
	// claims are the stages that notes state, before they are checked against each other and the records.
	claims map[*Subject][]Milestone
	// restorations are the notes that take a removal back.
	restorations map[*Subject][]Milestone
	records      map[*Subject][]*notes.Record

	programs  set
	spellings spellings
	shortAPIs map[string]*Subject
}

func (k *collector) declareSorts(c *catalog.Catalog) {
	var sorts []*Sort
	for _, slug := range BuiltIn {
		if !takesAPISlug(c.Config.Subjects, slug) {
			sorts = append(sorts, &Sort{Slug: slug})
		}
	}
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

// takesAPISlug reports whether a user's sort has the name "api", which it keeps: that name is not reserved.
func takesAPISlug(own []config.Subject, slug string) bool {
	return slug == API && slices.ContainsFunc(own, func(sort config.Subject) bool { return urls.Slug(sort.Name) == API })
}

// declareSubjects goes from the newest release down, so the newest spelling names a subject.
func (k *collector) declareSubjects(c *catalog.Catalog) {
	records := kubernetes.Records(c.History)
	for i, record := range records {
		if sort := k.sorts[record.Sort]; sort != nil && sort.Title == "" {
			k.declare(keyOf(record.Sort, record.Name), record.Name)
			s := k.Lookup(record.Sort, record.Name)
			k.records[s] = append(k.records[s], &records[i])
		}
	}
	for _, release := range c.Releases {
		for _, dependency := range release.Dependencies {
			k.declare(keyOf(Dependency, dependency.Name), dependency.Name)
		}
		for _, advisory := range release.Advisories {
			k.declare(keyOf(CVE, advisory.ID), advisory.ID)
		}
	}
	for _, list := range c.History.Advisories {
		for _, advisory := range list.Advisories {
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
	if name == "" {
		return
	}
	s := k.byKey[id]
	if s == nil {
		s = &Subject{Sort: k.sorts[id.sort], Name: name}
		k.byKey[id], s.Sort.Subjects = s, append(s.Sort.Subjects, s)
	}
	if id == keyOf(Dependency, "Go") {
		s.Name, s.Aliases = "Go", []string{"golang"}
	}
}

// learnNames prepares the lookups that need all subjects.
func (k *collector) learnNames(c *catalog.Catalog) {
	k.programs = findPrograms(c, k.readings)
	var gates []string
	for _, gate := range k.sorts[Gate].Subjects {
		gates = append(gates, gate.Name)
	}
	k.spellings, k.shortAPIs = newSpellings(gates), map[string]*Subject{}
	for _, api := range k.sorts[API].Subjects {
		if group, version, found := strings.Cut(api.Name, "/"); found && strings.Contains(group, ".") {
			k.shortAPIs[shortAPIName(group, version)] = api
		}
	}
}

func (k *collector) finish(c *catalog.Catalog) {
	k.Sorts = slices.DeleteFunc(k.Sorts, func(sort *Sort) bool { return len(sort.Subjects) == 0 })
	for _, sort := range k.Sorts {
		folded := make(map[string]string, len(sort.Subjects))
		for _, s := range sort.Subjects {
			folded[s.Name] = strings.ToLower(s.Name)
		}
		slices.SortFunc(sort.Subjects, func(a, b *Subject) int {
			return cmp.Or(strings.Compare(folded[a.Name], folded[b.Name]), strings.Compare(a.Name, b.Name))
		})
		slugs := urls.Slugs(slices.Collect(maps.Keys(folded)), urls.ContinuedFolder)
		for _, s := range sort.Subjects {
			s.Slug = slugs[s.Name]
			s.Ambiguous = k.ambiguous[keyOf(sort.Slug, s.Name)]
			s.decideStages(s.withoutUndone(k.claims[s], k.restorations[s]), recordedMilestones(c, k.records[s]))
			s.markReturns(k.restorations[s])
			s.gatherScopes()
			if sort.Slug == CVE {
				s.FirstFixed = firstFixed(c, s)
			}
		}
	}
}

func (s *Subject) gatherScopes() {
	for _, event := range s.Events {
		s.Scopes = append(s.Scopes, event.Scopes...)
	}
	for _, stage := range s.Stages {
		s.Scopes = append(s.Scopes, stage.Scopes...)
	}
	slices.Sort(s.Scopes)
	s.Scopes = slices.Compact(s.Scopes)
}
