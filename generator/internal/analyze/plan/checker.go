package plan

import (
	"path"
	"regexp"
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/internal/base/kubernetes"
	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/internal/base/symbol"
	"github.com/annals/annals/generator/notes"
)

// Checker knows what to search a user's files for, to check the notes of one product.
type Checker struct {
	catalog  *catalog.Catalog
	subjects *subject.Index
	product  *catalog.Product
	programs uses.Programs
	records  []*Entry
	due      func() []*Entry
	// names caches namesOf.
	names sync.Map
}

// NewChecker returns a checker, which is safe to share.
func NewChecker(c *catalog.Catalog, subjects *subject.Index, product *catalog.Product) *Checker {
	k := &Checker{catalog: c, subjects: subjects, product: product, programs: programsOf(product, subjects), records: Records(product, subjects)}
	k.due = sync.OnceValue(k.findDue)
	return k
}

// languageAffix matches what a repository's name has beyond the name that users import: widget.js, python-widget.
var languageAffix = regexp.MustCompile(`^(?:go|node|python|ruby|rust)-|[.-](?:go|js|py|rb|rs)$`)

func programsOf(product *catalog.Product, subjects *subject.Index) uses.Programs {
	newest := product.Releases[0]
	if kubernetes.Owns(newest.Release) {
		return uses.Programs{Known: kubernetes.Components, Project: []string{"hyperkube"}, Complete: true}
	}
	var programs uses.Programs
	for _, name := range []string{product.Name, newest.Repository} {
		if name != "" {
			programs.Project = lists.Union(programs.Project, []string{languageAffix.ReplaceAllString(path.Base(name), "")})
		}
	}
	for _, sort := range subjects.Sorts {
		for _, s := range sort.Subjects {
			if sort.Slug == subject.Flag {
				programs.Known = lists.Union(programs.Known, s.Scopes)
			}
		}
	}
	return programs
}

// symbolOf returns how a subject is written in users' files.
func symbolOf(s *subject.Subject) symbol.Symbol {
	if s.Sort.Title != "" {
		return symbol.New(symbol.Phrase, s.Name)
	}
	return symbol.New(symbol.Form(s.Sort.Slug), s.Name)
}

// IsUsable reports whether users write the names of a sort in their files.
func IsUsable(sort *subject.Sort) bool {
	return sort.Slug != subject.CVE && sort.Slug != subject.Dependency
}

// Search returns a search for all subjects, and for the given terms.
func (k *Checker) Search(terms []Term) uses.Search {
	search := uses.Search{Symbols: []symbol.Symbol{}, Programs: k.programs}
	for _, sort := range k.subjects.Sorts {
		for _, s := range sort.Subjects {
			if IsUsable(sort) {
				search.Symbols = append(search.Symbols, symbolOf(s))
			}
			if sort.Slug == subject.Gate && s.Ambiguous {
				search.Ambiguous = append(search.Ambiguous, s.Name)
			}
		}
	}
	seen := map[symbol.Symbol]bool{}
	for _, term := range terms {
		if k.subjects.Lookup(string(term.Form), term.Text) == nil && !seen[term.Symbol] {
			seen[term.Symbol], search.Symbols = true, append(search.Symbols, term.Symbol)
		}
	}
	return search
}

// namesOf reads a text once, however many backports repeat it. The result is shared.
func (k *Checker) namesOf(note *notes.Note) effect.Names {
	type passage struct {
		text   string
		filing effect.Filing
	}
	key := passage{note.Text, effect.FilingOf(note)}
	names, found := k.names.Load(key)
	if !found {
		names = effect.NamesOf(note)
		k.names.Store(key, names)
	}
	return names.(effect.Names)
}
