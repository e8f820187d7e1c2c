package plan

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/gone"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/symbol"
)

// Gone is a name that the user's files have, and that has left the source although no note says so.
type Gone struct {
	gone.Name
	Uses []Use
}

// idMarks keeps an id free of what a shell would need quoted.
var idMarks = strings.NewReplacer("(", ".", "=", "", ")", "")

// ID is the name by which it is accepted.
func (g *Gone) ID() string { return "gone:" + strings.Trim(idMarks.Replace(g.Text), "-") }

// consultSource lets the code correct the notes. It adds the used names that are gone, and doubts a note that removes
// a name which is still defined, as an old name often is after a rename.
func (p *Plan) consultSource(files []uses.File, compare func(asked map[string]bool) *gone.Comparison) {
	asked := map[string]bool{}
	for _, e := range p.Gained {
		for _, use := range e.Uses {
			asked[use.Word] = asked[use.Word] || use.isBrokenCode()
		}
	}
	comparison := compare(asked)
	if comparison == nil {
		return
	}
	reported := map[place]Harm{}
	for _, e := range p.Gained {
		for i := range e.Uses {
			use := &e.Uses[i]
			if use.isBrokenCode() && comparison.Kept[use.Word] {
				use.Harm, use.Stage = Doubtful, ""
			}
			reported[placeOf(use.Use)] = max(reported[placeOf(use.Use)], use.Harm)
		}
		slices.SortStableFunc(e.Uses, func(a, b Use) int { return a.urgency() - b.urgency() })
	}
	p.findGone(files, comparison.Names, reported)
}

func (u Use) isBrokenCode() bool {
	return u.Harm == Broken && (u.Form == symbol.Identifier || u.Form == symbol.Member)
}

// findGone leaves out the places of which as much is reported already.
func (p *Plan) findGone(files []uses.File, names []gone.Name, reported map[place]Harm) {
	search := uses.Search{Programs: p.checker.programs}
	for _, name := range names {
		search.Symbols = append(search.Symbols, name.Symbol)
	}
	found := search.In(files).Uses
	byName, own := groupByName(found), newOwnCode(files, found, search.Programs.Project)
	for _, harm := range []Harm{Broken, Doubtful} {
		for _, name := range names {
			used := &Gone{Name: name}
			for _, use := range byName[name.Text] {
				if reported[placeOf(use)] < harm && own.harm(name, use) == harm {
					reported[placeOf(use)], used.Uses = harm, append(used.Uses, Use{Use: use, Harm: harm})
				}
			}
			if len(used.Uses) > 0 && harm == Broken {
				p.Gone = append(p.Gone, used)
			} else if len(used.Uses) > 0 {
				p.perhapsGone = append(p.perhapsGone, used)
			}
		}
	}
}

// ownCode tells a project's names from the same words in a user's own code.
type ownCode struct {
	defined map[string]bool
	// files are those that have a use, and namesProject says which of them name the project, as an import does.
	files        map[string]uses.File
	namesProject map[string]bool
	project      []string
}

func newOwnCode(files []uses.File, found []uses.Use, project []string) ownCode {
	own, hasUse := ownCode{map[string]bool{}, map[string]uses.File{}, map[string]bool{}, project}, map[string]bool{}
	for _, use := range found {
		hasUse[use.File] = true
	}
	for _, file := range files {
		if hasUse[file.Name] {
			own.files[file.Name], own.namesProject[file.Name] = file, slices.ContainsFunc(project, file.Mentions)
			for _, name := range gone.DefinedIn(file.Name, file.Text) {
				own.defined[name] = true
			}
		}
	}
	return own
}

func (own ownCode) harm(name gone.Name, use uses.Use) Harm {
	isEveryday, namesProject := !symbol.IsDistinctive(use.Word), own.namesProject[use.File]
	switch {
	case use.Unsure && (name.Owner == "" || !own.files[use.File].Mentions(name.Owner)):
		return Harmless
	case own.defined[use.Word] && (isEveryday || !namesProject):
		return Harmless
	case name.Unsure, use.Unsure, own.defined[use.Word]:
		return Doubtful
	case isEveryday && use.Form == symbol.Identifier && !namesProject && len(own.project) > 0:
		return Doubtful
	}
	return Broken
}
