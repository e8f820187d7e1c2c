package site

import (
	"fmt"
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

// Each name has a page, so the site is in proportion only if such a page does not grow with the note.
func TestANoteOfManyNamesIsWholeOnlyInItsRelease(t *testing.T) {
	for _, c := range []struct{ note, name, page string }{
		{"Fix it (%s)", "#%d", "pr/%d/"},
		{"Fix it (#1, %s)", "@user%d", "author/user%d/"},
		{"Remove the flags %s", "`--flag-%d`", "flag/flag-%d/"},
		{"Fix %s", "CVE-2031-9%03d", "cve/cve-2031-9%03d/"},
	} {
		t.Run(c.name, func(t *testing.T) {
			const count = 400
			site := buildChangelog(t, "## 1.0.0\n- "+fmt.Sprintf(c.note, numbered(c.name, ", ", count))+"\n")
			checkLinks(t, site.files, "/")
			release := site.files["releases/1.0.0/index.html"]
			for i := 1; i <= count; i++ {
				path := fmt.Sprintf(c.page, i)
				page := site.files[path+"index.html"]
				if len(page) > 5000 || !strings.Contains(page, `<a class="onward" href="/releases/1.0.0/#`) {
					t.Fatalf("/%s has %d bytes, or does not lead to the whole note", path, len(page))
				}
				if !strings.Contains(release, `href="/`+path+`"`) {
					t.Fatalf("the release does not link /%s", path)
				}
			}
		})
	}
}

func TestAChangeOfManySeriesIsListedOnOnePage(t *testing.T) {
	const count = 100
	site := buildChangelog(t, numbered("## 1.%d.1\n- Fix the crash of the scheduler when its queue is empty (#%[1]d)\n", "", count))
	checkLinks(t, site.files, "/")
	for i := 1; i <= count; i++ {
		page, release := site.files[fmt.Sprintf("pr/%d/index.html", i)], fmt.Sprintf(`href="/releases/1.%d.1/#`, i)
		if !strings.Contains(page, release) || !strings.Contains(site.files["pr/100/index.html"], release) {
			t.Fatalf("the page of #%d, or that of #100, lacks its release", i)
		}
		if i < count && (len(page) > 5000 || !strings.Contains(page, `<a class="onward" href="/pr/100/">`)) {
			t.Fatalf("the page of #%d has %d bytes, or does not lead to all the releases", i, len(page))
		}
	}
}

func TestTenTimesThePagesAreAtMostTwelveTimesTheOutput(t *testing.T) {
	for shape, nameOf := range map[string]func(i int) string{
		"flat":      func(i int) string { return fmt.Sprint("guide/page-", i) },
		"nested":    func(i int) string { return fmt.Sprintf("guide/part-%d/chapter-%d/page-%d", i/100, i/10, i) },
		"top pages": func(i int) string { return fmt.Sprint("page-", i) },
	} {
		t.Run(shape, func(t *testing.T) {
			var sizes []int
			for _, count := range []int{25, 250} {
				text, size := "-- annals.toml --\n", 0
				for i := range count {
					text += "-- content/" + nameOf(i) + ".md --\nSome words.\n"
				}
				site := mustBuild(t, testkit.Files(t, text), config.Flags{})
				checkLinks(t, site.files, "/")
				for _, data := range site.files {
					size += len(data)
				}
				sizes = append(sizes, size)
				if count == 25 {
					continue
				}
				// Without a script, any page is two links from any other.
				last := site.files[nameOf(count-1)+"/index.html"]
				if links := strings.Count(last, "<a "); links > 70 || !strings.Contains(last, `href="/_pages/"`) {
					t.Errorf("a page has %d links, or none to all pages", links)
				}
				if listed := strings.Count(mainPart.FindString(site.files["_pages/index.html"]), "/page-"); listed != count {
					t.Errorf("%d pages are listed, want %d", listed, count)
				}
			}
			if sizes[1] > 12*sizes[0] {
				t.Errorf("the output grows from %d bytes to %d", sizes[0], sizes[1])
			}
		})
	}
}

func TestOnePageIsRenderedAlone(t *testing.T) {
	in, err := read(testkit.Files(t, `-- annals.toml --
-- content/a.md --
[B]({{< relref "b.md" >}})
-- content/b.md --
{{< missing >}}
`), config.Flags{})
	if err != nil {
		t.Fatal(err)
	}
	site, err := New(in)
	if err != nil {
		t.Fatal(err)
	}
	if page, _, err := site.File(t.Context(), "a/index.html"); err != nil || !strings.Contains(string(page), `<a href="/b/">B</a>`) {
		t.Errorf("got %v and %s", err, page)
	}
}
