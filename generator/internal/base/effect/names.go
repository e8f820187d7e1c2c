package effect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/symbol"
	"github.com/annals/annals/generator/internal/base/token"
	"github.com/annals/annals/generator/notes"
)

// Role is what a note does to a name. A higher one matters more.
type Role int8

const (
	// Untouched names stay: the note offers them as a replacement, or only deprecates them.
	Untouched Role = iota
	// Mentioned names stand in the note, but it is not clear what happens to them.
	Mentioned
	// Affected names lose a part, as in "Remove the default of --port".
	Affected
	// Taken names are removed or renamed.
	Taken
)

// String is the name in the data of the upgrade page.
func (r Role) String() string { return [...]string{"", "mentioned", "affected", "taken"}[r] }

// Name is a symbol that a note names.
type Name struct {
	symbol.Symbol
	Role Role
}

// Names is what to search a user's files for, to tell whether a note breaks them.
type Names struct {
	All []Name
	// Renames is set if the note renames something, and does not keep the old name as deprecated.
	Renames bool
	// Nameless is set if the note removes something that it does not name, and NamelessAPI if that is an API version.
	Nameless, NamelessAPI bool
	// Restored are the names that the note brings back.
	Restored []symbol.Symbol
	Unserved []Unserved
}

// Unserved holds the names that "will no longer be served in" a series.
type Unserved struct {
	Series  string
	Symbols []symbol.Symbol
}

// MayRename reports whether a text has a word such as "renamed". It spares most notes the reading.
func MayRename(text string) bool {
	return scan.ContainsFold(text, "renam") || scan.ContainsFold(text, "replace") ||
		strings.Contains(text, token.Arrow) || strings.Contains(text, "is now `")
}

// MayRestore reports whether a text has a word such as "restored".
func MayRestore(text string) bool {
	return slices.ContainsFunc(restoreStems, func(stem string) bool { return strings.Contains(text, stem) })
}

var (
	// restoreStems lack their first letter, which may be a capital.
	restoreStems   = []string{"estore", "e-add", "eadded", "eintroduce", "e-introduce", "einstate", "not removed"}
	bareAPIVersion = regexp.MustCompile(`^v\d+(?:alpha|beta)\d+$`)
	apiVersion     = regexp.MustCompile(`^(?:[\w.-]+/)?v\d+(?:alpha|beta)\d+$`)
)

// NamesOf reads a note.
func NamesOf(note *notes.Note) Names {
	r := Read(token.Split(token.Unescape(note.Text), nil), FilingOf(note))
	if r.clauses == nil {
		r.clauses = clauses(r.tokens)
	}
	r.addImpliedRenames()
	var names Names
	for _, s := range r.statements {
		r.addStatement(&names, s)
	}
	for _, c := range r.clauses {
		for i := range c {
			names.All = append(names.All, r.namesAt(c, i)...)
		}
	}
	names.All = withMoves(names.All)
	isNamed := slices.ContainsFunc(r.statements, func(s Statement) bool { return s.Verb == Removes && s.isNamed() })
	names.Nameless = names.Nameless || r.Effect == Removed && !isNamed && !names.NamelessAPI
	return names
}

// addImpliedRenames reads "The `allow_cold` flag is now `accept_cold`". With "by default", the second name is a value.
func (r *Reading) addImpliedRenames() {
	for n, c := range r.clauses {
		now := c.find("now")
		if now < 3 || c.word(now-1) != "is" || !codeNouns[c.word(now-2)] || c.word(now+2) == "by" || c[:now].has(prepositions) {
			continue
		}
		if c[:now].find("default") < 0 && c.isDistinctiveCode(now-3) && c.isDistinctiveCode(now+1) {
			r.statements = append(r.statements, Statement{Verb: Renames, counts: true, taken: c[now-3 : now-2], scope: r.clauses[n : n+1]})
		}
	}
}

func (c clause) isDistinctiveCode(i int) bool {
	return c.isName(i) && c[i].first.Code != nil && symbol.IsDistinctive(c[i].first.Text)
}

func (r *Reading) addStatement(names *Names, s Statement) {
	switch {
	case s.Verb == Restores:
		names.Restored = append(names.Restored, s.symbols()...)
	case s.Verb == Plans && s.Unserved && s.Series != "":
		names.Unserved = append(names.Unserved, Unserved{s.Series, s.symbols()})
	case s.Verb == Renames:
		names.Renames = names.Renames || s.counts && r.Effect != Deprecated
	case s.Verb != Removes || !s.counts || s.isNamed():
	case s.Unserved || s.namesAPIVersion():
		names.NamelessAPI = true
	case !s.refersBack() && !r.isTitle(s):
		names.Nameless = true
	}
}

// refersBack matches "This metric is now removed".
func (s Statement) refersBack() bool {
	return !slices.ContainsFunc(s.taken, func(w word) bool { return !fillers[w.text] && !adverbs[w.text] })
}

// isTitle matches a first line that the rest of the note spells out: "Remove old code.\n- `load()` is removed."
func (r *Reading) isTitle(s Statement) bool {
	return s.scope[0][0].from == r.clauses[0][0].from && len(r.clauses) > 1 && r.clauses[1][0].opens != 0
}

func (s Statement) namesAPIVersion() bool {
	return slices.ContainsFunc(s.scope[0], func(w word) bool { return apiVersion.MatchString(w.first.Lower) })
}

// eachTaken calls visit with the place of each word that the statement applies to.
func (s Statement) eachTaken(visit func(c clause, i int)) {
	for _, c := range s.scope {
		for i, w := range c {
			if s.taken.holds(w.from) {
				visit(c, i)
			}
		}
	}
}

func (s Statement) symbols() (all []symbol.Symbol) {
	s.eachTaken(func(c clause, i int) {
		for _, found := range s.takenAt(c, i) {
			all = append(all, found.Symbol)
		}
	})
	return all
}

// isNamed reports whether a search can tell if the statement touches a file.
func (s Statement) isNamed() (isNamed bool) {
	s.eachTaken(func(c clause, i int) {
		isNamed = isNamed || slices.ContainsFunc(s.takenAt(c, i), func(found spelled) bool { return !found.isVague })
	})
	// Only those who call a function or pass a flag can miss a part of it.
	isUsedByName := func(found spelled) bool {
		return found.isCall || found.Form == symbol.Flag || found.Form == symbol.Pair || strings.ContainsAny(found.Text, ":#_")
	}
	for i := range s.scope[0] {
		isNamed = isNamed || s.scope[0].isAffected(i) && slices.ContainsFunc(s.scope[0].symbolsAt(i), isUsedByName)
	}
	return isNamed
}

// isAffected reports whether the name at i is the subject of its clause, its object, or what a part is taken from.
func (c clause) isAffected(i int) bool {
	verb := c[:i].index(cues)
	return !c.recommends(i) && (verb < 0 || !c[verb:i].has(prepositions) || ownerLinks[c.word(c.skip(i-1, -1, fillers))])
}

// takenAt returns the symbols of a word that the statement applies to, made precise by the words around it.
func (s Statement) takenAt(c clause, i int) (all []spelled) {
	isKind := scan.IsUpper(c[i].first.Text[0]) && !strings.ContainsAny(c[i].first.Text, "./_")
	if isKind && s.namesAPIVersion() || bareAPIVersion.MatchString(c[i].first.Lower) {
		return nil // a kind goes on in other versions, and many groups have a v1beta1
	}
	for _, found := range c.symbolsAt(i) {
		isOwner := c[i].owns || c.word(i+1) == flagName || c.word(i+1) == codeName && c.word(i) != flagName
		found.inPart = found.inPart || isOwner && s.taken.holds(c[i].to) || c.word(i+1) == "signature"
		found.isVague = found.isVague && !s.taken.has(codeNouns)
		isEveryday := found.Form == symbol.Identifier && !symbol.IsDistinctive(found.Word)
		switch owner := c.ownerOf(i); {
		case !isEveryday:
		case c.isCalled(i, argumentNouns):
			found.Symbol = symbol.NewArgument(owner, found.Word)
		case owner != "" && c.isCalled(i, memberNouns):
			found.Symbol = symbol.Symbol{Text: owner + "." + found.Word, Form: symbol.Member, Word: found.Word, Owner: owner}
		case choiceNouns[s.taken.noun()]:
			all = append(all, spelled{Symbol: symbol.NewPair(strings.TrimSuffix(s.taken.noun(), "s"), found.Word)})
		}
		all = append(all, found)
	}
	return all
}

// ownerOf returns the last word of "Jar" in "the `open` method of `Jar`", or of "send" in "`send()` no longer takes `wait`".
func (c clause) ownerOf(i int) string {
	for at := range c {
		isOwner := at > i && ownerLinks[c.word(c.skip(at-1, -1, fillers))] || at < i && (c[at].owns || c[at:i].has(cues))
		if found := c.symbolsAt(at); isOwner && len(found) > 0 && !c.recommends(at) {
			return found[0].Word
		}
	}
	return ""
}

// namesAt returns the names of one word, each with its role.
func (r *Reading) namesAt(c clause, i int) (names []Name) {
	symbols := c.symbolsAt(i)
	if len(symbols) == 0 || bareAPIVersion.MatchString(symbols[0].Text) {
		return nil
	}
	role := r.roleOfBystander(c, i)
	for _, s := range r.statements {
		takes := s.Verb == Removes && (s.counts || r.Effect == Removed || r.filing.Breaking) || s.Verb == Renames && s.counts
		if s.taken.holds(c[i].from) && takes && r.Effect != Deprecated {
			symbols, role = s.takenAt(c, i), Taken
			break
		}
	}
	for _, found := range symbols {
		if found.inPart {
			names = append(names, Name{found.Symbol, min(role, Affected)})
		} else {
			names = append(names, Name{found.Symbol, role})
		}
	}
	return names
}

// roleOfBystander judges a name that no removal applies to directly.
func (r *Reading) roleOfBystander(c clause, i int) Role {
	if len(r.About(c[i].from)) > 0 || r.Stays(c[i].from) {
		return Untouched
	}
	for _, s := range r.statements {
		if s.Verb != Removes || !s.counts || s.scope[0][0].from != c[0].from {
			continue
		}
		if len(s.symbols()) > 0 && c.isAffected(i) {
			return Untouched // it is only the owner of what is taken
		}
		if c.isAffected(i) {
			return Affected
		}
	}
	return Mentioned
}

// withMoves handles "`Jar.open` is removed, use `Lid.open`". The last word then says nothing without its owner.
func withMoves(names []Name) []Name {
	owners := map[string]string{}
	for _, name := range names {
		if name.Role == Untouched {
			owners[name.Word] = name.Text
		}
	}
	for i, name := range names {
		if other, stays := owners[name.Word]; stays && name.Role == Taken && name.Form == symbol.Member && other != name.Text {
			names[i].Form = symbol.Pair
		}
	}
	return names
}

// Taken returns the symbols that the note removes or renames.
func (n Names) Taken() (taken []symbol.Symbol) {
	for _, name := range n.All {
		if name.Role == Taken {
			taken = append(taken, name.Symbol)
		}
	}
	return taken
}
