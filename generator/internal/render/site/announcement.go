package site

import (
	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/view"
)

// Announcement returns the title, opening and cover of a release, or nil. Its URLs into the site have no host.
func (s *Site) Announcement(r *catalog.Release) *view.Announcement { return s.tree.Announcement(r) }
