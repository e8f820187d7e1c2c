package prose

import (
	"fmt"
	"strings"
	"testing"
)

func TestCommentsReachNoOutput(t *testing.T) {
	for _, source := range []string{
		"Shown <!-- secret --> kept",
		"# Shown <!-- secret -->\nkept",
		"Shown <!-- secret\nsecret\nsecret --> kept",
		"<!-- secret\n\n[secret](secret.png)\n-->\nkept",
		"> - <!-- secret\n>   secret -->\n>\n> kept",
		"<div>\n<!-- secret\n\n## secret\n\n--></div>\n\nkept",
		"<p>kept <!-- <img src=\"secret.png\"> --></p>",
		"kept\n\n<!-- secret\n\nsecret",
		"`<!-- kept -->`",
		"```\n<!-- kept -->\n```",
		"<script>a = '<!--'</script>\n\nkept",
	} {
		converted, forHugo := Convert(Source{Markdown: []byte(source)}), EmptyComments([]byte(source))
		for _, out := range []string{fmt.Sprint(converted.HTML(filling), converted.Outline), string(forHugo)} {
			if strings.Contains(out, "secret") || !strings.Contains(out, "kept") {
				t.Errorf("%q gives %q", source, out)
			}
		}
		if typed := AsText([]byte(source)).HTML(filling); strings.Contains(typed, "secret") {
			t.Errorf("%q as text gives %q", source, typed)
		}
		if strings.Count(string(forHugo), "\n") != strings.Count(source, "\n") {
			t.Errorf("%q has other lines than %q", forHugo, source)
		}
	}
}

func TestCommentsOfOtherToolsReachNoOutput(t *testing.T) {
	for _, source := range []string{
		"{/* " + strings.Repeat("secret\n\n", 1000) + "*/}",
		"{% comment %}\n\nsecret\n\n{% endcomment %}",
		"{{% comment %}}secret{{% /comment %}}",
		"!!! note\n\n    <!-- secret -->",
	} {
		converted := Convert(Source{Markdown: []byte(source + "\n\nkept")})
		if out := fmt.Sprint(converted.HTML(filling), converted.Outline); strings.Contains(out, "secret") || !strings.Contains(out, "kept") {
			t.Errorf("%.50q gives %.200q", source, out)
		}
	}
}
