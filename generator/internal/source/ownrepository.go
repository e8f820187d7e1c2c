package source

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/forge"
	"github.com/annals/annals/generator/internal/source/charset"
	"github.com/annals/annals/generator/internal/source/markdown"
)

// noRepository tells the Markdown reader that there is none. Given an empty one, it would take any link for a sign.
const noRepository = "none"

// readWithOwnRepositories finds the parts that have their repository from other releases of their file, and leads to
// each as it reads without those. The repository decides which links are a note's PRs, so the file is read again.
func readWithOwnRepositories(parts []part) map[part]part {
	byDocument := map[*document][]part{}
	for _, p := range parts {
		if p.doc.format == formatMarkdown && (p.doc.repository == "" || p.Forge != "") {
			byDocument[p.doc] = append(byDocument[p.doc], p)
		}
	}
	replacements := map[part]part{}
	for doc, own := range byDocument {
		repository, program := doc.repositoryOf(own)
		if !slices.ContainsFunc(own, func(p part) bool {
			return cmp.Or(p.Repository, noRepository) != repository || p.Forge != forge.At(repository, program).Forge()
		}) {
			continue
		}
		again := &document{file: doc.file}
		again.repository, again.forge = repository, program
		for i, release := range again.parse(charset.Text{Bytes: doc.text}).releases {
			if release.Repository == noRepository {
				release.Repository = ""
			}
			replacements[part{doc.releases[i], doc}] = part{release, again}
		}
	}
	return replacements
}

// repositoryOf returns the repository that the links of some of the document's releases plainly show, or else git's,
// and the program that serves it. What is configured comes first.
func (d *document) repositoryOf(parts []part) (address, program string) {
	text := d.textOf(parts)
	if address = d.repository; address == "" {
		fallback := cmp.Or(d.remote, noRepository)
		read := markdown.Read(markdown.Input{Text: text, Version: parts[0].Version, Body: true, Remote: fallback})
		address = cmp.Or(forge.Commonest(read.Releases), fallback)
	}
	if address == noRepository {
		return address, forge.Gitea
	}
	return address, cmp.Or(d.forge, forge.Linked(address, string(text)), forge.Gitea)
}

// textOf returns the lines of some releases, with the link definitions that they use, wherever those stand.
func (d *document) textOf(parts []part) []byte {
	wanted := map[int]bool{}
	for _, release := range d.releases {
		wanted[release.Source.Line] = false
	}
	for _, p := range parts {
		wanted[p.Source.Line] = true
	}
	var text []byte
	definitions := map[string][]byte{}
	number, inside := 0, false
	for line := range bytes.Lines(d.text) {
		number++
		if own, starts := wanted[number]; starts {
			inside = own
		}
		if label, defines := definedLabel(line); defines {
			definitions[label] = line
		} else if inside {
			text = append(text, line...)
		}
	}
	for piece := range bytes.SplitSeq(bytes.ToLower(text), []byte("[")) {
		if label, _, _ := bytes.Cut(piece, []byte("]")); definitions[string(label)] != nil {
			text = append(append(text, '\n'), definitions[string(label)]...)
			delete(definitions, string(label))
		}
	}
	return text
}

func definedLabel(line []byte) (label string, defines bool) {
	rest, opens := bytes.CutPrefix(bytes.TrimLeft(line, " "), []byte("["))
	if !opens {
		return "", false
	}
	name, rest, _ := bytes.Cut(rest, []byte("]"))
	return string(bytes.ToLower(name)), bytes.HasPrefix(rest, []byte(":"))
}
