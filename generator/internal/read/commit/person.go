package commit

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/scan"
)

var coAuthor = regexp.MustCompile(`(?im)^co-authored-by:.*<([^<>\s]+)>`)

// authors returns the handles in the unit's commits. The author of a merge commit does not count.
func (u *Unit) authors(repository forge.Repository) (handles []string) {
	add := func(address string) {
		if handle := handleIn(address); handle != "" {
			handles = scan.AddOnce(handles, handle)
		}
	}
	commits := u.Inner
	if len(u.Commit.Parents) < 2 {
		commits = u.Commits()
	}
	for _, commit := range commits {
		add(commit.Email)
		if strings.Contains(commit.Message, "@users.noreply.") {
			for _, address := range scan.Submatches(coAuthor, commit.Message) {
				add(address)
			}
		}
	}
	if len(handles) == 0 && u.owner != "" && repository.URL != "" {
		if home, _, _ := strings.Cut(forge.Name(repository.URL), "/"); !strings.EqualFold(home, u.owner) {
			return []string{u.owner} // the owner of the fork
		}
	}
	return handles
}

// handleIn returns the handle in a forge's private address, such as 12+ada@users.noreply.github.com or
// 12-ada@users.noreply.gitlab.com.
func handleIn(address string) string {
	name, host, _ := strings.Cut(address, "@users.noreply.")
	separator := "+"
	switch {
	case strings.ContainsAny(name, " @<>"):
		return ""
	case host == "gitlab.com":
		separator = "-"
	case host != "github.com":
		return ""
	}
	if number, handle, found := strings.Cut(name, separator); found && scan.IsDigits(number) {
		return handle
	}
	return name
}
