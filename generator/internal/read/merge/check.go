package merge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/kubernetes"
	"github.com/annals/annals/generator/internal/base/suggest"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	emptyNote    = diag.Define("empty-note", diag.Warning)
	repeatedNote = diag.Define("repeated-note", diag.Warning)
	dateOrder    = diag.Define("date-order", diag.Warning)
	misspeltSIG  = diag.Define("misspelt-sig", diag.Warning)

	// placeholders are what authors write in a PR's template to say that it needs no note.
	placeholders = []string{"", "none", "n/a", "na", "no", "nil", "null", "release-note-none", "no release note"}

	// knownSIGs are Kubernetes', past and present. One of them is never taken for a misspelling of another.
	knownSIGs = kubernetes.SIGs()
)

// CheckHistory reports what shows only across releases: misspelt SIGs, and dates that are out of order or unused.
func CheckHistory(cfg *config.Config, history *notes.History, paths map[string]string) diag.List {
	return slices.Concat(checkSIGs(history, paths), checkDateOrder(history, paths), checkDateKeys(cfg, history))
}

func (m *merger) checkNotes() {
	for _, r := range m.draft.repeats {
		m.diagnostics = append(m.diagnostics, repeatedNote.At(m.paths[r.again.File], r.again.Line,
			"this note repeats the one on line %d, and is shown once", r.first.Line).
			WithFix("Remove one of them."))
	}
	for _, note := range m.draft.release.Notes {
		if isPlaceholder(note.Text) {
			m.diagnostics = append(m.diagnostics, emptyNote.At(m.paths[note.Source.File], note.Source.Line,
				"the note %q says nothing", note.Text).
				WithFix("Describe the change, or remove the note."))
		}
	}
}

func isPlaceholder(text string) bool {
	return len(text) < 32 && slices.Contains(placeholders, strings.ToLower(strings.Trim(text, " \n.\"'`*_")))
}

// checkDateOrder reports an x.y.0 that is dated before the one below it, since a lineage would then leave that one out.
// Two major versions may be released side by side, so only those of one major version are compared.
func checkDateOrder(history *notes.History, paths map[string]string) (warnings diag.List) {
	var newer *notes.Release
	for _, release := range history.Releases {
		parsed, ok := version.Parse(release.Version)
		if !ok || parsed.IsPatch() || release.Prerelease || release.Upcoming || release.Date == "" {
			continue
		}
		if newer != nil && paths[newer.Source.File] != "" && sharesMajor(newer, release) && isBefore(newer.Date, release.Date) {
			warnings = append(warnings, dateOrder.At(paths[newer.Source.File], newer.Source.Line,
				"%s is dated %s, before %s of %s, so an upgrade to it may leave out that release",
				newer.Version, newer.Date, release.Version, release.Date).
				WithFix("Correct one of the dates, or say under [lineage] in annals.toml where the series starts."))
		}
		newer = release
	}
	return warnings
}

func sharesMajor(a, b *notes.Release) bool {
	majorA, _, _ := strings.Cut(a.Version, ".")
	majorB, _, _ := strings.Cut(b.Version, ".")
	return a.Product == b.Product && majorA == majorB
}

// isBefore compares days or months. 2024-03 is not before any day of that month.
func isBefore(date, other string) bool { return date < other && !strings.HasPrefix(other, date) }

// checkSIGs reports a rare name that looks like a typo of a known or much more common one.
func checkSIGs(history *notes.History, paths map[string]string) (warnings diag.List) {
	counts, first := map[string]int{}, map[string]notes.Position{}
	for _, release := range history.Releases {
		for _, note := range release.Notes {
			for _, sig := range note.SIGs {
				if counts[sig]++; counts[sig] == 1 {
					first[sig] = note.Source
				}
			}
		}
	}
	// Only the commonest names are candidates, so that the work stays in proportion to the number of names.
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	candidates := slices.Concat(names[:min(len(names), 100)], knownSIGs)
	for _, sig := range names {
		path := paths[first[sig].File]
		if slices.Contains(knownSIGs, sig) || path == "" {
			continue
		}
		at := slices.IndexFunc(candidates, func(other string) bool {
			trusted := counts[other] >= 2*counts[sig] || slices.Contains(knownSIGs, other) && counts[sig] <= 2
			return trusted && len(other) > 3 && len(sig) < 64 && suggest.Distance(sig, other) <= 1+len(other)/8
		})
		if at >= 0 {
			warnings = append(warnings, misspeltSIG.At(path, first[sig].Line, "the SIG %q looks misspelt", sig).
				WithFix("Did you mean %q?", candidates[at]))
		}
	}
	return warnings
}
