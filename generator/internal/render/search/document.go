package search

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/notes"
)

// The labels of results that are no ordinary change. An ordinary one has its kind.
const (
	labelAction   = "action-required"
	labelAdvisory = "advisory"
	labelProse    = "prose"
	labelDoc      = "doc"
)

// document is one possible result: the notes of a change that say the same thing, an advisory, a part of a release's
// prose or a section of a page.
type document struct {
	title, text string
	// also holds more texts that find it: other spellings of the text, numbers of PRs and issues.
	also []string
	// places are highest release first, until lead has put the one to show first.
	places []place
}

// place is where a document stands. Filters choose among places, so that a result opens the very note that passed them.
type place struct {
	link, label string
	// text is empty where it is the document's.
	text string
	pr   int
	// release is nil for a hand-written page.
	release *catalog.Release
	// overtaken marks a pre-release whose series has the document in a later release.
	overtaken bool
	facets    []facet
}

// facet is what a filter asks for, such as sig:node.
type facet struct{ name, value string }

func (d *document) add(p place) {
	if last := len(d.places) - 1; last >= 0 && p.release.Prerelease {
		p.overtaken = d.places[last].release.Series == p.release.Series
	}
	d.places = append(d.places, p)
}

// collect returns the documents in the order that breaks ties: hand-written pages, then the newest first.
func collect(in Input) []*document {
	pages := pageDocuments(in.Docs)
	age := ages(in.Catalog)
	byAge := make([][]*document, len(age))
	for _, d := range slices.Concat(announcements(in), advisories(in), wordings(in), prose(in.Catalog)) {
		// A new release must not reorder the old notes, so a settled place decides where there is one.
		rank := age[d.places[max(0, d.settledPlace())].release.Index]
		byAge[rank] = append(byAge[rank], d)
		d.lead()
	}
	return append(pages, slices.Concat(byAge...)...)
}

// lead puts the highest final release first: it has the original of a backport, and the text that was edited last.
func (d *document) lead() {
	if i := slices.IndexFunc(d.places, func(p place) bool { return !p.release.Prerelease }); i > 0 {
		first := d.places[i]
		copy(d.places[1:], d.places[:i])
		d.places[0] = first
	}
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

// wordings gives a document for each thing that the notes of a change say.
func wordings(in Input) []*document {
	var documents []*document
	seen := make(map[catalog.Wording]*document, len(in.Catalog.Entries))
	for _, entry := range in.Catalog.Entries {
		wording, text := in.Catalog.WordingOf(entry), in.Plain(entry)
		d := seen[wording]
		if d == nil {
			d = &document{text: text, also: relatedPRs(in.Catalog.ChangeOf(entry))}
			seen[wording], documents = d, append(documents, d)
		}
		p := notePlace(entry)
		if text != d.text {
			p.text, d.also = text, append(d.also, text)
		}
		d.add(p)
		d.also = append(append(d.also, catalog.Components(entry.Note)...), entry.Tickets...)
		for _, number := range slices.Concat(entry.PRs, entry.Issues()) {
			d.also = append(d.also, strconv.Itoa(number))
		}
	}
	for _, d := range documents {
		slices.Sort(d.also)
		d.also = slices.Compact(d.also)
	}
	return documents
}

// relatedPRs returns the numbers of a change's PRs, so that a backport's finds the original however that is worded.
// A change of very many notes or PRs has none, since each of its wordings would repeat them all.
func relatedPRs(change *catalog.Change) (numbers []string) {
	const maxRelated = 32
	if len(change.Entries) == 1 || len(change.Entries) > maxRelated {
		return nil
	}
	if prs := change.PRs(); len(prs) <= maxRelated {
		for _, pr := range prs {
			numbers = append(numbers, strconv.Itoa(pr))
		}
	}
	return numbers
}

func notePlace(e *catalog.Entry) place {
	p := place{link: link(e.Release.Path(), e.ID), release: e.Release, facets: make([]facet, 0, 4)}
	addFacets := func(name string, values ...string) {
		for _, value := range values {
			p.facets = append(p.facets, facet{name, value})
		}
	}
	addFacets("sig", e.SIGs...)
	addFacets("kind", e.Kinds...)
	addFacets("author", e.Authors...)
	addFacets("area", e.Areas...)
	addFacets("component", catalog.Components(e.Note)...)
	if len(e.PRs) > 0 {
		p.pr = e.PRs[0]
	}
	if len(e.Kinds) > 0 {
		p.label = e.Kinds[0]
	}
	if e.IsSecurityFix() {
		p.label = notes.KindSecurity
	}
	if e.ActionRequired {
		p.label = labelAction
		addFacets("kind", labelAction)
	}
	return p
}

// advisories gives one document for each vulnerability, which leads to its page.
func advisories(in Input) []*document {
	var documents []*document
	seen := map[string]*document{}
	for _, release := range in.Catalog.Releases {
		for _, advisory := range release.Advisories {
			id := cmp.Or(advisory.ID, advisory.Title)
			if seen[id] == nil {
				d := &document{title: strings.Trim(advisory.ID+": "+markup.Plain(advisory.Title), ": "), text: markup.Plain(advisory.Text)}
				seen[id], documents = d, append(documents, d)
			}
			page := release.Path()
			if s := in.Subjects.Lookup(subject.CVE, advisory.ID); s != nil {
				page = s.Path()
			}
			seen[id].add(place{link: link(page, ""), label: labelAdvisory, release: release, facets: []facet{{"kind", notes.KindSecurity}}})
		}
	}
	return documents
}

func announcements(in Input) (documents []*document) {
	for _, release := range in.Catalog.Releases {
		for _, doc := range in.Announcements[release] {
			at := place{link: link(doc.Path, doc.Anchor), label: labelProse, release: release}
			for _, passage := range passages(doc.Text) {
				documents = append(documents, &document{title: doc.Title, text: passage, places: []place{at}})
			}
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
				parts = proseDocuments(section, markdown)
				seen[markdown], documents = parts, append(documents, parts...)
			}
			for _, d := range parts {
				d.add(place{link: link(release.Path(), anchorOf(section)), label: labelProse, release: release})
			}
		}
	}
	return documents
}

func anchorOf(section *notes.Section) string {
	if len(section.Path) == 0 || len(section.Anchors) == 0 {
		return ""
	}
	return section.Anchors[0]
}

func proseOf(section *notes.Section) string {
	texts := make([]string, len(section.Prose))
	for i, prose := range section.Prose {
		texts[i] = prose.Text
	}
	return strings.Join(texts, "\n\n")
}

func proseDocuments(section *notes.Section, markdown string) []*document {
	text := markup.Plain(markdown)
	if text == "" {
		return nil
	}
	title := ""
	if len(section.Path) > 0 {
		title = markup.Plain(section.Path[len(section.Path)-1])
	}
	var documents []*document
	for _, passage := range passages(text) {
		documents = append(documents, &document{title: title, text: passage})
	}
	return documents
}

func link(page urls.Path, anchor string) string {
	href := string(page)
	for i := range len(page) {
		// Escaping is slow, and few paths need it.
		if c := page[i]; !scan.IsLower(c) && !scan.IsDigit(c) && !isJoiner(c) {
			href = page.Escaped()
			break
		}
	}
	if anchor == "" {
		return href
	}
	return href + "#" + anchor
}
