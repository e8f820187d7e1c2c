package rst

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

func (p *parser) include(d directive) (out blocks) {
	name := d.argument()
	if strings.HasPrefix(name, "<") {
		return nil // docutils' own lists of characters
	}
	p.Include(d.at, name, func(lines []line) {
		lines, err := excerpt(lines, d)
		_, isLiteral := d.option("literal")
		language, isCode := d.option("code")
		switch {
		case err != nil:
			p.NotIncluded(d.at, name, err)
		case isLiteral || isCode:
			out = compose.Fenced(language, lines)
		default:
			out = p.body(lines)
		}
	})
	return append(out, p.nested(d.content)...)
}

// excerpt returns the part of an included file that the options ask for.
func excerpt(lines []line, d directive) ([]line, error) {
	index := func(key string, otherwise int) int {
		number, err := strconv.Atoi(d.value(key))
		if err != nil {
			return otherwise
		}
		if number < 0 {
			number += len(lines)
		}
		return min(max(number, 0), len(lines))
	}
	end := index("end-line", len(lines))
	lines = lines[min(index("start-line", 0), end):end]
	for _, key := range []string{"start-after", "end-before"} {
		mark := d.value(key)
		if mark == "" {
			continue
		}
		at := slices.IndexFunc(lines, func(l line) bool { return strings.Contains(l.Text, mark) })
		if at < 0 {
			return nil, errors.New("it lacks the text of :" + key + ":")
		}
		before, after, _ := strings.Cut(lines[at].Text, mark)
		if key == "start-after" {
			lines[at].Text, lines = strings.TrimSpace(after), lines[at:]
		} else {
			lines[at].Text, lines = strings.TrimSpace(before), lines[:at+1]
		}
	}
	return lines, nil
}
