package record

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// affected is the versions of one package that a record is about.
type affected struct {
	Package struct {
		Ecosystem string `json:"ecosystem"`
		Name      string `json:"name"`
	} `json:"package"`
	Severity []severity      `json:"severity"`
	Ranges   []eventRange    `json:"ranges"`
	Versions []string        `json:"versions"`
	Specific json.RawMessage `json:"ecosystem_specific"`
}

type eventRange struct {
	Type string `json:"type"`
	Repo string `json:"repo"`
	// Events each have one key.
	Events []map[string]string `json:"events"`
}

// eventTypes are in the order in which events of the same version apply.
var eventTypes = []string{"limit", "fixed", "introduced", "last_affected"}

// customRanges returns where Go's database keeps the versions that are not those of a Go module, as a controller's.
func (a affected) customRanges() []eventRange {
	var specific struct {
		Ranges []eventRange `json:"custom_ranges"`
	}
	if a.Package.Ecosystem != "Go" || json.Unmarshal(a.Specific, &specific) != nil {
		return nil
	}
	return specific.Ranges
}

func (r eventRange) fault() string {
	if !slices.Contains([]string{"SEMVER", "ECOSYSTEM", "GIT"}, r.Type) {
		return fmt.Sprintf("of the unknown type %q", r.Type)
	}
	introduced := false
	for _, event := range r.Events {
		if len(event) != 1 {
			return "with an event that has not exactly one key"
		}
		for key := range event {
			if !slices.Contains(eventTypes, key) {
				return fmt.Sprintf("with the unknown event %q", key)
			}
			introduced = introduced || key == "introduced"
		}
	}
	if !introduced {
		return `without an "introduced" event`
	}
	return ""
}

// spans returns the affected runs of versions. Ranges of commits are left to the record's list of versions.
func (a affected) spans() ([]notes.Range, error) {
	own, err := spansOf(a.Ranges)
	if err != nil {
		return nil, err
	}
	custom, err := spansOf(a.customRanges())
	if err != nil || len(custom) == 0 {
		return own, nil //nolint:nilerr // custom ranges are free-form, and the record holds without them
	}
	// Beside custom ranges, "every version" only says that no version of the module is known to be fixed.
	return append(slices.DeleteFunc(own, func(r notes.Range) bool { return r == notes.Range{} }), custom...), nil
}

func spansOf(ranges []eventRange) (all []notes.Range, err error) {
	for _, r := range ranges {
		if r.Type == "GIT" {
			continue
		}
		events, err := r.sorted()
		if err != nil {
			return nil, err
		}
		all = append(all, spansBetween(events)...)
	}
	return all, nil
}

// event has the zero version for an "introduced" of "0", which is below every other.
type event struct {
	kind    string
	version version.Version
}

// sorted orders the events by version, and keeps only the limit that counts: the highest.
func (r eventRange) sorted() ([]event, error) {
	var events, limits []event
	unlimited := false
	for _, pair := range r.Events {
		for kind, text := range pair {
			parsed, ok := parseBound(text)
			switch {
			case kind == "introduced" && text == "0":
				events = append(events, event{kind: kind})
			case kind == "limit" && strings.Contains(text, "*"):
				unlimited = true
			case !ok:
				return nil, fmt.Errorf("has %q, which is not a version", text)
			case kind == "limit":
				limits = append(limits, event{kind, parsed})
			default:
				events = append(events, event{kind, parsed})
			}
		}
	}
	if len(limits) > 0 && !unlimited {
		events = append(events, slices.MaxFunc(limits, compareEvents))
	}
	slices.SortStableFunc(events, compareEvents)
	return events, nil
}

func compareEvents(a, b event) int {
	return cmp.Or(version.Compare(a.version, b.version), slices.Index(eventTypes, a.kind)-slices.Index(eventTypes, b.kind))
}

// parseBound drops build metadata such as +incompatible, which has no part in the order.
func parseBound(text string) (version.Version, bool) {
	text, _, _ = strings.Cut(strings.TrimSpace(text), "+")
	return version.Parse(text)
}

func spansBetween(events []event) (spans []notes.Range) {
	open := false
	for _, e := range events {
		last, text := len(spans)-1, e.version.String()
		switch {
		case e.kind == "limit":
			if open {
				spans[last].Limit = text
			}
			return spans
		case e.kind == "introduced" && !open:
			spans, open = append(spans, notes.Range{Introduced: text}), true
		case e.kind == "fixed" && open:
			spans[last].Fixed, open = text, false
		case e.kind == "last_affected" && open:
			spans[last].LastAffected, open = text, false
		}
	}
	return spans
}

// tagPrefix matches what stands before the version in a tag such as agent-v1.2.0.
var tagPrefix = regexp.MustCompile(`^\D.*?[-_/@]v?(\d+\.\d)`)

// listedVersions returns the versions that are named one by one, which may be tags. Others cannot name a release.
func (a affected) listedVersions() (versions []string) {
	for _, name := range a.Versions {
		parsed, ok := parseBound(name)
		if !ok {
			parsed, ok = parseBound(tagPrefix.ReplaceAllString(name, "$1"))
		}
		if ok {
			versions = append(versions, parsed.String())
		}
	}
	return versions
}

// describeRange writes a range as advisories do: ">= 1.2.0, < 1.2.5".
func describeRange(r notes.Range) string {
	var bounds []string
	for _, bound := range [][2]string{{">= ", r.Introduced}, {"<= ", r.LastAffected}, {"< ", cmp.Or(r.Fixed, r.Limit)}} {
		if bound[1] != "" {
			bounds = append(bounds, bound[0]+bound[1])
		}
	}
	return cmp.Or(strings.Join(bounds, ", "), "all versions")
}
