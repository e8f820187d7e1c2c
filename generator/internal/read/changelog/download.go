package changelog

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// hashColumn matches "sha512 hash" and "md5". Its group is the algorithm.
var hashColumn = regexp.MustCompile(`^(sha-?\d+|md5|blake\w+)(?: ?(?:hash|checksum|sum))?$`)

// readDownloads reads a table of files with their hashes, or of images with their architectures.
func (b *builder) readDownloads(p *syntax.Block, under *topic.Topic) bool {
	header, rows := syntax.Table(p.Text)
	if p.Kind != syntax.Paragraph || len(header) < 2 {
		return false
	}
	for i, column := range header[1:] {
		if match := hashColumn.FindStringSubmatch(column); match != nil {
			header[i+1] = strings.ReplaceAll(match[1], "-", "")
		} else if column != annotation.ArchitecturesColumn {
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
	table.Section = b.section(under.Path).Path
	b.draft.Release.Downloads = append(b.draft.Release.Downloads, table)
	return true
}

func parseDownload(header, row []string) (notes.Download, bool) {
	name, ok := parseCell(row[0])
	file := notes.Download{Name: name.Title, URL: name.URL}
	for i, cell := range row[1:] {
		switch {
		case strings.Trim(cell, "`") == "":
		case header[i+1] != annotation.ArchitecturesColumn:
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
	if link, ok := syntax.FirstLink(cell); ok {
		return notes.Link{Title: strings.Trim(link.Label, "`"), URL: link.URL}, link.End == len(cell)
	}
	return notes.Link{Title: strings.Trim(cell, "`")}, !strings.Contains(cell, "](")
}
