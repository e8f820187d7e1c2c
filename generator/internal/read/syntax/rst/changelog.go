package rst

import (
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
	"github.com/annals/annals/generator/internal/read/syntax/role"
)

// changelog reads a release of the Sphinx extension "changelog". One that states no date is not released yet.
func (p *parser) changelog(d directive) blocks {
	number := compose.Text(d.value("version"))
	if number == "" {
		p.Unknown(d.at, "Give it a :version:, or put the notes in the file.",
			"this changelog directive names no version, so annals shows it as it was written")
		return compose.Fenced("rst", d.written)
	}
	if from := d.value("include-notes-from"); from != "" {
		p.LeftOut(d.at, "Put its notes in this file.", "annals does not read the folder "+from+" of include_notes_from")
	}
	title, date := p.heading(d.at, p.level+1, number), d.value("released")
	if title.Fact = syntax.StartsRelease; date == "" {
		title.Fact = syntax.StartsUpcoming
	}
	out := append(blocks{title}, d.at.DateLine(date)...)
	return compose.Append(out, p.nested(d.all())...)
}

// change reads one of its notes. Tags open it in brackets, and references close it.
func (p *parser) change(d directive) blocks {
	var tags, references []string
	for _, option := range d.options {
		value := option.value()
		switch key := option.key(); {
		case value == "":
		case key == "tags":
			for tag := range strings.SplitSeq(value, ",") {
				tags = append(tags, compose.Text("["+strings.TrimSpace(tag)+"]"))
			}
		case key == "tickets":
			references = append(references, role.Markdown("issue", value, ""))
		case key == "pullreq":
			references = append(references, role.Markdown("pr", strings.TrimPrefix(value, "github:"), ""))
		default:
			tags = append(tags, compose.Text("("+option.name+": "+value+")"))
		}
	}
	body := withTrailer(d.at, p.nested(d.all()), strings.Join(references, ", "))
	return compose.AddItem(nil, d.at.Block(syntax.Item, "-", d.at.Prefixed(strings.Join(tags, " "), body)...))
}

// withTrailer puts references at the end of a note, or at its start if it ends with code or a list.
func withTrailer(at line, body blocks, references string) blocks {
	if references == "" {
		return body
	}
	if last := len(body) - 1; last >= 0 && compose.IsRunningText(body[last]) {
		body[last].Text += " (" + references + ")"
		return body
	}
	return at.Prefixed("("+references+")", body)
}
