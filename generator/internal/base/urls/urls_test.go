package urls

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNamesThatWouldShareASlugAreKeptApart(t *testing.T) {
	want := map[string]string{
		"c": "c", "c++": "c-", "helper[bot]": "helper-bot", "k8s.io/api": "k8s.io-api", "网络": "网络",
		"..": "", "con": "con-", "index.html": "index-html-", "page": "page-",
	}
	got := Slugs(slices.Collect(maps.Keys(want)), "page")
	for _, marked := range []string{"c++", "..", "con", "index.html", "page"} {
		got[marked] = got[marked][:len(got[marked])-6]
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestLinks(t *testing.T) {
	base := NewBase("https://example.com/my%20notes/")
	if got, want := base.Absolute(Release("茶", "1.0.0-RC1")), "https://example.com/my%20notes/%E8%8C%B6/releases/1.0.0-rc1/"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := (Base{Root: "/", NameIndex: true}).Link(PR("", 7)), "/pr/7/index.html"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
