package fragment

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/internal/read/syntax/rst"
)

var scriv = tool{places: scrivPlaces, holds: scrivHolds, read: readScriv}

var (
	scrivCategories = []string{"Removed", "Added", "Changed", "Deprecated", "Fixed", "Security"}
	// scrivName matches the names that `scriv create` gives: 20260101_120000_ada_fix.md.
	scrivName = regexp.MustCompile(`^\d{8}_\d{6}`)
	// scrivSection matches scriv's part of an INI file. Its group is the lines up to the next section.
	scrivSection = regexp.MustCompile(`(?m)^\[(?:tool\.)?scriv\]\s*\n((?:[^\[\n].*\n?|\n)*)`)
	iniValue     = regexp.MustCompile(`(?m)^(\w+) *[=:] *(.*?)\s*$`)
)

func scrivPlaces(p *project) []*Folder {
	var settings table
	merge := func(more table) {
		if more != nil && settings == nil {
			settings = table{}
		}
		maps.Copy(settings, more)
	}
	directory := func() string { return cmp.Or(settings.text("fragment_directory"), "changelog.d") }
	// A later file overrules an earlier one, in scriv's own order.
	merge(p.scrivINI("setup.cfg"))
	merge(p.scrivINI("tox.ini"))
	merge(p.tomlSettings("scriv", "pyproject.toml"))
	merge(p.scrivINI(path.Join(directory(), "scriv.ini")))
	folder := &Folder{Name: directory(), isGuess: settings == nil, ignored: []string{settings.text("skip_fragments")}}
	for _, category := range scrivCategories {
		folder.Types = append(folder.Types, Type{Name: category, Title: category})
	}
	return []*Folder{folder}
}

// scrivINI returns the one-line values of scriv's section of an INI file, or nil if it has none.
func (p *project) scrivINI(name string) table {
	section := scrivSection.FindSubmatch(charset.Decode(p.read(name)).Bytes)
	if section == nil {
		return nil
	}
	values := table{}
	for _, pair := range iniValue.FindAllSubmatch(section[1], -1) {
		values[strings.ToLower(string(pair[1]))] = string(pair[2])
	}
	return values
}

func scrivHolds(f *Folder, name string) bool {
	return inFolder(".md", ".rst")(f, name) && !matchesAny(f.ignored, name) && (!f.isGuess || scrivName.MatchString(name))
}

// readScriv reads a piece of a changelog: headings name the categories, and each bullet or paragraph is a note.
func readScriv(r *reading) {
	parse := markdown.Parse
	if path.Ext(r.name) == ".rst" {
		parse = rst.Parse
	}
	category := kinds.OtherTitle
	var pending [][]*syntax.Block
	flush := func() {
		for _, blocks := range pending {
			r.addUnder(category, blocks)
		}
		pending = nil
	}
	for _, block := range r.parse(parse, r.text, 1) {
		switch {
		case block.Kind == syntax.Heading:
			flush()
			category = markup.Plain(block.Text)
		case block.Kind == syntax.List:
			for _, item := range block.Children {
				pending = append(pending, slices.Clip(item.Children))
			}
		case block.Kind == syntax.Paragraph || len(pending) == 0:
			pending = append(pending, []*syntax.Block{block})
		default: // code or a quotation belongs to the note above it
			pending[len(pending)-1] = append(pending[len(pending)-1], block)
		}
	}
	flush()
}

// addUnder adds a note under a heading, which scriv publishes whether or not it is a configured category.
func (r *reading) addUnder(title string, blocks []*syntax.Block) {
	text := markup.WithoutComments(syntax.Markdown(blocks...))
	if strings.TrimSpace(text) == "" {
		return
	}
	rank := slices.IndexFunc(r.Types, func(t Type) bool { return t.Name == title })
	if rank < 0 {
		rank = len(r.Types)
	}
	r.addNote(title, Type{Name: title, Title: title}.meaning(), rank, text, blocks[0].Line)
}
