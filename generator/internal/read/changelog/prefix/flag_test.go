package prefix

import "testing"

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
