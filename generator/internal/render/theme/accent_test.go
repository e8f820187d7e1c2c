package theme

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"
)

func TestAccentChangesOnlyForTheModeThatNeedsIt(t *testing.T) {
	if got, want := accentCSS("#036"), ":root{--accent:light-dark(#003366,#8da4bb)}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnyAccentIsReadableInBothModes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		accent := fmt.Sprintf("#%06x", random.IntN(1<<24))
		modes := regexp.MustCompile(`#\w{6}`).FindAllString(accentCSS(accent), -1)
		for i, surface := range []string{"#f6f7f9", "#1c2028"} { // the least favourable of tokens.css
			if got := contrast(parseColour(modes[i]), parseColour(surface)); got < 4.5 {
				t.Fatalf("%s becomes %s, with a contrast of %.1f on %s", accent, modes[i], got, surface)
			}
		}
	}
}
