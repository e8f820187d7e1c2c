package commit

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

// subject is a title as Conventional Commits reads it. A title of any other form is all text.
type subject struct {
	text, scope string
	kinds       []string
	breaking    bool
	// internal marks a change that does not affect users.
	internal bool
}

var (
	internalTypes = scan.Set("ci test tests style build chore wip")
	// unfinished matches "WIP", "[wip] Title", and the subjects that `git commit --fixup` and `--squash` write.
	unfinished = regexp.MustCompile(`(?i)^(?:\[wip\]|wip(?:$|[ :(!.,])|(?:fixup|squash|amend)! )`)
)

// readSubject reads "type(scope)!: text".
func readSubject(title string) subject {
	head, text, found := strings.Cut(title, ": ")
	head, breaking := strings.CutSuffix(head, "!")
	name, scope, hasScope := strings.Cut(head, "(")
	scope, isClosed := strings.CutSuffix(scope, ")")
	if !found || hasScope != isClosed || name == "" || strings.ContainsAny(name, " /,[`") || strings.TrimSpace(text) == "" {
		return subject{text: title, internal: unfinished.MatchString(title)}
	}
	isInternal := internalTypes[strings.ToLower(name)]
	meaning := meaningOf(strings.ToLower(name))
	if meaning.IsZero() && !breaking {
		return subject{text: title, internal: isInternal}
	}
	s := subject{text: strings.TrimSpace(text), kinds: meaning.Kinds, breaking: breaking || meaning.Breaking, internal: isInternal}
	switch s.scope = strings.ToLower(strings.TrimSpace(scope)); s.scope {
	case "deps", "deps-dev", "dev-deps", "dependencies":
		s.scope, s.kinds = "", []string{notes.KindDependency}
	case "*":
		s.scope = ""
	}
	return s
}

// meanings remembers the few types that thousands of commits share.
var meanings sync.Map

func meaningOf(name string) kinds.Meaning {
	if known, found := meanings.Load(name); found {
		return known.(kinds.Meaning)
	}
	meaning := kinds.OfTag(name)
	if name == "build" {
		meaning.Kinds = []string{notes.KindOther}
	}
	if !meaning.IsZero() {
		meanings.Store(name, meaning)
	}
	return meaning
}

const (
	versionWord = `(?:[\w@/.-]+[@/-])?v?\d+(?:\.\d+)+[\w.+-]*`
	releaseLead = `(?:(?:chore|build|ci|release|version)(?:\([^()]*\))?: *|\[[^\]]*\] *|:bookmark: *|🔖 *)?`
	releaseEnd  = `[.!]?(?: *\[(?:skip ci|ci skip)\])?$`
)

// releaseTitle matches the titles of commits that only make a release.
var releaseTitle = regexp.MustCompile(`(?i)^` + releaseLead + `(?:` + strings.Join([]string{
	// v1.2.0, Version 1.2.0, Release 1.2.0, Prepare for release v1.2.0, 1.2.0 release
	`(?:(?:prepare|prep|preparing|cut|tag|stage|publish)(?: for)?(?: the)? )?(?:(?:release[ds]?|version):? )*` + versionWord + `(?: release)?`,
	// Release controller v1.2.0 & chart v4.1.0
	`release:? [\w@/.-]+ ` + versionWord + `(?: (?:&|and) [\w@/.-]+ ` + versionWord + `)*`,
	// Bump version to 1.2.0, Bump version: 1.1.0 → 1.2.0
	`(?:bump(?:ed)?|update|set)(?: the)? version(?: number)?:?(?: (?:to|for|from|→|->|release|` + versionWord + `))*`,
	`bump to ` + versionWord,
	`release(?: main| master)?|publish|version packages(?: \(\w+\))?|version bump|back to development`,
	`prepare (?:for )?(?:the )?(?:next )?(?:release|development iteration)`,
}, "|") + `)` + releaseEnd)

// releaseStarts holds the first three letters of the titles, after their type, that releaseTitle may match.
var releaseStarts = scan.Set("pre cut tag sta pub rel ver bum upd set bac")

var releasedVersion = regexp.MustCompile(`\d\.\d|^publish\b`)

func isRelease(title string, s subject) bool {
	if s.scope == "release" && strings.HasPrefix(title, "chore") && releasedVersion.MatchString(s.text) && !kinds.OpensChange(s.text) {
		return true
	}
	isOneVersion := !strings.Contains(s.text, " ") || !scan.IsAlphanumeric(s.text[0]) || strings.HasSuffix(s.text, "elease")
	mayBe := isOneVersion || releaseStarts[strings.ToLower(s.text[:min(len(s.text), 3)])]
	return mayBe && releaseTitle.MatchString(title)
}

var bumpTitle = regexp.MustCompile(`(?i)\b(?:bump|update|upgrade|pin|lock file maintenance|autoupdate)\b`)

func isBot(commit *repo.Commit) bool {
	return strings.HasSuffix(commit.Author, "[bot]") || strings.Contains(commit.Email, "[bot]@") ||
		isUpdater(commit.Author)
}

// updaters are the bots that keep dependencies up to date. They name their branches for themselves.
var updaters = []string{"dependabot", "renovate", "greenkeeper", "snyk", "pyup", "depfu", "pre-commit-ci", "scala-steward"}

func isUpdater(name string) bool {
	for _, updater := range updaters {
		if len(name) >= len(updater) && strings.EqualFold(name[:len(updater)], updater) {
			return true
		}
	}
	return false
}

var versionedBump = regexp.MustCompile(`(?i)\b(?:bump|update|upgrade)\b.* to v?\d`)

// isBump recognizes a bot's update of a dependency. Other bots than the updaters also update docs and translations.
func (u *Unit) isBump(title string, handles []string) bool {
	author := u.Commit
	if len(u.Inner) > 0 {
		author = u.Inner[len(u.Inner)-1]
	}
	if isUpdater(author.Author) || isUpdater(u.branch) || slices.ContainsFunc(handles, isUpdater) {
		return bumpTitle.MatchString(title)
	}
	return isBot(author) && versionedBump.MatchString(title)
}
