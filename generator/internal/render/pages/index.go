package pages

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

const (
	termsPerPage = 3000
	// longIndex is the number of terms from which an index gets letters and a ranking.
	longIndex = 60
	maxRanked = 12
)

// Index is the list of the terms of a facet, or of the subjects of one type.
type Index struct {
	Slug, Title string
	Size        int
	// Row returns the entries in alphabetical order.
	Row func(i int) view.Tally
	// Changes has a count for each entry, if they are to be ranked.
	Changes []int
}

// PlanIndex plans the pages of an index.
func (c Context) PlanIndex(plan *planner.Plan, index Index) {
	first, parts := urls.Index(index.Slug), (index.Size-1)/termsPerPage+1
	for part := range parts {
		c.AddPage(plan, urls.Continued(first, part+1), "term-index", func(page *view.Page) {
			body := &view.Terms{Size: c.Words.Count("entries", index.Size), Pages: c.PageLinks(first, parts, part)}
			for i := part * termsPerPage; i < min(index.Size, (part+1)*termsPerPage); i++ {
				body.Terms = append(body.Terms, index.Row(i))
			}
			if index.Size >= longIndex {
				body.Letters = byLetter(body.Terms)
			}
			if index.Size >= longIndex && part == 0 {
				body.Top = index.ranking()
			}
			page.Title, page.Area, page.Body = index.Title, index.Slug, body
		})
	}
}

func (x Index) ranking() (top []view.Tally) {
	order := make([]int, len(x.Changes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return x.Changes[b] - x.Changes[a] })
	for _, i := range order[:min(len(order), maxRanked)] {
		top = append(top, x.Row(i))
	}
	return top
}

// byLetter groups terms by their initials. It returns nil if too few differ to help, as with CVEs.
func byLetter(terms []view.Tally) (letters []view.Letter) {
	const minLetters = 5
	positions := map[rune]int{}
	for _, term := range terms {
		initial := initialOf(term.Text)
		if _, found := positions[initial]; !found {
			positions[initial] = len(letters)
			letters = append(letters, view.Letter{Text: string(initial), ID: "_letter-" + strconv.Itoa(int(initial))})
		}
		letters[positions[initial]].Terms = append(letters[positions[initial]].Terms, term)
	}
	if len(letters) < minLetters {
		return nil
	}
	slices.SortFunc(letters, func(a, b view.Letter) int { return strings.Compare(a.Text, b.Text) })
	return letters
}

// initialOf skips signs such as @ and --. All digits, and the characters of scripts without case, share the initial #.
func initialOf(name string) rune {
	for _, r := range name {
		if unicode.IsUpper(r) || unicode.IsLower(r) {
			return unicode.ToUpper(r)
		}
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			break
		}
	}
	return '#'
}
