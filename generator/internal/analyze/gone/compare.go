package gone

import (
	"path"
	"strings"

	"github.com/annals/annals/generator/internal/base/symbol"
)

// comparer takes in the files of the new commit, and then those of the old one that have changed.
type comparer struct {
	// words and defined are those of the new commit.
	words   map[string]bool
	defined map[definition]bool
	// growth is by how many the definitions of each name have grown.
	growth map[string]int
	kept   map[string]bool

	names []Name
	// undefined are the definitions that are missing although their word is not. They may have moved.
	undefined []Name
}

func (c *comparer) addNew(found contents, isSame bool, asked map[string]bool) {
	for _, word := range found.words {
		if !c.words[word] {
			c.words[strings.Clone(word)] = true
		}
	}
	for _, d := range found.definitions {
		c.defined[d] = true
		if !d.isParameter && asked[d.name] {
			c.kept[d.name] = true
		}
		if !d.isParameter && !isSame {
			c.growth[d.name]++
		}
	}
}

func (c *comparer) addOld(file string, found contents) {
	for _, literal := range found.literals {
		// A program may put an annotation together from its prefix and its name.
		if !c.words[strings.TrimLeft(path.Base(literal.Text), "-")] {
			c.names = append(c.names, Name{Symbol: literal, WasIn: file})
		}
	}
	for _, d := range found.definitions {
		if !d.isParameter {
			c.growth[d.name]--
		}
		switch {
		case d.name == anyParameter, d.name == noParameter:
		case !c.words[d.name]:
			c.names = append(c.names, Name{Symbol: d.anywhere(), WasIn: file})
		case c.defined[d]:
		case d.owner != "" && !c.words[d.owner]: // the owner is reported
		case d.owner == "" && d.name == strings.ToLower(d.name) && !symbol.IsDistinctive(d.name):
		case !d.isParameter:
			c.undefined = append(c.undefined, Name{d.withOwner(), file, true})
		case c.defined[definition{name: noParameter, owner: d.owner, isParameter: true}]:
			takesAny := c.defined[definition{name: anyParameter, owner: d.owner, isParameter: true}]
			c.names = append(c.names, Name{symbol.NewArgument(d.owner, d.name), file, takesAny})
		}
	}
}

func (c *comparer) result() *Comparison {
	for _, name := range c.undefined {
		if c.growth[name.Word] < 0 {
			c.names = append(c.names, name)
		}
	}
	result, seen := &Comparison{Kept: map[string]bool{}}, map[string]bool{}
	for _, name := range c.names {
		if !seen[name.Text] {
			seen[name.Text], result.Names = true, append(result.Names, name)
		}
	}
	for word := range c.kept {
		if c.growth[word] >= 0 {
			result.Kept[word] = true
		}
	}
	return result
}
