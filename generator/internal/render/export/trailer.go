package export

import (
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

// Trailer writes the fields of a note that its text does not give. inText holds those that it does.
func Trailer(note, inText *notes.Note, repository forge.Repository) string {
	var parts []string
	// Authors and SIGs are read only after a number.
	needsNumber := len(note.Authors) > len(inText.Authors) || len(note.SIGs) > len(inText.SIGs)
	for i, number := range note.PRs {
		if !slices.Contains(inText.PRs, number) || i == 0 && needsNumber {
			parts = append(parts, linkTo("#"+strconv.Itoa(number), repository.PullRequest(strconv.Itoa(number))))
		}
	}
	for _, ref := range note.Refs {
		isInText := slices.ContainsFunc(inText.Refs, func(r notes.Ref) bool { return r.ID == ref.ID })
		if !isInText && !slices.Contains(inText.PRs, scan.Number(ref.ID)) {
			parts = append(parts, refText(ref))
		}
	}
	for _, author := range note.Authors {
		if !slices.Contains(inText.Authors, author) {
			parts = append(parts, linkTo("@"+author, profileURL(author, repository)))
		}
	}
	trailer := ""
	if len(parts) > 0 {
		trailer = "(" + strings.Join(parts, ", ") + ")"
	}
	if !slices.Equal(note.SIGs, inText.SIGs) && len(note.SIGs) > 0 {
		trailer = strings.TrimSpace(trailer + " [SIG " + sigList(note.SIGs) + "]")
	}
	return trailer
}

func profileURL(author string, repository forge.Repository) string {
	if strings.HasSuffix(author, "]") {
		return "" // the brackets of a bot's name would end the link's text
	}
	return repository.User(author)
}

func refText(ref notes.Ref) string {
	switch {
	case ref.Type == notes.RefTicket || ref.Type == notes.RefCommit && ref.URL == "":
		return linkTo(ref.ID, ref.URL)
	case ref.Type == notes.RefCommit:
		return linkTo(forge.ShortHash(ref.ID), ref.URL)
	case ref.Type == notes.RefIssue && ref.URL == "":
		return "issue " + ref.Repository + "#" + ref.ID
	}
	return linkTo(ref.Repository+"#"+ref.ID, ref.URL)
}

func sigList(sigs []string) string {
	names := make([]string, len(sigs))
	for i, sig := range sigs {
		names[i] = kinds.SIGName(sig)
	}
	last := len(names) - 1
	return strings.TrimPrefix(strings.Join(names[:last], ", ")+" and "+names[last], " and ")
}
