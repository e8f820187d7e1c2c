//go:build slow

package site

import (
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

func TestATermsPageAndTheSearchCountAlike(t *testing.T) {
	site := history(t, "/")
	tab := browsertest.Open(t)
	root := browsertest.Serve(t, "/", site.fileSystem())
	for term, want := range map[string]string{"kind/security": "62", "sig/node": "", "author/dashpole": ""} {
		tab.Go(root + term + "/")
		onPage := browsertest.Eval[string](tab, `document.querySelector("main").innerText.match(/([\d,]+) changes/)[1].replace(",", "")`)
		if want != "" && onPage != want {
			t.Errorf("/%s/ counts %s changes, want %s", term, onPage, want)
		}
		tab.Go(root + "search/?q=" + strings.Replace(term, "/", ":", 1))
		tab.Wait(`document.querySelector("main").innerText.replaceAll(",", "").match(/(\d+) results/)?.[1] === "` + onPage + `"`)
	}
}
