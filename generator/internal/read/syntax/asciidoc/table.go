package asciidoc

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

var (
	// cellStart matches the bar before a cell, with what it says of the cell: "2+|", "a|".
	cellStart   = regexp.MustCompile(`(?:(?:^|\s)((?:\d*\.?\d+[+*])?)(?:[<^>]?(?:\.[<^>])?[adehlms]?))?\\?\|`)
	columnCount = regexp.MustCompile(`^\s*(\d{1,2})\*`)
)

// table reads cells that bars open. One with joined cells or with blocks in them, which Markdown lacks, stays as written.
func (p *parser) table(at line, about metadata, lines []line) blocks {
	if lines = compose.Trim(lines); len(lines) == 0 {
		return nil
	}
	cells, isSimple := cutCells(compose.Join(lines))
	width := countColumns(about.columns)
	if width == 0 {
		firstRow, _ := cutCells(lines[0].Text)
		width = len(firstRow)
	}
	if !isSimple || width == 0 || slices.ContainsFunc(lines, isDelimiter) {
		return compose.Fenced("", lines)
	}
	for i, cell := range cells {
		cells[i] = p.inline(at, strings.TrimSpace(strings.ReplaceAll(cell, `\|`, "|")))
	}
	return at.Table(slices.Collect(slices.Chunk(cells, width)))
}

func cutCells(text string) (cells []string, isSimple bool) {
	start := -1
	for _, at := range cellStart.FindAllStringSubmatchIndex(text, -1) {
		joinsCells, followsStrayText := at[3] > at[2], start < 0 && at[0] > 0
		switch {
		case strings.HasSuffix(text[:at[1]], `\|`):
			continue
		case joinsCells || followsStrayText:
			return nil, false
		case start >= 0:
			cells = append(cells, text[start:at[0]])
		}
		start = at[1]
	}
	if start < 0 {
		return nil, false
	}
	return append(cells, text[start:]), true
}

// countColumns reads "3", "1,2" or "2*,1". It returns 0 for "".
func countColumns(columns string) (count int) {
	if scan.IsDigits(columns) {
		return scan.Number(columns)
	}
	for column := range strings.FieldsFuncSeq(columns, func(r rune) bool { return r == ',' || r == ';' }) {
		if match := columnCount.FindStringSubmatch(column); match != nil {
			count += scan.Number(match[1])
		} else {
			count++
		}
	}
	return count
}
