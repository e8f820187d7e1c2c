package theme

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

type colour [3]float64

var white, black = colour{1, 1, 1}, colour{}

// These contrasts against white or black leave WCAG's 4.5 on the theme's tinted surfaces.
const minContrastLight, minContrastDark = 5.6, 8

// accentCSS sets the accent for both modes, each darkened or lightened only as far as readable text needs.
func accentCSS(hex string) string {
	if hex == "" {
		return ""
	}
	accent := parseColour(hex)
	return fmt.Sprintf(":root{--accent:light-dark(%s,%s)}",
		accent.readableOn(white, black, minContrastLight), accent.readableOn(black, white, minContrastDark))
}

// parseColour reads #rgb or #rrggbb, which the configuration has checked.
func parseColour(hex string) colour {
	digits := strings.TrimPrefix(hex, "#")
	width := len(digits) / 3
	var c colour
	for i := range c {
		value, _ := strconv.ParseUint(digits[i*width:(i+1)*width], 16, 8)
		c[i] = float64(value) / (math.Pow(16, float64(width)) - 1)
	}
	return c
}

func (c colour) readableOn(background, towards colour, minContrast float64) colour {
	for contrast(c, background) < minContrast {
		for i := range c {
			c[i] += (towards[i] - c[i]) * 0.02
		}
	}
	return c
}

func contrast(a, b colour) float64 {
	x, y := a.luminance()+0.05, b.luminance()+0.05
	return max(x, y) / min(x, y)
}

func (c colour) luminance() float64 {
	sum := 0.0
	for i, weight := range [3]float64{0.2126, 0.7152, 0.0722} {
		if c[i] <= 0.04045 {
			sum += weight * c[i] / 12.92
		} else {
			sum += weight * math.Pow((c[i]+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func (c colour) String() string {
	return fmt.Sprintf("#%02x%02x%02x", int(math.Round(c[0]*255)), int(math.Round(c[1]*255)), int(math.Round(c[2]*255)))
}

// SuggestAccent sets the accent, unless the configuration has one.
func (t *Theme) SuggestAccent(hex string) { t.accent = cmp.Or(t.accent, hex) }
