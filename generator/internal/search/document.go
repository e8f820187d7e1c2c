package search

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/markup"
	"github.com/annals/annals/generator/internal/subject"
	"github.com/annals/annals/generator/internal/urls"
	"github.com/annals/annals/generator/notes"
)

// The labels of results that are no ordinary change. An ordinary one has its kind.
const (
	labelAction   = "action-required"
	labelAdvisory = "advisory"
	labelProse    = "prose"
	labelDoc      = "doc"
)

// document is one possible result: a change, an advisory, a part of a release's prose or a section of a page.
type document struct {
	link, title, text, label string
	pr                       int
	// releases are highest first.
	releases []*catalog.Release
	// also holds more texts that find it: other wordings, numbers of PRs.
	also   []string
	facets []facet
}

// facet is what a filter asks for, such as sig:node.
type facet struct{ name, value string }

// collect returns the documents in the order that settles ties: hand-written pages, then the newest first.
func collect(in Input) []*document {
	var documents []*document
	for _, doc := range in.Docs {
		for _, text := range passages(doc.Text) {
			documents = append(documents, &document{link: link(doc.Path, doc.Anchor), title: doc.Title, text: text, label: labelDoc})
		}
	}
	pages := len(documents)
	documents = append(documents, advisories(in)...)
	for _, change := range in.Catalog.Changes() {
		documents = append(documents, changeDocument(change, in.Plain))
	}
	documents = append(documents, prose(in.Catalog)...)

	age := ages(in.Catalog)
	byAge := make([][]*document, len(age))
	for _, d := range documents[pages:] {
		rank := age[d.releases[0].Index]
		byAge[rank] = append(byAge[rank], d)
	}
	return append(documents[:pages], slices.Concat(byAge...)...)
}

// ages ranks the releases, newest first: by version within a product, and by date between products.
func ages(c *catalog.Catalog) []int {
	dates := make([]string, len(c.Releases))
	for _, product := range c.Products {
		latest := ""
		for _, release := range slices.Backward(product.Releases) {
			latest = max(latest, release.Date)
			dates[release.Index] = latest
		}
	}
	ordered := slices.Clone(c.Releases)
	slices.SortStableFunc(ordered, func(a, b *catalog.Release) int { return strings.Compare(dates[b.Index], dates[a.Index]) })
	age := make([]int, len(ordered))
	for rank, release := range ordered {
		age[release.Index] = rank
	}
	return age
}

func changeDocument(change *catalog.Change, plain func(*catalog.Entry) string) *document {
	main := change.Main
	d := &document{link: link(main.Release.Path(), main.ID), text: plain(main), facets: make([]facet, 0, 4)}
	if len(main.Kinds) > 0 {
		d.label = main.Kinds[0]
	}
	if len(main.PRs) > 0 {
		d.pr = main.PRs[0]
	}
	for _, entry := range change.Entries {
		d.releases = append(d.releases, entry.Release)
		if entry.Text != main.Text {
			d.also = append(d.also, plain(entry))
		}
		if entry.Component != "" {
			d.also = append(d.also, entry.Component)
		}
		d.also = append(d.also, entry.Tickets...)
		for _, pr := range entry.PRs {
			d.also = append(d.also, strconv.Itoa(pr))
		}
		d.addFacets("sig", entry.SIGs...)
		d.addFacets("kind", entry.Kinds...)
		d.addFacets("author", entry.Authors...)
		d.addFacets("area", entry.Areas...)
		d.addFacets("component", entry.Component)
		if entry.ActionRequired {
			d.label = labelAction
			d.addFacets("kind", labelAction)
		}
	}
	slices.SortFunc(d.releases, func(a, b *catalog.Release) int { return a.Index - b.Index })
	d.releases = slices.Compact(d.releases)
	slices.Sort(d.also)
	d.also = slices.Compact(d.also)
	return d
}

func (d *document) addFacets(name string, values ...string) {
	for _, value := range values {
		if f := (facet{name, value}); value != "" && !slices.Contains(d.facets, f) {
			d.facets = append(d.facets, f)
		}
	}
}

func (d *document) addRelease(release *catalog.Release) {
	if len(d.releases) == 0 || d.releases[len(d.releases)-1] != release {
		d.releases = append(d.releases, release)
	}
}

// advisories gives one document for each vulnerability, which leads to its page.
func advisories(in Input) []*document {
	var documents []*document
	seen := map[string]*document{}
	for _, release := range in.Catalog.Releases {
		for _, advisory := range release.Advisories {
			id := cmp.Or(advisory.ID, advisory.Title)
			if seen[id] == nil {
				d := &document{
					link:  link(release.Path(), ""),
					title: strings.Trim(advisory.ID+": "+markup.Plain(advisory.Title), ": "),
					text:  markup.Plain(advisory.Text),
					label: labelAdvisory,
				}
				if s := in.Subjects.Lookup(subject.CVE, advisory.ID); s != nil {
					d.link = link(s.Path(), "")
				}
				d.addFacets("kind", notes.KindSecurity)
				seen[id], documents = d, append(documents, d)
			}
			seen[id].addRelease(release)
		}
	}
	return documents
}

// prose gives documents for the text between notes. What several releases repeat is found once.
func prose(c *catalog.Catalog) []*document {
	var documents []*document
	seen := map[string][]*document{}
	for _, release := range c.Releases {
		for _, section := range release.Sections {
			markdown := proseOf(section)
			parts, ok := seen[markdown]
			if !ok {
				parts = proseDocuments(release, section, markdown)
				seen[markdown], documents = parts, append(documents, parts...)
			}
			for _, d := range parts {
				d.addRelease(release)
			}
		}
	}
	return documents
}

func proseOf(section *notes.Section) string {
	texts := make([]string, len(section.Prose))
	for i, prose := range section.Prose {
		texts[i] = prose.Text
	}
	return strings.Join(texts, "\n\n")
}

func proseDocuments(release *catalog.Release, section *notes.Section, markdown string) []*document {
	text := markup.Plain(markdown)
	if text == "" {
		return nil
	}
	title, anchor := "", ""
	if len(section.Path) > 0 {
		title = markup.Plain(section.Path[len(section.Path)-1])
	}
	if len(section.Path) > 0 && len(section.Anchors) > 0 {
		anchor = section.Anchors[0]
	}
	var documents []*document
	for _, passage := range passages(text) {
		documents = append(documents, &document{link: link(release.Path(), anchor), title: title, text: passage, label: labelProse})
	}
	return documents
}

func link(page urls.Path, anchor string) string {
	address := string(page)
	for i := range len(page) {
		// Escaping is slow, and few paths need it.
		if c := page[i]; !isLower(c) && !isDigit(c) && !isJoiner(c) {
			address = page.Escaped()
			break
		}
	}
	if anchor == "" {
		return address
	}
	return address + "#" + anchor
}
