//go:build slow

package site

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/annals/annals/generator/internal/deliver/publish"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

const (
	newsNotes = "## 2.0.0-rc.1\n- Not yet\n## 1.2.0 - 2031-03-01\n- Shows `<img src=x onerror=alert(1)>` as text\n- Second\n" +
		"## 1.1.1 [YANKED]\n- Broken\n## 1.1.0\n- Pours\n## 1.0.0\n- Brews\n"
	inWidget  = `document.querySelector("annals-news").shadowRoot`
	unread    = inWidget + `.querySelector("[part=count]:not([hidden])")?.textContent`
	openPanel = inWidget + `.querySelector(":popover-open")`
)

// newsHost serves a site under /notes/, with the headers that its _headers gives each file by name.
type newsHost struct {
	url   string
	files atomic.Pointer[map[string]string]
}

func (h *newsHost) deploy(t *testing.T, changelog string) {
	t.Helper()
	site := buildChangelog(t, changelog)
	hosts := publish.NewHosts(func(name string, data []byte) error { site.files[name] = string(data); return nil })
	if _, err := hosts.Finish(site.tree.Catalog); err != nil {
		t.Fatal(err)
	}
	h.files.Store(&site.files)
}

func (h *newsHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	files, path := *h.files.Load(), strings.TrimPrefix(r.URL.Path, "/notes")
	_, rule, _ := strings.Cut(files["_headers"], "\n"+path+"\n")
	rule, _, _ = strings.Cut(rule, "\n/")
	for line := range strings.Lines(rule) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		w.Header().Set(name, value)
	}
	r.URL.Path = path
	http.FileServer(http.FS(siteFS(files))).ServeHTTP(w, r)
}

// openNews opens a page of another origin, whose policy allows no more than the widget's script and its feed.
func openNews(t *testing.T, body string) (*browsertest.Tab, *newsHost, string) {
	t.Helper()
	host := &newsHost{}
	host.deploy(t, newsNotes)
	notes := httptest.NewServer(host)
	t.Cleanup(notes.Close)
	host.url = notes.URL + "/notes/"
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", fmt.Sprintf(
			"default-src 'none'; img-src 'self'; script-src %s; connect-src %[1]s; require-trusted-types-for 'script'", notes.URL))
		fmt.Fprintf(w, `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
			<meta name="color-scheme" content="light dark"><title>App</title><script src="%swidget.js" defer></script>%s`, host.url, body)
	}))
	t.Cleanup(other.Close)
	tab := browsertest.Open(t)
	tab.Go(other.URL)
	return tab, host, other.URL
}

func TestWidgetOnAnotherSite(t *testing.T) {
	tab, host, page := openNews(t, `<annals-news></annals-news>`)
	tab.Wait(unread + ` === "3 unread"`)
	tab.Press(kb.Tab + kb.Enter)
	tab.Wait(openPanel + `?.querySelector("article") && !` + unread)
	got := browsertest.Eval[string](tab, `[...`+openPanel+`.querySelectorAll("a, b, time, li")].map(e => e.textContent).join("|")`)
	const want = "1.2.0|New|Mar 1, 2031|Shows <img src=x onerror=alert(1)> as text|Second|" +
		"1.1.0|New|Pours|1.0.0|New|Brews|All releases"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	browsertest.Audit(t, tab, browsertest.Screens[:2])
	tab.Press(kb.Tab)
	tab.Wait(inWidget + `.activeElement.pathname === "/releases/1.2.0/"`)
	tab.Press(kb.Escape)
	tab.Wait(`!` + openPanel + ` && ` + inWidget + `.activeElement.matches("button") && document.cookie === ""`)

	host.deploy(t, "## 1.3.0 - 2031-04-01\n- Whistles\n"+newsNotes)
	tab.Go(page)
	tab.Wait(unread + ` === "1 unread"`)
	tab.Click("annals-news")
	tab.Wait(openPanel + `?.querySelectorAll("article").length === 4 && ` + openPanel + `.querySelectorAll("b").length === 1`)
}

func TestWidgetsAttributesAndPlace(t *testing.T) {
	const atTheBottomRight = `<p align="right"><svg width="1" height="560"></svg><annals-news limit="2" prereleases>Updates</annals-news>`
	tab, _, _ := openNews(t, atTheBottomRight)
	tab.Resize(375, 640)
	tab.Wait(unread + ` === "2 unread"`)
	tab.Click("annals-news")
	tab.Wait(openPanel + `?.querySelector("article a").textContent.endsWith("2.0.0-rc.1")`)
	tab.Wait(`(box => box.left >= 0 && box.right <= 375 && box.top >= 0 &&
		box.bottom <= document.querySelector("annals-news").getBoundingClientRect().top)(` + openPanel + `.getBoundingClientRect())`)
}

func TestWidgetWithoutItsFeedOrStorage(t *testing.T) {
	tab, host, page := openNews(t, `<annals-news></annals-news>`)
	tab.Wait(unread)
	whole := host.files.Load()
	host.files.Store(&map[string]string{"_headers": (*whole)["_headers"], "widget.js": (*whole)["widget.js"], "feed.json": "{}"})
	tab.Go(page)
	browsertest.Eval[any](tab, `Object.defineProperty(window, "localStorage", {get() { throw new Error("refused") }}), null`)
	tab.Click("annals-news")
	tab.Wait(openPanel + `?.textContent.startsWith("The news could not be loaded.")`)
	host.files.Store(whole)
	tab.Press(kb.Escape + kb.Enter)
	tab.Wait(openPanel + `?.querySelectorAll("b").length === 3`)
	tab.Press(kb.Escape + kb.Enter)
	tab.Wait(openPanel + `?.querySelector("article") && !` + openPanel + `.querySelector("b")`)
}

func TestWidgetIsSmall(t *testing.T) {
	size := browsertest.GzippedSize(buildChangelog(t, newsNotes).files["widget.js"])
	if t.Logf("%d bytes, gzipped", size); size >= 4000 {
		t.Fail()
	}
}
