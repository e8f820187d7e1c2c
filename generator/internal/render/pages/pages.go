// Package pages holds what the families of pages in its folders have in common. Each family has a function Add,
// which tree calls with a Context.
package pages

import (
	"github.com/annals/annals/generator/internal/render/manual"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/planner"
)

// Context is what a family plans its pages with.
type Context struct {
	*planner.Site
	Notes  *notehtml.Writer
	Manual *manual.Set
}
