package main

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// row compares a figure of annals with another. A target is the highest ratio that passes, or 0 for none.
type row struct {
	name           string
	unit           func(float64) string
	value, against float64
	target         float64
}

func seconds(value float64) string {
	if value < 1 {
		return fmt.Sprintf("%.0f ms", value*1000)
	}
	return fmt.Sprintf("%.2f s", value)
}

func megabytes(value float64) string { return fmt.Sprintf("%.1f MB", value/1e6) }

func count(value float64) string { return fmt.Sprintf("%.0f", value) }

func (r row) cells() []string {
	cells := []string{r.name, r.unit(r.value), "", "", ""}
	if r.against == 0 {
		return cells
	}
	ratio := r.value / r.against
	cells[2], cells[3] = r.unit(r.against), fmt.Sprintf("%.3f", ratio)
	switch {
	case r.target == 0:
	case ratio <= r.target:
		cells[4] = fmt.Sprintf("%.3g: met", r.target)
	default:
		cells[4] = fmt.Sprintf("%.3g: missed", r.target)
	}
	return cells
}

// printTable writes Markdown that also reads well on a terminal.
func printTable(w io.Writer, rows []row) {
	if len(rows) == 0 {
		return
	}
	table := [][]string{{"measure", "annals", "against", "ratio", "target"}, {"---", "---", "---", "---", "---"}}
	for _, r := range rows {
		table = append(table, r.cells())
	}
	widths := make([]int, len(table[0]))
	for _, cells := range table {
		for i, cell := range cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for _, cells := range table {
		for i, cell := range cells {
			cells[i] = fmt.Sprintf("%-*s", widths[i], cell)
		}
		fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | "))
	}
}
