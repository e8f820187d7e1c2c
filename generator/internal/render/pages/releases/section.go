package releases

import (
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/notes"
)

// sectionWriter turns the outline of one release into views.
type sectionWriter struct {
	builder
	release *catalog.Release
	// ids holds the ids of the page: false while one is only reserved for a heading of the source. It is nil where
	// several releases share a page, whose headings then get none.
	ids      map[string]bool
	contents []view.Heading
	// stages get a section after the pressing ones.
	stages     []view.StageGroup
	foldsMinor bool
}

func (b builder) newSectionWriter(r *catalog.Release) *sectionWriter {
	w := &sectionWriter{builder: b, release: r, ids: map[string]bool{}, foldsMinor: foldsMinor(r)}
	for _, section := range r.Sections {
		for _, anchor := range section.Anchors {
			w.ids[anchor] = false
		}
	}
	for _, advisory := range r.Advisories {
		for _, anchor := range advisory.Anchors {
			w.ids[anchor] = true // the advisory itself has it
		}
	}
	for _, entry := range r.Entries {
		w.ids[entry.ID] = true
	}
	return w
}

// listHeadings starts the table of contents with the headings of a hand-written text, and keeps their ids for them.
func (w *sectionWriter) listHeadings(text *docs.Page) {
	for _, section := range text.Outline().Sections {
		if w.ids[section.ID] = true; section.Level == 2 {
			w.contents = append(w.contents, view.Heading{Text: section.Title, ID: section.ID})
		}
	}
}

// claim returns those of the source's anchors that the page does not have yet.
func (w *sectionWriter) claim(anchors []string) []string {
	return slices.DeleteFunc(slices.Clone(anchors), func(anchor string) bool {
		if w.ids == nil || anchor == "" || w.ids[anchor] {
			return true
		}
		w.ids[anchor] = true
		return false
	})
}

// newID makes an id from a title, unlike the source's anchors, whose numbers shift as releases are added.
func (w *sectionWriter) newID(title string, own []string) string {
	if w.ids == nil {
		return ""
	}
	slug := cmp.Or(urls.Slug(title), "section")
	for id, n := slug, 2; ; id, n = slug+"--"+strconv.Itoa(n), n+1 {
		if used, known := w.ids[id]; !known || !used && slices.Contains(own, id) {
			w.ids[id] = true
			return id
		}
	}
}

// sections gives what is directly under the release's own heading, then its top sections at the given level.
func (w *sectionWriter) sections(root *heading, level int) []view.Section {
	var sections []view.Section
	lead := view.Section{Blocks: w.blocks(root)}
	// Prose introduces the release, but notes that have no heading come after the urgent ones.
	// A list that a colon announces belongs to the prose.
	firstNotes := slices.IndexFunc(lead.Blocks, func(b view.Block) bool { return b.Notes != nil })
	var rest []view.Section
	if firstNotes == 0 || firstNotes > 0 && !strings.HasSuffix(lead.Blocks[firstNotes-1].ProseHTML, ":</p>") {
		rest, lead.Blocks = []view.Section{{Blocks: lead.Blocks[firstNotes:]}}, lead.Blocks[:firstNotes]
	}
	if len(lead.Blocks) > 0 {
		sections = append(sections, lead)
	}
	for _, child := range root.children {
		if child.class != urgentClass && child.class != securityClass {
			sections, rest = slices.Concat(sections, w.takeStages(level), rest), nil
		}
		sections = append(sections, w.section(child, level, 0))
	}
	return slices.Concat(sections, w.takeStages(level), rest)
}

// takeStages returns the section of the stages the first time that it is called, if there are any.
func (w *sectionWriter) takeStages(level int) []view.Section {
	if len(w.stages) == 0 {
		return nil
	}
	title := w.Words.Text("section_stages")
	section := view.Section{ID: w.newID(title, nil), HeadingHTML: headingHTML(level, html.EscapeString(title)), Stages: w.stages}
	w.contents, w.stages = append(w.contents, view.Heading{Text: title, ID: section.ID}), nil
	return []view.Section{section}
}

func headingHTML(level int, titleHTML string) string {
	tag := "h" + strconv.Itoa(min(6, level))
	return "<" + tag + ">" + titleHTML + "</" + tag + ">"
}

func (w *sectionWriter) section(h *heading, level, depth int) view.Section {
	linker := w.Notes.Linker(notehtml.OriginOf(w.release, ""), nil)
	linker.Find = nil
	title, n := markup.Inline(h.title, linker), h.count()
	section := view.Section{ID: w.newID(title.Plain, h.anchors), Class: h.class, Blocks: w.blocks(h)}
	section.Anchors = w.claim(h.anchors)
	isMinor := w.foldsMinor && depth <= 1 && n.notes > 0 && n.minor == n.notes
	if section.Folded = h.isFoldedClass() || isMinor; section.Folded {
		section.Count = w.Words.Number(n.notes + n.dependencies + n.downloads)
		title.HTML = html.EscapeString(title.Plain) // a link cannot be inside the control that unfolds it
	}
	section.HeadingHTML = headingHTML(level+depth, title.HTML)
	if depth <= 1 {
		w.contents = append(w.contents, view.Heading{Text: title.Plain, ID: section.ID, Nested: depth == 1})
	}
	listed := len(w.contents)
	for _, child := range h.children {
		section.Sections = append(section.Sections, w.section(child, level, depth+1))
	}
	if section.Folded {
		w.contents = w.contents[:listed]
	}
	return section
}

func (w *sectionWriter) blocks(h *heading) []view.Block {
	var blocks []view.Block
	done := 0
	addNotes := func(upTo int) {
		var list []*view.Note
		for ; done < min(upTo, len(h.entries)); done++ {
			if h.entries[done] != nil {
				list = append(list, w.Notes.InRelease(h.entries[done]))
			}
		}
		if list != nil {
			blocks = append(blocks, view.Block{Notes: w.Notes.JoinNotes(list)})
		}
	}
	for _, prose := range h.prose {
		addNotes(prose.After)
		if text := markup.Render(prose.Text, w.Notes.Linker(notehtml.OriginOf(w.release, prose.Source.File), nil)); text.HTML != "" {
			blocks = append(blocks, view.Block{ProseHTML: text.HTML})
		}
	}
	addNotes(len(h.entries))
	for _, advisory := range h.advisories {
		item := w.Notes.Advisory(catalog.AdvisoryItem{Advisory: &advisory, Release: w.release})
		if item.Anchor = w.newID(advisory.ID, nil); w.ids != nil {
			item.Anchors = advisory.Anchors
		}
		blocks = append(blocks, view.Block{Advisories: []view.Advisory{item}})
	}
	if len(h.dependencies) > 0 {
		blocks = append(blocks, view.Block{Dependencies: w.Notes.JoinDependencies(w.Notes.Dependencies(h.dependencies))})
	}
	for _, table := range h.downloads {
		blocks = append(blocks, view.Block{Downloads: w.Notes.JoinDownloads(downloads(table))})
	}
	return blocks
}

func downloads(table notes.DownloadTable) []view.Download {
	rows := make([]view.Download, len(table.Files))
	for i, file := range table.Files {
		rows[i] = view.Download{Text: file.Name, URL: markup.SafeURL(file.URL)}
		for _, hash := range file.Hashes {
			rows[i].Hashes = append(rows[i].Hashes, view.Hash{Name: hash.Algorithm, Value: hash.Value})
		}
		for _, variant := range file.Variants {
			rows[i].Variants = append(rows[i].Variants, view.Link{Text: variant.Title, URL: markup.SafeURL(variant.URL)})
		}
		rows[i].HTML = notehtml.DownloadRow(rows[i])
	}
	return rows
}
