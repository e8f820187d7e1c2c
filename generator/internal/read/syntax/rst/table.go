package rst

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

var (
	gridRule   = regexp.MustCompile(`^\+([-=]+\+)+$`)
	simpleRule = regexp.MustCompile(`^=+( +=+)+$`)
	columnRule = regexp.MustCompile(`=+`)
)

// maxColumns bounds the work for each line of a table.
const maxColumns = 64

// row holds the lines of each cell.
type row [][]string

// gridTable reads a table drawn with + - and |. One with joined cells, which Markdown lacks, stays as it was drawn.
func (p *parser) gridTable(lines []line) (blocks, int) {
	if !gridRule.MatchString(lines[0].Text) {
		return nil, 0
	}
	drawn := compose.UntilBlank(lines)
	columns := strings.Count(lines[0].Text, "+") - 1
	var rows []row
	for i, l := range drawn {
		if gridRule.MatchString(l.Text) {
			continue
		}
		cells := strings.Split(l.Text, "|")
		if len(cells) != columns+2 || cells[0] != "" || cells[columns+1] != "" {
			return compose.Fenced("", drawn), len(drawn)
		}
		if drawn[i-1].Text[0] == '+' {
			rows = append(rows, make(row, columns))
		}
		rows[len(rows)-1].add(cells[1 : columns+1])
	}
	return p.table(lines[0], rows), len(drawn)
}

// simpleTable reads a table whose columns are marked by runs of "=".
func (p *parser) simpleTable(lines []line) (blocks, int) {
	if !simpleRule.MatchString(lines[0].Text) {
		return nil, 0
	}
	drawn := lines[:simpleTableEnd(lines)]
	columns := columnRule.FindAllStringIndex(lines[0].Text, -1)
	var rows []row
	for _, l := range drawn {
		if strings.Trim(l.Text, "=- ") == "" {
			continue
		}
		cells, fits := cutColumns(strings.Repeat(" ", max(0, l.Indent-lines[0].Indent))+l.Text, columns)
		if !fits {
			return compose.Fenced("", drawn), len(drawn)
		}
		if len(rows) == 0 || strings.TrimSpace(cells[0]) != "" {
			rows = append(rows, make(row, len(columns)))
		}
		rows[len(rows)-1].add(cells)
	}
	return p.table(lines[0], rows), len(drawn)
}

// simpleTableEnd counts the lines up to the rule that no row follows. A title ends a table that lacks that rule.
func simpleTableEnd(lines []line) int {
	for i := 1; i < len(lines); i++ {
		if simpleRule.MatchString(lines[i].Text) && compose.At(lines, i+1).IsBlank() {
			return i + 1
		}
		if _, _, taken := title(lines[i:]); taken > 0 && lines[i-1].IsBlank() {
			return i
		}
	}
	return len(lines)
}

// cutColumns fails if a word crosses from one column to the next.
func cutColumns(text string, columns [][]int) (cells []string, fits bool) {
	if len(columns) > maxColumns {
		return nil, false
	}
	runes := []rune(text)
	for i, column := range columns {
		start, end := min(column[0], len(runes)), len(runes)
		if i+1 < len(columns) && columns[i+1][0] < end {
			if end = columns[i+1][0]; runes[end-1] != ' ' {
				return nil, false
			}
		}
		cells = append(cells, string(runes[start:end]))
	}
	return cells, true
}

func (r row) add(cells []string) {
	for i, cell := range cells {
		r[i] = append(r[i], strings.TrimSpace(cell))
	}
}

func (p *parser) table(at line, rows []row) blocks {
	cells := make([][]string, len(rows))
	for i, r := range rows {
		for _, cell := range r {
			cells[i] = append(cells[i], p.inline(at, strings.TrimSpace(strings.Join(cell, "\n"))))
		}
	}
	return at.Table(cells)
}

// listTable makes a table of a list of lists, if each cell is a paragraph. Otherwise the lists stay.
func (p *parser) listTable(d directive) blocks {
	caption, body := p.caption(d), p.nested(d.content)
	if len(body) != 1 || body[0].Kind != syntax.List {
		return append(caption, body...)
	}
	var rows [][]string
	for _, r := range body[0].Children {
		if len(r.Children) != 1 || r.Children[0].Kind != syntax.List || slices.ContainsFunc(r.Children[0].Children, holdsBlocks) {
			return append(caption, body...)
		}
		var cells []string
		for _, cell := range r.Children[0].Children {
			cells = append(cells, cell.Opening())
		}
		rows = append(rows, cells)
	}
	return append(caption, d.at.Table(rows)...)
}

func holdsBlocks(item *syntax.Block) bool {
	return len(item.Children) > 1 || len(item.Children) == 1 && item.Opening() == ""
}
