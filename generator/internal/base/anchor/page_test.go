package anchor

import (
	"cmp"
	"testing"
)

func TestAddTo(t *testing.T) {
	for page, want := range map[string]string{
		"## Vec<T> grows\n## `Vec<T>`\n## Größe\n":         "",
		"## नई सुविधाएँ {#new}\n```\n# नई सुविधाएँ\n```\n": "",
		"## x²\n": "",
		"## सुविधा\n## सुविधा\n":                               "## <span id=\"सुविधा\"></span>सुविधा\n## <span id=\"सुविधा-1\"></span>सुविधा\n",
		"İstanbul\n========\n":                                 "<span id=\"i\u0307stanbul\"></span>İstanbul\n========\n",
		"## [The `tea` flag](a.md)":                            "## <span id=\"the-tea-flag\"></span>[The `tea` flag](a.md)",
		"{{< highlight sh >}}\n# सुविधा\n{{< /highlight >}}\n": "",
	} {
		if got := string(AddTo([]byte(page))); got != cmp.Or(want, page) {
			t.Errorf("%q became %q", page, got)
		}
	}
}
