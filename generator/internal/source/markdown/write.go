package markdown

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/forge"
	"github.com/annals/annals/generator/notes"
)

// sectionLevel is the level of a release's outermost sections in what Write writes.
const sectionLevel = 3

// Write writes a history as one changelog that Read reads back to the same releases.
func Write(w io.Writer, history *notes.History) error {
	out := &writer{reader: newReader(Input{})}
	out.out.WriteString("# Changelog\n")
	for _, preface := range history.Prefaces {
		out.prose(preface.Text, false)
	}
	for _, release := range history.Releases {
		out.release(release)
	}
	_, err := out.out.WriteTo(w)
	return err
}

// WritePage writes one release for people and language models to read. Unlike Write it adds no hints,
// so it need not read back exactly, and it is several times quicker.
func WritePage(release *notes.Release) []byte {
	out := &writer{reader: newReader(Input{}), page: true}
	out.release(release)
	return out.out.Bytes()
}

// writer has a reader, to learn what each piece of text would be taken for.
type writer struct {
	*reader
	out bytes.Buffer
	// under is the current section.
	under *topic
	// last is the kind of the last block written.
	last blockKind
	// page is set for WritePage.
	page bool
}

// put writes a block, after a blank line unless it continues a list.
func (w *writer) put(kind blockKind, text string) {
	if kind != item || w.last != item {
		w.out.WriteByte('\n')
	}
	w.out.WriteString(text)
	w.out.WriteByte('\n')
	w.last = kind
}

func (w *writer) release(release *notes.Release) {
	w.setRepository(forge.Of(release))
	w.under = &topic{}
	title := releaseTitle(release)
	want := releaseFields{
		release.Product, release.Version, release.Aliases, release.Title, release.Date, release.EndOfLife, release.Previous,
		release.Prerelease, release.Yanked, release.Upcoming, release.Repository, release.Forge, release.URL,
	}
	if w.page {
		w.out.WriteString("## " + title + "\n")
	} else {
		w.put(heading, "## "+title+"\n"+formatHint(hintRelease, difference(fieldsOfHeading(exportedHeading(plain(title))), want)))
	}

	parts, index := partsOf(release)
	started := 0
	for _, note := range release.Notes {
		at := index[strings.Join(note.Section, "\n")]
		for ; started <= at; started++ {
			w.start(parts[started])
		}
		w.enter(note.Section)
		w.note(note)
		parts[at].written++
		w.dueProse(parts[at])
	}
	for _, p := range parts[started:] {
		w.start(p)
	}
}

var titleEscapes = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, "&", `\&`, "#", `\#`, "\n", " ", "\r", " ")

func releaseTitle(release *notes.Release) string {
	title := strings.Join(append([]string{release.Version}, release.Aliases...), "/v")
	switch {
	case release.Version == notes.Unreleased || release.Version == "":
		title = strings.TrimSpace(titleEscapes.Replace(release.Product) + " Unreleased")
	case release.Product != "":
		title = titleEscapes.Replace(release.Product) + "@" + title
	}
	for _, part := range []string{release.Date, titleEscapes.Replace(release.Title)} {
		if part != "" {
			title += " - " + part
		}
	}
	if release.Upcoming {
		title += " (upcoming)"
	}
	if release.Yanked {
		title += " [YANKED]"
	}
	return title
}

// part is a section with all that stands in it, but for its notes.
type part struct {
	path           []string
	prose          []notes.Prose
	downloads      []notes.DownloadTable
	dependencies   []notes.Dependency
	advisories     []notes.Advisory
	notes, written int
}

// partsOf returns the sections of a release, and the index of each by its joined path.
func partsOf(release *notes.Release) ([]*part, map[string]int) {
	parts, index := []*part{{}}, map[string]int{"": 0}
	at := func(path []string) *part {
		key := strings.Join(path, "\n")
		if _, found := index[key]; !found {
			index[key], parts = len(parts), append(parts, &part{path: path})
		}
		return parts[index[key]]
	}
	for _, section := range release.Sections {
		at(section.Path).prose = section.Prose
	}
	for _, note := range release.Notes {
		at(note.Section).notes++
	}
	for _, table := range release.Downloads {
		p := at(table.Section)
		p.downloads = append(p.downloads, table)
	}
	for _, dependency := range release.Dependencies {
		p := at(dependency.Section)
		p.dependencies = append(p.dependencies, dependency)
	}
	for _, advisory := range release.Advisories {
		p := at(advisory.Section)
		p.advisories = append(p.advisories, advisory)
	}
	return parts, index
}

// start writes a section's heading, its data, and the prose before its first note.
func (w *writer) start(p *part) {
	w.enter(p.path)
	w.dueProse(p)
	for _, table := range p.downloads {
		w.put(list, downloadTable(table))
	}
	for _, advisory := range p.advisories {
		w.advisory(advisory)
	}
	for _, d := range p.dependencies {
		versions := cmp.Or(d.From, d.To)
		if d.From != "" && d.To != "" {
			versions = d.From + " → " + d.To
		}
		w.put(item, "- "+d.Name+": "+linkTo(versions, d.URL))
	}
}

func (w *writer) dueProse(p *part) {
	for len(p.prose) > 0 && min(p.prose[0].After, p.notes) <= p.written {
		w.prose(p.prose[0].Text, w.last == paragraph)
		p.prose = p.prose[1:]
	}
}

// enter makes path the current section.
func (w *writer) enter(path []string) {
	if slices.Equal(path, w.under.path) {
		return
	}
	shared := 0
	for shared < min(len(path)-1, len(w.under.path)) && path[shared] == w.under.path[shared] {
		shared++
	}
	if !w.page && (len(path) == 0 || len(path) > 4 || slices.ContainsFunc(path, w.isNoHeading)) {
		text := formatHint(hintSection, fieldsOf(sectionFields{path}))
		if len(path) > 0 {
			text += "\n###### " + titleEscapes.Replace(plain(path[len(path)-1]))
		}
		w.put(hint, text)
	} else {
		for i, title := range path[shared:] {
			w.put(heading, strings.Repeat("#", min(6, sectionLevel+shared+i))+" "+title)
		}
	}
	w.under = w.topicOf(path)
}

func (w *writer) isNoHeading(title string) bool {
	blocks := tidy(w.parse("### " + title))
	return len(blocks) != 1 || blocks[0].text != title || title == ""
}

// prose writes text between two hints, unless it is mere paragraphs that cannot be taken for anything else.
func (w *writer) prose(text string, apart bool) {
	if w.page {
		w.put(paragraph, text)
		return
	}
	blocks, closed := w.parseAlone(text)
	switch {
	case !closed:
		fence := "~~~" + strings.Repeat("~", strings.Count(text, "~"))
		w.put(hint, formatHint(hintVerbatim, nil)+"\n"+fence+"\n"+text+"\n"+fence+"\n"+formatHint(hintEnd, nil))
	case apart || w.under == nil || slices.ContainsFunc(blocks, isNotPlain):
		w.put(hint, formatHint(hintProse, nil)+"\n\n"+text+"\n\n"+formatHint(hintEnd, nil))
	default:
		w.put(paragraph, text)
	}
}

func isNotPlain(b *block) bool {
	return b.kind != paragraph || strings.Contains(b.text, "|") || strings.HasPrefix(b.text, "<")
}

// parse reads a piece of text without what the pieces before it defined.
func (w *writer) parse(text string) []*block {
	clear(w.links.targets)
	w.links.room, w.result.Diagnostics = len(text), nil
	return w.reader.parse(normalize(text), 1, 0)
}

// reachesOut reports whether the text just parsed would change how others are read.
func (w *writer) reachesOut(text string) bool {
	return len(w.links.targets) > 0 || strings.Contains(text, hintStart)
}

// parseAlone returns the blocks of a text, and whether all of them end with it.
func (w *writer) parseAlone(text string) ([]*block, bool) {
	end := formatHint(hintEnd, nil)
	blocks := w.parse(text + "\n\n" + end)
	if len(blocks) == 0 || blocks[len(blocks)-1].text != end || w.reachesOut(text) {
		return nil, false
	}
	return blocks[:len(blocks)-1], true
}

func (w *writer) advisory(want notes.Advisory) {
	level := strings.Repeat("#", min(6, sectionLevel+len(want.Section)))
	text := level + " " + strings.Join(strings.Fields(strings.TrimSuffix(want.ID+": "+want.Title, ": ")), " ")
	if w.page {
		w.put(heading, strings.TrimSpace(text+"\n\n"+want.Text))
		return
	}
	blocks, closed := w.parseAlone(text + "\n\n" + want.Text)
	if closed {
		text += "\n\n" + want.Text
	} else {
		blocks, _ = w.parseAlone(text)
	}
	want.Section, want.Anchors, want.Source = nil, nil, notes.Position{}
	w.put(hint, formatHint(hintAdvisory, difference(shownAdvisory(blocks), want))+"\n\n"+text+"\n\n"+formatHint(hintEnd, nil))
}

func downloadTable(table notes.DownloadTable) string {
	var columns []string
	for _, file := range table.Files {
		for _, hash := range file.Hashes {
			columns = addOnce(columns, hash.Algorithm)
		}
		if len(file.Variants) > 0 {
			columns = addOnce(columns, architecturesColumn)
		}
	}
	if columns == nil {
		columns = []string{architecturesColumn}
	}
	lines := []string{"| file | " + strings.Join(columns, " | ") + " |", strings.Repeat("| --- ", len(columns)+1) + "|"}
	for _, file := range table.Files {
		row := make([]string, len(columns))
		for _, hash := range file.Hashes {
			row[slices.Index(columns, hash.Algorithm)] = hash.Value
		}
		for _, variant := range file.Variants {
			at := slices.Index(columns, architecturesColumn)
			row[at] = strings.TrimPrefix(row[at]+", "+linkTo(variant.Title, variant.URL), ", ")
		}
		lines = append(lines, "| "+linkTo(file.Name, file.URL)+" | "+strings.Join(row, " | ")+" |")
	}
	return strings.Join(lines, "\n")
}

func linkTo(label, url string) string {
	if url == "" {
		return label
	}
	return "[" + label + "](" + url + ")"
}
