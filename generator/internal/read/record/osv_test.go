package record_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/read/record"
)

// osv returns a record of the package relay with one range.
func osv(id, events string) string {
	return `{"id": "` + id + `", "affected": [{"package": {"ecosystem": "npm", "name": "relay"},` +
		` "ranges": [{"type": "SEMVER", "events": [` + events + `]}]}]}`
}

func describeOSV(text, product string) string {
	records, err := record.ReadOSV(record.File{Path: "osv.json", Name: "osv.json", Text: []byte(text)})
	if err != nil {
		return strings.SplitN(err.Error(), "\n", 2)[0]
	}
	advisories, problems := record.Advisories(records, product, "")
	var parts []string
	for _, a := range advisories {
		parts = append(parts, fmt.Sprintf("%s%v@%d %s %v", a.ID, a.Aliases, a.Source.Line, strings.Join(a.Affected, "; "), a.Versions))
	}
	for _, problem := range problems {
		parts = append(parts, fmt.Sprintf("%d: %s", problem.Line, problem.Message))
	}
	return strings.Join(parts, " | ")
}

func TestOSV(t *testing.T) {
	const always = `{"introduced": "0"}`
	one, other := osv("A-1", always), strings.ReplaceAll(osv("B-1", always), "relay", "@types/relay")
	for name, c := range map[string]struct{ text, product, want string }{
		"a record":       {text: one, want: "A-1[]@1 all versions []"},
		"a list":         {text: "[\n" + one + "]", want: "A-1[]@2 all versions []"},
		"an empty reply": {text: "{}"},
		"two pages": {
			text: `{"vulns": [` + one + `], "next_page_token": "x"}` + "\n{\"vulns\": [\n" + osv("A-2", always) + "]}",
			want: "A-1[]@1 all versions [] | A-2[]@3 all versions []",
		},
		"one page of two": {
			text: `{"vulns": [` + one + `], "next_page_token": "x"}`,
			want: "osv.json:1: error: this reply is only one page of the records [osv-partial]",
		},
		"events out of order": {
			text: osv("A-1", `{"fixed": "2.0.1+incompatible"}, {"introduced": "2.0.0"}, {"fixed": "1.10.0"}, {"introduced": "1.9.0"}`),
			want: "A-1[]@1 >= 1.9.0, < 1.10.0; >= 2.0.0, < 2.0.1 []",
		},
		"one version": {text: osv("A-1", `{"last_affected": "1.2"}, {"introduced": "1.2"}`), want: "A-1[]@1 >= 1.2, <= 1.2 []"},
		"limits":      {text: osv("A-1", always+`, {"limit": "1.0"}, {"limit": "2.0"}, {"introduced": "3.0"}`), want: "A-1[]@1 < 2.0 []"},
		"no limit":    {text: osv("A-1", always+`, {"limit": "1.0"}, {"limit": "*"}`), want: "A-1[]@1 all versions []"},
		"commits and tags": {
			text: `{"id": "A-1", "affected": [{"versions": ["v1.0.0", "agent-v1.1.0", "nightly"],
				"ranges": [{"type": "GIT", "repo": "https://example.com/relay.git", "events": [{"introduced": "0"}, {"fixed": "9f2c"}]}]}]}`,
			want: "A-1[]@1  [1.0.0 1.1.0]",
		},
		"aliases by way of a third": {
			text: `{"id": "A-1", "summary": "a", "aliases": ["B-1"]} {"id": "C-1", "summary": "c", "aliases": ["CVE-2031-1000"]}
				{"id": "B-1", "summary": "b", "aliases": ["C-1"]}`,
			want: "CVE-2031-1000[A-1 B-1 C-1]@1  []",
		},
		"another package": {
			text: one + "\n" + other, product: "Relay",
			want: "A-1[]@1 all versions [] | 2: the records about other packages are left out: @types/relay",
		},
		"no telling which": {text: one + other, want: "0: cannot tell which of @types/relay, relay the notes are about"},
		"not a version":    {text: "\n" + osv("A-1", `{"introduced": "soon"}`), want: `A-1[]@2  [] | 2: A-1 has "soon", which is not a version`},
		"no start": {
			text: "\n{\"vulns\": [\n" + osv("A-1", `{"fixed": "1.0"}`) + "]}",
			want: `osv.json:3: error: this OSV record has a range without an "introduced" event [record-entry]`,
		},
		"two keys": {
			text: osv("A-1", `{"introduced": "0", "fixed": "1.0"}`),
			want: "osv.json:1: error: this OSV record has a range with an event that has not exactly one key [record-entry]",
		},
		"only ids": {
			text: `{"vulns": [{"id": "A-1", "modified": "2031-01-01T00:00:00Z"}]}`,
			want: "osv.json:1: error: this OSV record has nothing but its id [record-entry]",
		},
		"cut off": {
			text: "[" + one + ",\n{\"id\":",
			want: "osv.json:2: error: this is not valid JSON: the file ends in the middle of a value [json-malformed]",
		},
	} {
		if got := describeOSV(c.text, c.product); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestEndOfLifeRefusals(t *testing.T) {
	const start = `{"schema_version": "1.2.0", "result": `
	for text, want := range map[string]string{
		`[{"cycle": "1.2", "eol": true}]`:           "1: error: cannot read these dates: they are from the API before version 1",
		`{"schema_version": "2.0.0", "result": {}}`: `1: error: cannot read these dates: the schema is "2.0.0"`,
		start + "\n[]}": "2: error: cannot read these dates: they are not those of one product",
		start + `{"name": "1.2", "isEol": true}}`:                                        `1: error: cannot read these dates: they have no list of "releases"`,
		start + "{\"releases\": [\n{\"name\": \"1.2\"}]}}":                               `2: error: cannot read these dates: this release lacks "name" or "isEol"`,
		start + `{"releases": [{"name": "1", "isEol": true, "eolFrom": "01/02/2031"}]}}`: `1: error: cannot read these dates: "01/02/2031" is not a date`,
	} {
		_, err := record.ReadEndOfLife(record.File{Path: "eol.json", Text: []byte(text)})
		if err == nil || !strings.HasPrefix(err.Error(), "eol.json:"+want) {
			t.Errorf("%s:\n got %v\nwant %s", text, err, want)
		}
	}
}
