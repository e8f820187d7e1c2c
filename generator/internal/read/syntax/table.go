package syntax

import "strings"

// Table returns the lower-case header and the rows of a paragraph that is a table.
func Table(text string) (header []string, rows [][]string) {
	first, rest, _ := strings.Cut(text, "\n")
	rule, rest, _ := strings.Cut(rest, "\n")
	if !IsTableRule(rule) {
		return nil, nil
	}
	header = cells(strings.ToLower(first))
	for line := range strings.Lines(rest) {
		row := cells(line)
		if len(row) != len(header) {
			return nil, nil
		}
		rows = append(rows, row)
	}
	return header, rows
}

// IsTableRule reports whether a line is the one under a table's header: "--- | ---".
func IsTableRule(line string) bool {
	return strings.Contains(line, "|") && strings.Trim(line, "|-: ") == ""
}

func cells(line string) []string {
	line = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "|"), "|")
	row := strings.Split(strings.ReplaceAll(line, `\|`, "\n"), "|")
	for i, cell := range row {
		row[i] = strings.ReplaceAll(strings.TrimSpace(cell), "\n", "|")
	}
	return row
}
