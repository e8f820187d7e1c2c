package prefix

import (
	"fmt"
	"testing"
)

func TestOnlyADenialTakesAFlagBack(t *testing.T) {
	for text, want := range map[string]bool{
		"The default is now 5. ACTION REQUIRED if you set it.":   true,
		"Drop CRI-O BREAKING CHANGE: use the other runtime.":     true,
		"Build without CGO ACTION REQUIRED: set the variable.":   true,
		"No action required on Linux. ACTION REQUIRED on macOS.": true,
		"The default is now 5. No ACTION REQUIRED.":              false,
		"The default is now 5, with no **ACTION REQUIRED**.":     false,
		"The default is now 5. NO ACTION REQUIRED.":              false,
		"The default is now 5. _NO ACTION REQUIRED_":             false,
		"This is not a BREAKING CHANGE.":                         false,
	} {
		if prefixes, _ := Read(text); prefixes.Breaking != want {
			t.Errorf("%q needs action: %v, want %v", text, prefixes.Breaking, want)
		}
	}
}

func TestEverySpellingOfTheMarkFlags(t *testing.T) {
	marks := []string{"Breaking change", "BREAKING", "BACKWARDS INCOMPATIBLE", "Backward-incompatible", "Incompatible change",
		"Potentially breaking", "Not backwards compatible", "Action required"}
	forms := []string{"**%s** Tabs are gone.", "*%s* Tabs are gone.", `\*%s\* Tabs are gone.`, "__%s:__ Tabs are gone.", "%s: tabs are gone.",
		"[%s] Tabs are gone.", "Tabs are gone (%s).", "Tabs are gone. **%s**", "parser: _%s_ tabs are gone", "<b>%s</b> Tabs are gone.",
		"Tabs are gone\n\n> ⚠️ **%s**", "Tabs are gone\n\n> [!WARNING]\n> %s: use spaces", "🚨 %s - tabs are gone", "![%s](badge.svg) Tabs are gone.",
		"Tabs are gone\n\n> ⚠️ %s"}
	for _, mark := range marks {
		for _, form := range forms {
			if text := fmt.Sprintf(form, mark); !isFlagged(text) {
				t.Errorf("%q is not flagged", text)
			}
		}
	}
}

func TestMarksWithinOtherWordsFlag(t *testing.T) {
	for _, text := range []string{
		"**[breaking if you use React 18]** Render once.", "Drop it. **NOTE: this is SILENTLY BREAKING.**",
		"Share them. **NOTE**: This is a potential\nbreaking change if you import them.", "Breaking internal API changes. See the guide.",
		"Enrich the type, breaking change: it is renamed.", "Breaking for build systems - read the new key.",
		"Breaking Feature: load lazily.", "breaking; removed the lid", "**Compatibility Breaking Changes**: see the guide.",
	} {
		if !isFlagged(text) {
			t.Errorf("%q is not flagged", text)
		}
	}
}

func TestOrdinaryWordsDoNotFlag(t *testing.T) {
	for _, text := range []string{
		"Avoid breaking long lines.", "Breaking long lines is faster.", "Fix a lid that kept\nbreaking. It was loose.", "Incompatible types are reported.",
		"See [breaking changes](guide.md).", "Non-breaking: add tabs.", "**Breaking changes:** none", "Revert a breaking change.",
		"Line breaking: keep the quotes.", "Fix breaking builds: pin the tool.",
		"Add the BREAKING_CHANGE token.", "3 breaking changes :warning:", "Stay compatible (not breaking).", "This is not a backwards incompatible change.",
	} {
		if isFlagged(text) {
			t.Errorf("%q is flagged", text)
		}
	}
}
