package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// sketch makes a catalog from a short notation, so that these tests do not rest on any reader:
//
//	= product@1.2.0 2024-03-01 since=1.1.0 repo=x alias=1.2.0b yanked upcoming
//	#12 <11 +bug ! Text of a note with PR 12, picked from 11, of kind bug, that needs action
//	^7 Text of a note that cites issue 7
//	advisory CVE-2024-1 1.1.0 - 1.1.3; <= 1.0.2 | 1.1.4; 1.0.3        (the affected versions, then the fixed)
//	dependency name v1 v2        ("-" for none)
func sketch(text string, cfg *config.Config) *Catalog {
	history := &notes.History{}
	var release *notes.Release
	for line := range strings.Lines(text) {
		switch fields := strings.Fields(line); {
		case len(fields) == 0:
		case fields[0] == "=":
			release = sketchRelease(fields[1:])
			history.Releases = append(history.Releases, release)
		case fields[0] == "advisory":
			affected, fixed, _ := strings.Cut(strings.Join(fields[2:], " "), "|")
			release.Advisories = append(release.Advisories,
				notes.Advisory{ID: fields[1], Affected: strings.Split(affected, ";"), Fixed: strings.Split(fixed, ";")})
		case fields[0] == "dependency":
			release.Dependencies = append(release.Dependencies,
				notes.Dependency{Name: fields[1], From: strings.Trim(fields[2], "-"), To: strings.Trim(fields[3], "-")})
		default:
			release.Notes = append(release.Notes, sketchNote(fields))
		}
	}
	parse := func(r *notes.Release) version.Version {
		v, _ := version.Parse(strings.Replace(r.Version, notes.Unreleased, "99999999", 1))
		return v
	}
	slices.SortStableFunc(history.Releases, func(a, b *notes.Release) int {
		return cmp.Or(cmp.Compare(a.Product, b.Product), version.Compare(parse(b), parse(a)))
	})
	return New(history, cmp.Or(cfg, config.Default()))
}

func sketchRelease(fields []string) *notes.Release {
	r := &notes.Release{Version: fields[0]}
	if product, rest, ok := strings.Cut(r.Version, "@"); ok {
		r.Product, r.Version = product, rest
	}
	r.Prerelease = strings.Contains(r.Version, "-")
	for _, field := range fields[1:] {
		switch key, value, _ := strings.Cut(field, "="); key {
		case "since":
			r.Previous = value
		case "repo":
			r.Repository = value
		case "alias":
			r.Aliases = append(r.Aliases, value)
		case "yanked":
			r.Yanked = true
		case "upcoming":
			r.Upcoming = true
		default:
			r.Date = field
		}
	}
	return r
}

func sketchNote(fields []string) *notes.Note {
	note := &notes.Note{}
	for ; strings.IndexAny(fields[0], "#<+!^") == 0; fields = fields[1:] {
		number, _ := strconv.Atoi(fields[0][1:])
		switch fields[0][0] {
		case '#':
			note.PRs = append(note.PRs, number)
		case '^':
			note.Refs = append(note.Refs, notes.Ref{Type: notes.RefIssue, ID: fields[0][1:]})
		case '<':
			note.CherryPickOf = append(note.CherryPickOf, number)
		case '+':
			note.Kinds = append(note.Kinds, fields[0][1:])
		case '!':
			note.ActionRequired = true
		}
	}
	note.Text = strings.Join(fields, " ")
	return note
}

func names(releases ...*Release) string {
	var all []string
	for _, r := range releases {
		if r == nil {
			all = append(all, "none")
		} else {
			all = append(all, r.Name())
		}
	}
	return strings.Join(all, " ")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func describeEntry(e *Entry) string { return fmt.Sprintf("%s %v %s", e.Release.Name(), e.PRs, e.Text) }
