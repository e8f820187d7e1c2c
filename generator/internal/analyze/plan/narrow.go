package plan

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/gone"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/internal/base/symbol"
)

// Harm is what an entry does to a use. A higher one matters more.
type Harm int8

// A use is Doubtful if the entry may break it, and annals cannot tell.
const (
	Harmless Harm = iota
	Doubtful
	Broken
)

// Use is a place that an entry touches, with the stage that the entry gives what is used there.
type Use struct {
	uses.Use
	Stage string
	Harm  Harm
}

// NarrowTo searches the files, and puts first the gained entries that touch them. Of the others it keeps those that
// concern everyone: what needs action, what is lost, security, and what could not be checked.
// compare tells what has become of the source, and is asked about the words that notes remove. It may return nil.
func (p *Plan) NarrowTo(files []uses.File, compare func(asked map[string]bool) *gone.Comparison) {
	entries := slices.Concat(p.Gained, p.Lost, p.Unknown, p.Bypassed)
	terms := make([]Terms, len(entries))
	var wanted []Term
	for i, e := range entries {
		terms[i] = p.checker.termsOfEntry(e)
		wanted = append(wanted, terms[i].List...)
	}
	search := p.checker.Search(wanted)
	p.Used, p.Dependencies, p.Confirmed = search.In(files), nil, nil
	byName := groupByName(p.Used.Uses)
	for i, e := range entries {
		e.Uses, e.nameless = e.touched(terms[i].List, byName), terms[i].Nameless
	}
	p.consultSource(files, compare)

	touches := func(e *Entry) bool { return len(e.Uses) > 0 }
	p.Touching = slices.DeleteFunc(slices.Clone(p.Gained), func(e *Entry) bool { return !touches(e) })
	slices.SortStableFunc(p.Touching, func(a, b *Entry) int { return a.urgency() - b.urgency() })
	p.Gained = slices.DeleteFunc(p.Gained, func(e *Entry) bool { return touches(e) || !e.concernsEveryone() })
	p.hiddenUnknown = slices.DeleteFunc(slices.Clone(p.Unknown), func(e *Entry) bool { return touches(e) || e.isSecurity() })
	p.Unknown = slices.DeleteFunc(p.Unknown, func(e *Entry) bool { return !touches(e) && !e.isSecurity() })
}

func (e *Entry) concernsEveryone() bool { return e.ActionRequired || e.isSecurity() || e.IsUnchecked() }

func groupByName(all []uses.Use) map[string][]uses.Use {
	byName := map[string][]uses.Use{}
	for _, use := range all {
		byName[use.Text] = append(byName[use.Text], use)
	}
	return byName
}

// touched returns each place once, with the worst that the entry does to it.
func (e *Entry) touched(terms []Term, byName map[string][]uses.Use) []Use {
	var found []Use
	for _, term := range terms {
		for _, use := range byName[term.Text] {
			if !use.Concerns(term.Scopes) || use.Unsure && term.Role != effect.Taken {
				continue
			}
			touch := Use{use, term.Stage, Doubtful}
			switch {
			case !e.Holds(), e.Undone && term.Restored:
				touch.Stage, touch.Harm = "", Harmless
			case term.Role == effect.Untouched:
				touch.Harm = Harmless
			case use.Unsure:
				touch.Stage = ""
			case term.Role == effect.Taken:
				touch.Harm = Broken
			}
			found = append(found, touch)
		}
	}
	slices.SortStableFunc(found, func(a, b Use) int { return a.urgency() - b.urgency() })
	seen := map[place]bool{}
	return slices.DeleteFunc(found, func(use Use) bool {
		isRepeat := seen[placeOf(use.Use)]
		seen[placeOf(use.Use)] = true
		return isRepeat
	})
}

// place is a word on a line.
type place struct {
	word, file string
	line       int
}

func placeOf(use uses.Use) place {
	if use.Form == symbol.API {
		return place{use.Text, use.File, use.Line} // many API versions end in the same word
	}
	return place{use.Word, use.File, use.Line}
}

// Harm is the worst that the entry does to one of the user's files.
func (e *Entry) Harm() (worst Harm) {
	for _, use := range e.Uses {
		worst = max(worst, use.Harm)
	}
	return worst
}

// IsUnchecked reports whether annals cannot tell if the entry breaks the files that the plan is narrowed to.
func (e *Entry) IsUnchecked() bool {
	return e.Holds() && (e.Harm() == Doubtful || e.nameless && e.Harm() != Broken)
}

// The ranks of an entry that touches what is used, the most pressing first.
const (
	removesIt = iota
	breaksIt
	mayBreakIt
	deprecatesIt
	needsAction
	removesSomething
	movesIt
	namesIt
)

func (u Use) urgency() int {
	switch {
	case u.Harm == Broken && u.Stage == subject.Removed:
		return removesIt
	case u.Harm == Broken:
		return breaksIt
	case u.Harm == Doubtful:
		return mayBreakIt
	case u.Stage == subject.Deprecated:
		return deprecatesIt
	case u.Stage == "":
		return namesIt
	}
	return movesIt
}

func (e *Entry) urgency() int {
	rank := e.Uses[0].urgency()
	switch {
	case !e.Holds():
		return namesIt
	case e.ActionRequired:
		return min(rank, needsAction)
	case e.Effect == effect.Removed:
		return min(rank, removesSomething)
	}
	return rank
}
