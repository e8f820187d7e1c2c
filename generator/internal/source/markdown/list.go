package markdown

import (
	"slices"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/kinds"
	"github.com/annals/annals/generator/notes"
)

// readList reads the bullets of a list. With onlyPRs, those without a PR are prose.
func (b *builder) readList(l *block, under *topic, onlyPRs bool) {
	for _, bullet := range l.children {
		if dependency, ok := parseDependency(bullet, under); ok {
			b.addDependency(dependency, under)
			continue
		}
		switch {
		case len(bullet.children) == 0:
		case onlyPRs && !b.hasPR(bullet, under), isPlaceholder(bullet), strings.HasPrefix(bullet.opening(), "[") && isContents(bullet):
			b.addProse(bullet, under)
		default:
			b.readBullet(bullet, under, onlyPRs)
		}
	}
}

func (b *builder) hasPR(bullet *block, under *topic) bool {
	if under.role == thanks {
		return bullet.strength() == strong
	}
	for leaf := range bullet.leaves() {
		if leaf.trailer != nil && slices.ContainsFunc(leaf.trailer.mentions, func(m mention) bool { return m.Type == notes.RefPR }) {
			return true
		}
		for s := range spans(leaf.text) {
			if link, ok := parseForgeLink(s.url); ok && link.sort == notes.RefPR && strings.EqualFold(link.name, b.ownName) {
				return true
			}
		}
	}
	return false
}

// isPlaceholder reports whether a bullet only says that there are no notes, or names a package that has none.
func isPlaceholder(bullet *block) bool {
	text := bullet.opening()
	if len(text) > 80 || len(bullet.children) > 1 {
		return false
	}
	if strings.HasPrefix(text, "`") && strings.Contains(text[min(2, len(text)):], "@") {
		return packageList.MatchString(text)
	}
	text = strings.ToLower(strings.Trim(text, "_*. "))
	return strings.HasPrefix(text, "nothing yet") || text == "nothing" || text == "no changes" || text == "no significant changes"
}

// readBullet reads a bullet as one note, or as the heading of the notes below it.
func (b *builder) readBullet(bullet *block, under *topic, onlyPRs bool) {
	orphans := b.cutOrphans(bullet)
	packages := packagesOf(bullet)
	switch {
	case packages != nil && !b.credited:
		b.readGroup(bullet, under, packages, onlyPRs)
	case b.isGroupLabel(bullet):
		b.readGroup(bullet, under, nil, onlyPRs)
	case bullet.nested == none, bullet.own > bullet.nested, bullet.own < bullet.nested && endsWithOnlyTrailer(bullet):
		b.readNote(bullet, under)
	case bullet.own == none:
		b.readGroup(bullet, under, nil, onlyPRs)
	default:
		b.readFamily(bullet, under, onlyPRs)
	}
	b.readOrphans(orphans, under)
}

// isGroupLabel reports whether a bullet only names a kind or a part of the project, with its notes below it.
func (b *builder) isGroupLabel(bullet *block) bool {
	text := bullet.opening()
	if b.credited || bullet.own > none || len(bullet.children) != 2 || bullet.children[1].kind != list || len(text) > longestLabel {
		return false
	}
	own := b.titleOf(plain(text))
	words := strings.Fields(own.phrase)
	if len(words) == 0 {
		return false
	}
	if own.IsZero() {
		// A word with a colon, or in bold, is no note, unless it is code: then the bullets below describe it.
		named := !strings.ContainsAny(text, "`[@") && !leadIns[words[len(words)-1]] && !notComponents[words[0]]
		return named && (strings.HasSuffix(text, ":") && !strings.ContainsAny(text, " \n") && isASCII(text) || isBold(text) && len(words) <= 2)
	}
	// "Removed options:" is one note, and "Parser fixes" heads several.
	label := !tellsOfChange[words[0]] && !strings.Contains(text, "`") && !kinds.OfHeading(own.phrase).IsZero() && len(words) <= 5
	return label || !slices.ContainsFunc(words, func(word string) bool {
		return b.titleOf(word).IsZero() && !strings.HasPrefix(word, "change")
	})
}

var tellsOfChange = wordSet("add added remove removed deprecate deprecated fix fixed improved update updated upgrade breaking")

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

// endsWithOnlyTrailer reports whether the bullet's last nested bullet alone has a trailer of the greatest strength.
func endsWithOnlyTrailer(bullet *block) bool {
	var only *block
	for leaf := range bullet.leaves() {
		if leaf.own == bullet.nested {
			if only != nil {
				return false
			}
			only = leaf
		}
	}
	return only == bullet.lastLeaf()
}

// readGroup reads a bullet that extends the section of the bullets below it.
func (b *builder) readGroup(bullet *block, under *topic, packages []string, onlyPRs bool) {
	children := bullet.children
	if title := strings.TrimRight(strings.Join(strings.Fields(bullet.opening()), " "), ":"); title != "" && len(title) <= longestHeading {
		under, children = b.below(under, title, plain(title), labelLevel), children[1:]
		b.flush()
		b.section(under.path)
		if name := strings.ToLower(strings.TrimSuffix(plain(title), ":")); under.component == "" && b.namesComponent(bullet, name) {
			under.component = name
		}
	}
	if under.products == nil && packages != nil {
		under.products, under.component = packages, strings.ToLower(packages[0])
	}
	for _, child := range children {
		if child.kind == list {
			b.readList(child, under, onlyPRs)
		} else {
			b.addProse(child, under)
		}
	}
}

// namesComponent reports whether a group's label is written as a note's component is: "parser:".
func (b *builder) namesComponent(group *block, name string) bool {
	return !b.krel && strings.HasSuffix(strings.TrimRight(group.opening(), "*"), ":") && !strings.Contains(name, " ") && isComponent(name) && b.titleOf(name).IsZero()
}

// readFamily reads a bullet that has a trailer, as some below it have. Those are notes of their own.
func (b *builder) readFamily(bullet *block, under *topic, onlyPRs bool) {
	others := &block{kind: list}
	for _, child := range bullet.children {
		if child.kind != list {
			continue
		}
		child.children = slices.DeleteFunc(child.children, func(nested *block) bool {
			if nested.strength() >= bullet.own {
				others.children = append(others.children, nested)
			}
			return nested.strength() >= bullet.own
		})
	}
	b.readNote(bullet, under)
	b.readList(others, under, onlyPRs)
}

// readNote makes one note of a bullet and all below it.
func (b *builder) readNote(bullet *block, under *topic) {
	note := b.newNote(bullet, under)
	if b.credited && bullet.strength() == none && breaksOff(note.Text, b.fragment) {
		b.reportCutOff(bullet.line)
	}
	b.addNote(note, under)
}

func (r *reader) newNote(bullet *block, under *topic) *notes.Note {
	note := &notes.Note{Source: r.position(bullet.line)}
	for _, child := range bullet.children {
		for leaf := range child.leaves() {
			// A weak trailer of a nested bullet tells of that bullet alone.
			if leaf.trailer != nil && (leaf == child || leaf.own == strong || bullet.own == none && bullet.nested == weak) {
				r.apply(note, leaf.trailer)
				leaf.text = leaf.trailer.bare
			}
		}
	}
	note.Text = strings.Trim(markdown(bullet.children...), "\n")
	r.readText(note, under)
	return note
}
