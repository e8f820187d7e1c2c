package notehtml

import (
	"cmp"
	"html"

	"github.com/annals/annals/generator/internal/render/view"
)

// A large site has tens of thousands of each of these rows. Go writes them, since a template takes several calls by
// reflection for every link.

// dependencyRow is a row of the table of changed dependencies.
func dependencyRow(d view.Dependency) string {
	var out Builder
	out.Raw("<tr><td>")
	out.Link("", view.Link{Text: d.Name, URL: d.URL})
	out.Raw("<td>", html.EscapeString(cmp.Or(d.From, "—")), "<td>")
	if d.To == "" {
		out.Raw("—")
	} else {
		out.Link("", view.Link{Text: d.To, URL: d.Compare})
	}
	out.Raw("\n")
	return out.String()
}

// DownloadRow is the list item of a file.
func DownloadRow(d view.Download) string {
	var out Builder
	out.Raw("<li>")
	out.Link("", view.Link{Text: d.Text, URL: d.URL})
	for _, hash := range d.Hashes {
		out.Raw(" <small>", html.EscapeString(hash.Name), " <samp>", html.EscapeString(hash.Value), "</samp></small>")
	}
	if len(d.Variants) > 0 {
		out.Raw(" <small>")
		out.Links(d.Variants)
		out.Raw("</small>")
	}
	out.Raw("</li>\n")
	return out.String()
}

// PRRow is the list item of a pull request or an issue.
func PRRow(row view.PRRow) string {
	var out Builder
	out.Raw("<li>")
	out.Link("", view.Link{Text: row.Text, URL: row.URL})
	out.Raw(" <span>", html.EscapeString(row.Summary), "</span> <small>", html.EscapeString(row.Version), "</small>\n")
	return out.String()
}

// GroupHeader names the release of some notes.
func GroupHeader(g view.NoteGroup) string {
	var out Builder
	out.Raw("<header><h2>")
	out.Link("", g.Release)
	out.Raw("</h2>")
	if g.Date.ISO != "" {
		out.Raw(`<time datetime="`, html.EscapeString(g.Date.ISO), `">`, html.EscapeString(g.Date.Text), "</time>")
	}
	out.Raw("</header>")
	return out.String()
}

// FilterOptions are the options of a filter's list.
func FilterOptions(options []view.Tally) string {
	var out Builder
	for _, option := range options {
		text := html.EscapeString(option.Text)
		out.Raw(`<option value="`, html.EscapeString(option.Value), `" data-name="`, text, `">`)
		out.Raw(text, " (", html.EscapeString(option.Count), ")</option>")
	}
	return out.String()
}
