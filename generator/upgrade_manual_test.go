package generator_test

import (
	"net/http"
	"testing"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

func TestUpgradeListsThePagesThatChange(t *testing.T) {
	tab := browsertest.Open(t)
	must(taggedProject(t, threeSeries).Build(t.Context(), generator.BuildOptions{}))(t)
	home := browsertest.Serve(t, "/", http.Dir("public"))
	for page, want := range map[string]string{
		"upgrade/1.0/1.1/":             "Added pages 2 /v1.1/docs/broken/ /v1.1/docs/timer/ Changed pages 1 /v1.1/about/",
		"upgrade/?from=1.0.1&to=1.1.0": "Added pages 2 /v1.1/docs/broken/ /v1.1/docs/timer/ Changed pages 1 /v1.1/about/",
		"upgrade/?from=1.0.0&to=2.0.0": "Added pages 1 /v2.0/docs/timer/ " +
			"Changed pages 4 /v2.0/about/ /v2.0/docs/ /v2.0/docs/boil/ /v2.0/docs/care/descale/ Removed pages 1 /v1.0/docs/whistle/",
	} {
		tab.Go(home + page)
		tab.Wait(`document.querySelector("#manual a")`)
		got := browsertest.Eval[string](tab, `[...document.querySelectorAll("#manual :is(h3, a)")].map(e => e.pathname ?? e.textContent).join(" ")`)
		if got != want {
			t.Errorf("%s lists %q, want %q", page, got, want)
		}
	}
}
