package planner

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/notes"
)

// SuffixOf returns the query and the fragment of a link.
func SuffixOf(link *url.URL) string {
	return (&url.URL{RawQuery: link.RawQuery}).String() + FragmentOf(link)
}

// FeedURL is that of the feed beside a page, or empty if the site has no feeds.
func (s *Site) FeedURL(page urls.Path) string {
	if !s.IsPublished() {
		return ""
	}
	return s.Base.Link(urls.Feed(page))
}

// IsUsersPage reports whether the user has a page or a file at path.
func (s *Site) IsUsersPage(path urls.Path) bool {
	_, asPage := s.UserPlace(strings.TrimSuffix(string(path), "/"))
	_, asFile := s.UserPlace(path.File())
	return asPage || asFile
}

// FolderOwner describes the product or the type of subject that has a folder at the site's root, or returns "".
// A page of annals whose folder is not among urls.Reserved must yield to it.
func (s *Site) FolderOwner(slug string) string {
	for _, product := range s.Catalog.Products {
		if product.Slug == slug {
			return "the product " + strconv.Quote(product.Name)
		}
	}
	if slices.Contains(s.SortSlugs(), slug) {
		return "the [[subject]] " + strconv.Quote(slug)
	}
	return ""
}

// TicketURL is the URL that the note links for a ticket, or else the configured tracker's.
func (s *Site) TicketURL(e *catalog.Entry, ticket string) string {
	for _, ref := range e.Refs {
		if ref.Type == notes.RefTicket && strings.EqualFold(ref.ID, ticket) && ref.URL != "" {
			return markup.SafeURL(ref.URL)
		}
	}
	return s.TrackerURL(ticket)
}

// TermLinks lead to the terms of the given names.
func (s *Site) TermLinks(facet *catalog.Facet, names []string) []view.Link {
	var links []view.Link
	for _, name := range names {
		links = append(links, s.TermLink(facet.Term(name)))
	}
	return links
}

// TermLink leads to the page of a term.
func (s *Site) TermLink(term *catalog.Term) view.Link {
	link, found := s.links.Load(term)
	if !found {
		link = s.Link(s.TermName(term), term.Path())
		s.links.Store(term, link)
	}
	return link.(view.Link)
}

// PRLink leads to the site's page for a PR of a release, or upstream if there is none.
func (s *Site) PRLink(r *catalog.Release, number int) view.Link {
	repository, digits := forge.Of(r.Release), strconv.Itoa(number)
	if pr := s.Index.PullRequest(r.Repository, number); pr != nil {
		return s.Link(repository.PRSign()+digits, pr.Path())
	}
	return view.Link{Text: repository.PRSign() + digits, URL: repository.PullRequest(digits)}
}

// RevertLink leads to the note that undoes a change.
func (s *Site) RevertLink(revert catalog.Revert) view.Link {
	key := "reverted_in"
	if revert.Partial {
		key = "partly_reverted_in"
	}
	return view.Link{Text: s.Words.Text(key, "Version", s.VersionText(revert.Release)), URL: s.NoteLink(revert.Entry).URL}
}

// ProofLink says that a commit confirms something, and leads to it. It is empty if the commit is.
func (s *Site) ProofLink(r *catalog.Release, commit string) view.Link {
	if commit == "" {
		return view.Link{}
	}
	return view.Link{Text: s.Words.Text("confirmed_by_git", "Commit", forge.ShortHash(commit)), URL: forge.Of(r.Release).Commit(commit)}
}

// ProductCrumbs lead to a product's home, if it has one of its own.
func (s *Site) ProductCrumbs(product *catalog.Product) []view.Link {
	if product.Name == "" {
		return nil
	}
	return []view.Link{s.Link(product.Name, urls.Product(product.Slug))}
}

// Neighbour returns the release so many places lower in the same product, or nil.
func (s *Site) Neighbour(r *catalog.Release, lower int) *catalog.Release {
	if i := r.Index + lower; i >= 0 && i < len(s.Catalog.Releases) && s.Catalog.Releases[i].Owner == r.Owner {
		return s.Catalog.Releases[i]
	}
	return nil
}

// UpgradeURL opens the comparison of two releases.
func (s *Site) UpgradeURL(from, to *catalog.Release) string {
	return s.Base.Link(urls.Upgrade(to.Owner.Slug)) + "?" + url.Values{"from": {from.Version}, "to": {to.Version}}.Encode()
}

// UpgradeFromURL opens the comparison of a release with the latest. It does not name that, so it never changes.
func (s *Site) UpgradeFromURL(from *catalog.Release) string {
	return s.Base.Link(urls.Upgrade(from.Owner.Slug)) + "?" + url.Values{"from": {from.Version}}.Encode()
}

// FragmentOf returns the fragment of a link with its #, or "".
func FragmentOf(link *url.URL) string {
	if link.Fragment == "" {
		return ""
	}
	return "#" + link.EscapedFragment()
}

// UserPlace finds a hand-written page, by its file or its path, or a file of content/ or static/.
func (s *Site) UserPlace(name string) (urls.Path, bool) {
	if s.Theme.Static[name] != "" {
		return urls.Path(name), true
	}
	if s.Theme.Static[path.Join(name, "index.html")] != "" {
		return urls.OfFile(path.Join(name, "index.html")), true
	}
	return s.Content.PlaceOf(name)
}

// SubjectURL is that of a subject's page, or empty if there is none.
func (s *Site) SubjectURL(sort, name string) string {
	if found := s.Subjects().Lookup(sort, name); found != nil {
		return s.Base.Link(found.Path())
	}
	return ""
}

// TrackerURL is that of a ticket in a configured tracker, or empty.
func (s *Site) TrackerURL(ticket string) string {
	for _, tracker := range s.Catalog.Config.Trackers {
		if href, _ := tracker.Link(ticket); href != "" {
			return href
		}
	}
	return ""
}

// CanUpgrade reports whether a product has two releases to compare.
func CanUpgrade(product *catalog.Product) bool {
	return len(product.Releases) > 1 && len(product.Series) > 0 && !HasPosts(product)
}

// AreComparable reports whether two neighbouring series get a static page: both need a stable release.
func AreComparable(from, to *catalog.Series) bool { return from.Latest != nil && to.Latest != nil }

// SeriesUpgradeLink leads to the comparison of two neighbouring series.
func (s *Site) SeriesUpgradeLink(from, to *catalog.Series) view.Link {
	return s.Link(s.Words.Text("upgrade_between", "From", from.Name, "To", to.Name), urls.SeriesUpgrade(to.Product.Slug, from.Name, to.Name))
}

// ArchiveRow leads to a snapshot.
func (s *Site) ArchiveRow(archive Archive) view.Archive {
	row := view.Archive{Text: WithProduct(&catalog.Product{Name: archive.Product}, archive.Version), Download: s.Base.Link(archive.Download)}
	if archive.Site != "" {
		row.Site = s.Base.Link(archive.Site)
	}
	return row
}
