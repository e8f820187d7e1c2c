package kinds

import (
	"strings"
	"testing"
)

func spell(m Meaning) string {
	if m.Breaking {
		return strings.Join(append(m.Kinds, "!"), " ")
	}
	return strings.Join(m.Kinds, " ")
}

func TestOfHeading(t *testing.T) {
	for title, want := range map[string]string{
		"Added": "feature", "NEW FEATURES:": "feature", "Implemented enhancements": "feature", "🚀 New components 🚀": "feature",
		"Bug or Regression": "bug", ":bug: Bug Fix": "bug", "Fixed (2 changes)": "bug", "バグ修正": "bug", "🐛": "bug",
		"API Change": "api-change", "Failing Test": "failing-test", "Design": "design", "Other (Cleanup or Flake)": "cleanup",
		"Other (Bug, Cleanup or Flake)": "other", "Changed": "other", "Other notable changes": "other",
		"Performance Improvements": "performance", "Security fixes": "security", "Dependency updates": "dependency",
		"Deprecations and Removals": "deprecation removal", "Removed metrics": "removal", "Bug fixes and other changes": "bug",
		"⚠ BREAKING CHANGES": "!", "Urgent Upgrade Notes": "!", "Major Changes": "!", "破坏性变更": "!", "⚠️ Deprecations": "deprecation",

		"Changes by Kind": "", "What's Changed": "", "What's new": "", "Patch Changes": "", "Non-breaking changes": "",
		"A bug in the parser": "", "Fixed Versions": "", "⚠️ Known issues": "", "": "",
	} {
		if got := spell(OfHeading(title)); got != want {
			t.Errorf("%q: got %q, want %q", title, got, want)
		}
	}
}

func TestOfTag(t *testing.T) {
	for tag, want := range map[string]string{"BUGFIX": "bug", "perf": "performance", "BUGFIX/CHANGE": "bug other", "Breaking": "!", "fix/ui": "", "": ""} {
		if got := spell(OfTag(tag)); got != want {
			t.Errorf("%q: got %q, want %q", tag, got, want)
		}
	}
}

func TestOfEmoji(t *testing.T) {
	for text, want := range map[string]string{":bug: a": "bug|a", "⚡️ a": "performance|a", "💥 a": "!|a", ":cat: a": "|:cat: a", "a 🐛": "|a 🐛"} {
		if meaning, rest := OfEmoji(text); spell(meaning)+"|"+rest != want {
			t.Errorf("%q: got %v and %q, want %q", text, meaning, rest, want)
		}
	}
}
