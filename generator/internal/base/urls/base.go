package urls

import (
	"net/url"
	"strings"
)

// Placeholder is the root of links whose real root is known only later: in a snapshot, where it differs by page,
// and in a Hugo export, where it depends on the mount.
const Placeholder = "/annals-root-5c1e9b7d/"

// Base is where a site is published.
type Base struct {
	// Origin is the scheme and host, if they are known.
	Origin string
	// Root is the escaped path of the home page. It starts and ends with a slash.
	Root string
	// NameIndex makes links name index.html, as file:// needs.
	NameIndex bool
}

// NewBase splits a base URL that the configuration has checked.
func NewBase(href string) Base {
	parsed, err := url.Parse(href)
	if err != nil {
		return Base{Root: "/"}
	}
	base := Base{Root: strings.TrimSuffix(parsed.EscapedPath(), "/") + "/"}
	if parsed.Host != "" {
		base.Origin = parsed.Scheme + "://" + parsed.Host
	}
	return base
}

// Link is the URL by which pages link to p.
func (b Base) Link(p Path) string {
	if b.NameIndex {
		p = Path(p.File())
	}
	return b.Root + p.Escaped()
}

// Absolute is p's URL with the host, if that is known.
func (b Base) Absolute(p Path) string { return b.Origin + b.Link(p) }
