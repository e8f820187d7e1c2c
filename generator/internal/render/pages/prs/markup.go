package prs

import (
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/view"
)

// withMarkup writes the links of a PR's or an issue's page, of which a large site has thousands.
func (b builder) withMarkup(body *view.PR, upstreamText string) *view.PR {
	if body.Upstream != "" {
		var out notehtml.Builder
		out.Link("", view.Link{Text: upstreamText, URL: body.Upstream})
		body.UpstreamHTML = out.String()
	}
	for i := range body.Changes {
		body.Changes[i].ClosingHTML = b.closing(&body.Changes[i])
	}
	return body
}

// closing writes the lines under a change's arrivals.
func (b builder) closing(change *view.Change) string {
	var out notehtml.Builder
	if change.AllArrivals.URL != "" {
		out.Raw("<p>")
		out.Link("onward", change.AllArrivals)
		out.Raw("</p>")
	}
	if change.AllSince.URL != "" {
		out.Raw(`<p class="all-since">`)
		out.Text(b.Words.Text("all_since") + " ")
		out.Link("", change.AllSince)
		if len(change.Reverts) > 0 {
			out.Text(" " + b.Words.Text("all_since_but_reverts"))
		}
		out.Raw("</p>")
	}
	if len(change.AlsoListed) > 0 {
		out.Raw(`<p class="quiet">`)
		out.Text(b.Words.Text("also_listed_in") + " ")
		out.Links(change.AlsoListed)
		out.Raw("</p>")
	}
	return out.String()
}
