package catalog_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/read/record"
	"github.com/annals/annals/generator/notes"
)

// osvEvent is an event at the version 1.minor.0.
type osvEvent struct {
	kind  string
	minor int
}

// affectedBySchema evaluates a range as OSV's schema prescribes. The events are in order.
func affectedBySchema(events []osvEvent, minor int) (affected bool) {
	limited, belowLimit := false, false
	for _, e := range events {
		switch {
		case e.kind == "limit":
			limited, belowLimit = true, belowLimit || minor < e.minor
		case e.kind == "introduced" && minor >= e.minor:
			affected = true
		case e.kind == "fixed" && minor >= e.minor, e.kind == "last_affected" && minor > e.minor:
			affected = false
		}
	}
	return affected && (belowLimit || !limited)
}

func TestRecordsAffectWhatTheSchemaSays(t *testing.T) {
	t.Parallel()
	const minors = 12
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		kinds := []string{"introduced", "introduced", "limit", []string{"fixed", "last_affected"}[random.IntN(2)]}
		start := random.IntN(4)
		events := []osvEvent{{"introduced", start}}
		for minor := start + 1 + random.IntN(3); minor < minors; minor += 1 + random.IntN(3) {
			events = append(events, osvEvent{append(kinds, kinds[3])[random.IntN(5)], minor})
		}
		var written []string
		for _, at := range random.Perm(len(events)) {
			written = append(written, fmt.Sprintf(`{%q: "1.%d.0"}`, events[at].kind, events[at].minor))
		}
		text := `{"id": "A-1", "affected": [{"ranges": [{"type": "SEMVER", "events": [` + strings.Join(written, ",") + `]}]}]}`
		records, err := record.ReadOSV(record.File{Text: []byte(text)})
		if err != nil {
			t.Fatal(err)
		}
		advisories, _ := record.Advisories(records, "", "")
		history := &notes.History{Advisories: []notes.AdvisoryList{{Advisories: advisories}}}
		for minor := minors; minor >= 0; minor-- {
			history.Releases = append(history.Releases, &notes.Release{Version: fmt.Sprintf("1.%d.0", minor)})
		}
		c := catalog.New(history, config.Default())
		for i, release := range c.Releases {
			got := c.Exposure(c.Vulnerability(c.Products[0], "a-1"), release)
			if want := affectedBySchema(events, minors-i); (got == catalog.Affected) != want {
				t.Fatalf("%s is %s by %s", release.Version, got, text)
			}
		}
	}
}
