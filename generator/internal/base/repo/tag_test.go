package repo

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestSplitTag(t *testing.T) {
	for tag, want := range map[string]string{
		"v1.2.3": "@1.2.3", "1.2.3-rc.1": "@1.2.3-rc.1", "V2": "@2", "r25": "@25", "v.1.2": "@1.2", "release-1.2": "@1.2",
		"release/v1.2.0": "@1.2.0", "2024-01-15": "@2024-01-15", "release-2024-01-15": "@2024-01-15", "Version 3.1": "@3.1", "v2-beta": "@2-beta",
		"core@1.2.3": "core@1.2.3", "@example/core@1.2.3": "@example/core@1.2.3", "core-v1.2.3": "core@1.2.3", "sdk/core/v0.1.0": "sdk/core@0.1.0",
		"go1.22.0": "go@1.22.0", "log4j-2.1": "log4j@2.1", "2fa-1.0.0": "2fa@1.0.0", "dev-1.0.0": "dev@1.0.0", "core-v2": "core@2", "s3-v1.0.0": "s3@1.0.0",
		"curl-8_5_0": "curl@8.5.0", "json-c-0.18-20240915": "json-c@0.18", "rel_1_2": "@1.2", "OpenSSL_1_1_1w": "OpenSSL@1.1.1w",
		"nightly": "", "1000-commits": "", "build-1234": "", "": "", "nightly-3f2a91c": "", "3f2a91c": "", "untagged-0a1b2c": "",
	} {
		got := ""
		if product, number, ok := SplitTag(tag); ok {
			got = product + "@" + number.String()
		}
		if got != want {
			t.Errorf("SplitTag(%q) = %q, want %q", tag, got, want)
		}
	}
}

func TestMoving(t *testing.T) {
	for listed, want := range map[string]string{
		"v1 v1.0.1 v1.2.0":                      "v1",
		"v1.2 v1.2.0 v2":                        "v1.2",
		"v252 v252.1":                           "",
		"v1.2/2024-01-01/a v1.2.1/2024-01-01/b": "",
		"v1.2/2024-01-01/b v1.2.1/2024-01-01/b": "v1.2",
		"v1.2/2024-02-01/c v1.2.1/2024-01-01/b": "v1.2",
		"v0.16 v0.16.0.1":                       "",
		"v2 v2.0.0-rc.1":                        "",
		"v1 core-v1.2.0":                        "",
	} {
		var tags []Tag
		for entry := range strings.FieldsSeq(listed) {
			fields := append(strings.Split(entry, "/"), "", "")
			prefix, number, _ := SplitTag(fields[0])
			tags = append(tags, Tag{Name: fields[0], Prefix: prefix, Version: number, Date: fields[1], Commit: fields[2]})
		}
		if got := strings.Join(slices.Sorted(maps.Keys(Moving(tags))), " "); got != want {
			t.Errorf("%s: got %q, want %q", listed, got, want)
		}
	}
}
