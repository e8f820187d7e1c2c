//go:build slow

package source

import (
	"cmp"
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/notes"
)

// TestMoreOfTheCorpus compares each release with its lines, which it reads with regular expressions and nothing of the parsers.
func TestMoreOfTheCorpus(t *testing.T) {
	for path, tagged := range map[string]int{
		"asciidoctor-asciidoctor/CHANGELOG.adoc": 44,
		"celery-kombu/Changelog.rst":             159,
		"facebook-zstd/CHANGELOG":                65,
		"go-task-task/CHANGELOG.md":              116,
		"hashicorp-consul-k8s/CHANGELOG.md":      173,
		"prettier-prettier/CHANGELOG.md":         158,
		"restic-restic/CHANGELOG.md":             40,
		"sharkdp-bat/CHANGELOG.md":               43,
		"tidyverse-dplyr/NEWS.md":                43,
		"libuv-libuv/ChangeLog":                  149,
		"madler-zlib/ChangeLog":                  72,
		"pallets-click/CHANGES.md":               52,
		"pallets-flask/CHANGES.rst":              60,
		"pytest-dev-pytest/doc/en/changelog.rst": 198,
		"tmux-tmux/CHANGES":                      29,
		"urllib3-urllib3/CHANGES.rst":            103,
	} {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(testkit.Corpus(t, "more/"+path))
			if err != nil {
				t.Fatal(err)
			}
			result := loadCorpus(t, NewLoader(corpusFiles()), "more/"+path)
			releases := slices.SortedFunc(slices.Values(result.History.Releases), func(a, b *notes.Release) int {
				return cmp.Compare(b.Source.Line, a.Source.Line)
			})
			if len(releases) < tagged {
				t.Errorf("%d releases, but %d have a tag and a heading", len(releases), tagged)
			}
			lines := strings.Split(string(text), "\n")
			for _, release := range releases {
				if release.Source.Line > len(lines) {
					continue // the second release of one heading
				}
				own := lines[release.Source.Line-1:]
				lines = lines[:release.Source.Line-1]
				checkWords(t, release, result.History.Prefaces, own)
				checkDate(t, release, own)
				checkNotes(t, release, own)
			}
		})
	}
}

var (
	jsonEscape = regexp.MustCompile(`\\(u....|.)`)
	anyWord    = regexp.MustCompile(`[\pL\pN]+`)
	// unshown matches markup that shows no words, or other ones than it is written with.
	unshown = regexp.MustCompile(`(?m)^\s*(<!--.*-->|\.\. .*|//.*|__ .*|:(caption|linenos):.*)$|` +
		`(:[\w+-]+)+:\x60|\{[\w-]+\}|~[\w.]+\.| <[^>]+>\x60|\[#\w+\]_|\\s\b|\b(pass|link):|^\s*\d+\. |` +
		`\]\(https?://[^)]*\)|#issuecomment-\d+`)
	// dateOrTitle and inFields match the lines and the words that become a release's or a note's fields.
	dateOrTitle = regexp.MustCompile(`(?i)^(:release-date:|released (on )?\d|unreleased$|changes since)`)
	inFields    = regexp.MustCompile(`^(by|and|issues?|prs?|in|thanks|to|contributed|closes|fixes|resolves|https|github|com|pull|gh\d*|unreleased)$`)
)

func checkWords(t *testing.T, release *notes.Release, prefaces []notes.Preface, lines []string) {
	encoded, err := json.Marshal([]any{release, prefaces})
	if err != nil {
		t.Fatal(err)
	}
	shown := jsonEscape.ReplaceAllString(string(encoded), " ")
	kept := map[string]bool{}
	for _, word := range anyWord.FindAllString(strings.ToLower(shown), -1) {
		kept[word] = true
	}
	body := slices.DeleteFunc(slices.Clone(lines[1:]), dateOrTitle.MatchString)
	for _, word := range anyWord.FindAllString(strings.ToLower(unshown.ReplaceAllString(strings.Join(body, "\n"), " ")), -1) {
		if !kept[word] && !inFields.MatchString(word) {
			t.Errorf("%s lacks the word %q", release.Version, word)
			kept[word] = true
		}
	}
}

var statedDate = regexp.MustCompile(`\d{4}[-.]\d\d[-.]\d\d?|\b\d\d? [A-Z][a-z]+,? (\d{4}|9\d\b)|` +
	`\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*,? (\d\d?, )?\d{4}`)

var longMonth = regexp.MustCompile(`([A-Z][a-z]{2})[a-z]*`)

func checkDate(t *testing.T, release *notes.Release, lines []string) {
	head := lines[0]
	for _, line := range lines[1:min(len(lines), 5)] {
		if dateOrTitle.MatchString(line) {
			head += "\n" + line
		}
	}
	written := statedDate.FindString(head)
	want := ""
	short := longMonth.ReplaceAllString(strings.ReplaceAll(written, ",", ""), "$1")
	for _, layout := range []string{"2006-01-2", "2006.01.02", "2 Jan 2006", "2 Jan 06", "Jan 2 2006", "Jan 2006"} {
		if day, err := time.Parse(layout, short); err == nil {
			if want = day.Format(time.DateOnly); layout == "Jan 2006" {
				want = day.Format("2006-01")
			}
		}
	}
	if release.Date != want {
		t.Errorf("%s is dated %q, but its text says %q", release.Version, release.Date, head)
	}
}

var (
	// closingNumbers matches the references that end a note, and openingNumber the one that towncrier starts it with.
	closingNumbers = regexp.MustCompile("(?:\\. +(?::(pr|issue):|\\{(pr|issue)\\})`([\\d, ]+)`|\\(#(\\d+)(?:, @[\\w-]+)?\\))$")
	openingNumber  = regexp.MustCompile("^[-*] (?::issue:`(\\d+)`|`#(\\d+) <[^>]+>`_+):")
	kindOfSection  = map[string]string{
		"bug fixes": notes.KindBug, "bugfixes": notes.KindBug, "features": notes.KindFeature, "new features": notes.KindFeature,
	}
)

func checkNotes(t *testing.T, release *notes.Release, lines []string) {
	cited := map[string]bool{}
	for _, note := range release.Notes {
		for _, number := range note.PRs {
			cited["pr"+strconv.Itoa(number)], cited[strconv.Itoa(number)] = true, true
		}
		for _, ref := range note.Refs {
			cited[ref.Type+ref.ID], cited[ref.ID] = true, true
		}
	}
	kindAt := map[int]string{}
	kind := ""
	for i, line := range lines {
		next := strings.Join(lines[i+1:min(len(lines), i+2)], "")
		if strings.HasPrefix(next, "---") || strings.HasPrefix(next, "~~~") || !strings.HasPrefix(line, " ") && strings.HasSuffix(line, "::") {
			kind = kindOfSection[strings.ToLower(strings.TrimRight(line, ":"))]
		}
		kindAt[release.Source.Line+i] = kind
		var wanted []string
		if match := openingNumber.FindStringSubmatch(line); match != nil {
			wanted = append(wanted, match[1]+match[2])
		}
		endsNote := next == "" && !strings.HasPrefix(strings.Join(lines[i+1:min(len(lines), i+3)], ""), " ") || isBulletLine(next)
		if match := closingNumbers.FindStringSubmatch(line); match != nil && endsNote {
			for _, number := range anyWord.FindAllString(match[3]+match[4], -1) {
				wanted = append(wanted, match[1]+match[2]+number)
			}
		}
		for _, reference := range wanted {
			if !cited[reference] {
				t.Errorf("%s does not cite %s: %s", release.Version, reference, line)
			}
		}
	}
	for _, note := range release.Notes {
		if kind := kindAt[note.Source.Line]; kind != "" && !slices.Contains(note.Kinds, kind) {
			t.Errorf("the note on line %d has the kinds %v, not %s", note.Source.Line, note.Kinds, kind)
		}
	}
}

func isBulletLine(line string) bool {
	return strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "  * ")
}
