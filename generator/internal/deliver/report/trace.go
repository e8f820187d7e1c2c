package report

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/notes"
)

var (
	unknownPR   = diag.Define("unknown-pr", diag.Error)
	unknownName = diag.Define("unknown-name", diag.Error)

	// "12", "#12", "owner/name#12" or a URL. The groups are the repository, if any, and the number.
	prName = regexp.MustCompile(`^(?:[#!]?|(\S+?)(?:[#!]|/pulls?/|/-/merge_requests/))(\d{1,15})(?:[/?#]\S*)?$`)
	// The URL of an issue, with the same groups.
	issueName = regexp.MustCompile(`^(\S+?)(?:/-)?/issues/(\d{1,15})(?:[/?#]\S*)?$`)
	// "CVE-2031-1111" or "GHSA-…", also at the end of a URL.
	advisoryID = regexp.MustCompile(`(?i)^(?:\S+[/=])?(CVE-\d{4}-\d{4,}|GHSA(?:-\w{4}){3})/?$`)
	// "WID-567", also at the end of a URL.
	ticketName = regexp.MustCompile(`^(?:https?://\S+/)?([A-Za-z][\w.-]*[-#:]?\d+)/?$`)
)

func numbered(pattern *regexp.Regexp, name string) (catalog.PR, bool) {
	match := pattern.FindStringSubmatch(strings.TrimSpace(name))
	if match == nil {
		return catalog.PR{}, false
	}
	number, err := strconv.Atoi(match[2])
	return catalog.PR{Repository: match[1], Number: number}, err == nil && number > 0
}

// ErrNoName says that something has the form of no PR, issue, ticket or advisory.
var ErrNoName = errors.New("is not a pull request, an issue, a ticket or a CVE: give its number, its name or its URL")

// Trace answers for a PR, an issue, a ticket or an advisory. A number is a PR's if a note has that, and else an issue's.
func (c *Comparer) Trace(name string) (*Which, error) {
	name = strings.TrimSpace(name)
	if match := advisoryID.FindStringSubmatch(name); match != nil {
		return c.traceAdvisory(match[1])
	}
	if issue, ok := numbered(issueName, name); ok {
		return c.traceEither(issue, c.traceIssue, c.tracePR)
	}
	if pr, ok := numbered(prName, name); ok {
		return c.traceEither(pr, c.tracePR, c.traceIssue)
	}
	ticket := name
	match := ticketName.FindStringSubmatch(name)
	if match != nil {
		ticket = match[1]
	}
	if term := c.index().Tickets.Term(ticket); term != nil {
		return c.traceNotes(term.Name, term.Entries), nil
	}
	if match == nil || strings.Contains(ticket, ".") {
		return nil, fmt.Errorf("%q %w", name, ErrNoName)
	}
	return nil, withoutNote(unknownName.At("", 0, "no note has the ticket %s", ticket))
}

func withoutNote(problem diag.Diagnostic) error {
	return problem.WithFix("It may have shipped without a note, or after the newest release of these sources.")
}

// traceEither takes the first way that finds something. On GitHub, issues and PRs share their numbers.
func (c *Comparer) traceEither(asked catalog.PR, ways ...func(catalog.PR) *Which) (*Which, error) {
	for _, way := range ways {
		if which := way(asked); len(which.answers) > 0 {
			return which, nil
		}
	}
	return nil, withoutNote(unknownPR.At("", 0, "no note has the pull request %s#%d", asked.Repository, asked.Number))
}

func (c *Comparer) tracePR(asked catalog.PR) *Which {
	w := &Which{name: plainPR(asked.Number)}
	var seen []string
	for _, release := range c.catalog.Releases {
		if !isRepository(release.Repository, asked.Repository) || slices.Contains(seen, release.Repository) {
			continue
		}
		seen = append(seen, release.Repository)
		all := c.catalog.ShippedPR(catalog.PR{Repository: release.Repository, Number: asked.Number})
		if len(all) > 0 {
			w.repositories++
		}
		for _, shipped := range all {
			own := max(0, slices.IndexFunc(shipped.Firsts, func(a catalog.Arrival) bool { return a.PR == asked.Number }))
			w.answers = append(w.answers, answer{Shipped: shipped, headline: shipped.Firsts[own].Entry.Text})
		}
	}
	return w
}

// isRepository reports whether a typed name, which may be empty, fits a URL or owner/name.
func isRepository(url, typed string) bool {
	url, typed = strings.ToLower(url), strings.ToLower(typed)
	return typed == "" || strings.HasSuffix("/"+url, "/"+typed) || url != "" && strings.HasSuffix(typed, "/"+url)
}

func (c *Comparer) traceIssue(asked catalog.PR) *Which {
	number := strconv.Itoa(asked.Number)
	citing := slices.DeleteFunc(slices.Clone(c.catalog.Entries), func(e *catalog.Entry) bool {
		return !slices.ContainsFunc(e.Refs, func(ref notes.Ref) bool {
			if ref.Type != notes.RefIssue || ref.ID != number {
				return false
			}
			if ref.Repository != "" {
				return asked.Repository != "" && isRepository(ref.Repository, asked.Repository)
			}
			return isRepository(e.Release.Repository, asked.Repository)
		})
	})
	return c.traceNotes("Issue #"+number, citing)
}

func (c *Comparer) traceNotes(name string, entries []*catalog.Entry) *Which {
	w := &Which{name: name}
	for _, shipped := range c.catalog.ShippedNotes(entries) {
		w.answers = append(w.answers, answer{Shipped: shipped, headline: shipped.Firsts[0].Entry.Text})
	}
	return w
}

// traceAdvisory takes the fixes that an advisory names, and the notes that name its id.
func (c *Comparer) traceAdvisory(id string) (*Which, error) {
	id = strings.ToUpper(id[:len("GHSA")]) + id[len("GHSA"):]
	var naming []*catalog.Entry
	for _, entry := range c.catalog.Entries {
		if kinds.NamesAdvisory(entry.Note, id) && !kinds.DeniesFix(entry.Note) {
			naming = append(naming, entry)
		}
	}
	w := &Which{name: id}
	for _, product := range c.catalog.Products {
		own := slices.DeleteFunc(slices.Clone(naming), func(e *catalog.Entry) bool { return e.Release.Owner != product })
		if v := c.catalog.Vulnerability(product, id); v != nil {
			shipped := c.catalog.ShippedAdvisory(product, v, own)
			w.answers = append(w.answers, answer{Shipped: shipped, headline: v.Title, isAdvisory: true})
		} else {
			w.answers = append(w.answers, c.traceNotes(id, own).answers...)
		}
	}
	if len(w.answers) == 0 {
		return nil, unknownName.At("", 0, "no advisory or note fixes %s", id).
			WithFix("It may not concern this project, or be fixed after the newest release of these sources.")
	}
	return w, nil
}
