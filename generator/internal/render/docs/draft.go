package docs

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cast"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/frontmatter"
)

// isDraft reads the keys by which Hugo, Docusaurus and Jekyll keep a page back.
func isDraft(matter frontmatter.Matter) (bool, diag.List) {
	draft, ofDraft := matter.Bool("draft")
	headless, ofHeadless := matter.Bool("headless")
	isRendered := !slices.ContainsFunc(hugoSettings(matter.Params), keepsBack)
	return draft || headless || isNo(matter.Params["published"]) || !isRendered, append(ofDraft, ofHeadless...)
}

// isUnlisted reads Docusaurus's key, and Hugo's.
func isUnlisted(matter frontmatter.Matter) (bool, diag.List) {
	unlisted, problems := matter.Bool("unlisted")
	return unlisted || isNo(buildOption(matter.Params, "list")), problems
}

// hugoSettings returns a page's front matter, and each block that it hands down with cascade.
func hugoSettings(params map[string]any) []any {
	if blocks, isList := params["cascade"].([]any); isList {
		return append([]any{params}, blocks...)
	}
	return []any{params, params["cascade"]}
}

func keepsBack(settings any) bool {
	render := buildOption(settings, "render")
	return isNo(render) || render == "link" || member(settings, "draft") == true
}

// buildOption reads an option of Hugo's build, which was once called _build.
func buildOption(settings any, name string) any {
	if value := member(member(settings, "build"), name); value != nil {
		return value
	}
	return member(member(settings, "_build"), name)
}

// member looks a key up in any letter case. It returns nil if table is no map.
func member(table any, key string) any {
	for name, value := range cast.ToStringMap(table) {
		if strings.EqualFold(name, key) {
			return value
		}
	}
	return nil
}

// isNo is false for a missing value, and for a date, which `published` often holds.
func isNo(value any) bool {
	return slices.Contains([]string{"false", "no", "off", "never", "0"}, strings.ToLower(cast.ToString(value)))
}

// mayBeDraft keeps back a page whose front matter cannot be read, and may say that it is not for everyone.
var mayBeDraft = regexp.MustCompile(`(?im)^\W?(?:draft|unlisted|headless)\W*[:=]\s*["']?[^\sfn0"']|` +
	`\b(?:published|render)\W*[:=]\s*["']?(?:f|n|off|link)`)
