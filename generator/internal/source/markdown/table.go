package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/kinds"
	"github.com/annals/annals/generator/notes"
)

// parseTable returns the lower-case header and the rows of a paragraph that is a table.
func parseTable(text string) (header []string, rows [][]string) {
	first, rest, _ := strings.Cut(text, "\n")
	rule, rest, _ := strings.Cut(rest, "\n")
	if !strings.Contains(rule, "|") || strings.Trim(rule, "|-: ") != "" {
		return nil, nil
	}
	header = cells(strings.ToLower(first))
	for line := range strings.Lines(rest) {
		if rows = append(rows, cells(line)); len(rows[len(rows)-1]) != len(header) {
			return nil, nil
		}
	}
	return header, rows
}

func cells(line string) []string {
	line = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|")
	row := strings.Split(strings.ReplaceAll(line, `\|`, "\n"), "|")
	for i, cell := range row {
		row[i] = strings.ReplaceAll(strings.TrimSpace(cell), "\n", "|")
	}
	return row
}

var hashColumn = regexp.MustCompile(`^(sha-?\d+|md5|blake\w+)(?: ?(?:hash|checksum|sum))?$`)

const architecturesColumn = "architectures"

// readDownloads reads a table of files with their hashes, or of images with their architectures.
func (b *builder) readDownloads(p *block, under *topic) bool {
	header, rows := parseTable(p.text)
	if len(header) < 2 {
		return false
	}
	for i, column := range header[1:] {
		if match := hashColumn.FindStringSubmatch(column); match != nil {
			header[i+1] = strings.ReplaceAll(match[1], "-", "")
		} else if column != architecturesColumn {
			return false
		}
	}
	table := notes.DownloadTable{Files: make([]notes.Download, len(rows))}
	for i, row := range rows {
		file, ok := parseDownload(header, row)
		if table.Files[i] = file; !ok {
			return false
		}
	}
	table.Section = b.section(under.path).Path
	b.release.Downloads = append(b.release.Downloads, table)
	return true
}

func parseDownload(header, row []string) (notes.Download, bool) {
	name, ok := parseCell(row[0])
	file := notes.Download{Name: name.Title, URL: name.URL}
	for i, cell := range row[1:] {
		switch {
		case strings.Trim(cell, "`") == "":
		case header[i+1] != architecturesColumn:
			file.Hashes = append(file.Hashes, notes.Hash{Algorithm: header[i+1], Value: strings.Trim(cell, "`")})
		default:
			for part := range strings.SplitSeq(cell, ", ") {
				variant, whole := parseCell(part)
				file.Variants, ok = append(file.Variants, variant), ok && whole
			}
		}
	}
	return file, ok
}

// parseCell reads a cell that is one link, or text without any.
func parseCell(cell string) (notes.Link, bool) {
	if link, ok := firstLink(cell); ok {
		return notes.Link{Title: strings.Trim(link.label, "`"), URL: link.url}, link.end == len(cell)
	}
	return notes.Link{Title: strings.Trim(cell, "`")}, !strings.Contains(cell, "](")
}

// isNoteTable recognizes the tables that Angular writes: a commit, perhaps a type, and a description in each row.
func isNoteTable(p *block) bool {
	if p.kind != paragraph || !strings.HasPrefix(p.text, "| Commit ") {
		return false
	}
	header, _ := parseTable(p.text)
	return slices.Equal(header, []string{"commit", "type", "description"}) || slices.Equal(header, []string{"commit", "description"})
}

func (b *builder) readNoteTable(p *block, under *topic) {
	header, rows := parseTable(p.text)
	typed := len(header) == 3
	for i, row := range rows {
		description := row[len(row)-1]
		if typed {
			description = row[1] + ": " + description
		}
		text := &block{text: row[0] + " " + description, line: p.line + 2 + i}
		bullet := &block{kind: item, line: text.line, children: []*block{text}}
		b.annotateItem(bullet)
		note := b.newNote(bullet, under)
		if typed && len(kinds.OfTag(row[1]).Kinds) > 0 {
			note.Text = strings.TrimPrefix(note.Text, row[1]+": ")
		}
		b.addNote(note, under)
	}
}
