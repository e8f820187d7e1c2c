package planner

import (
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/base/urls"
)

// Part is the pages and files under one prefix. It is planned on first use, so one page costs only its own part.
type Part struct {
	Prefix urls.Path
	// ScriptData marks a part that holds only data for the scripts, which is costly to plan.
	ScriptData bool
	// Written marks a part of the hand-written docs.
	Written bool
	// Plan returns what the part holds. AddPart sets it.
	Plan func() *Plan
	// pages and files give the positions in the plan.
	pages, files func() map[urls.Path]int
}

// AddPart adds a part to the site, and returns it so that the caller can set its marks. fill plans it.
func (s *Site) AddPart(prefix urls.Path, fill func(*Plan)) *Part {
	p := &Part{Prefix: prefix}
	p.Plan = sync.OnceValue(func() *Plan {
		plan := &Plan{}
		fill(plan)
		return plan
	})
	p.pages = sync.OnceValue(func() map[urls.Path]int { return positions(p.Plan().Pages, func(p Page) urls.Path { return p.Path }) })
	p.files = sync.OnceValue(func() map[urls.Path]int { return positions(p.Plan().Files, func(f File) urls.Path { return f.Path }) })
	s.parts = append(s.parts, p)
	return p
}

func positions[T any](list []T, pathOf func(T) urls.Path) map[urls.Path]int {
	byPath := make(map[urls.Path]int, len(list))
	for i, item := range slices.Backward(list) {
		byPath[pathOf(item)] = i
	}
	return byPath
}

// AllParts returns the parts in the order in which they were added.
func (s *Site) AllParts() []*Part { return s.parts }

// FindIn returns the page or else the file that is stored under name, in the parts that within accepts.
func (s *Site) FindIn(name string, within func(*Part) bool) (*Page, *File) {
	path := urls.OfFile(name)
	for _, part := range s.parts {
		if !part.mayHold(name) || !within(part) {
			continue
		}
		if i, found := part.pages()[path]; found {
			return &part.Plan().Pages[i], nil
		}
		if i, found := part.files()[path]; found {
			return nil, &part.Plan().Files[i]
		}
	}
	return nil, nil
}

// mayHold is false if the name alone shows that the part need not be planned.
func (p *Part) mayHold(name string) bool {
	return strings.HasPrefix(name, string(p.Prefix)) && (!p.ScriptData || strings.HasSuffix(name, ".js"))
}

// Generated returns the page that annals makes at path, or nil.
func (s *Site) Generated(path urls.Path) *Page {
	page, _ := s.FindIn(path.File(), func(p *Part) bool { return !p.Written })
	return page
}
