package catalog

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// BenchmarkShapes joins histories of awkward shapes and compares all neighbouring series. Each shape comes in two
// sizes, the second ten times the first, so that the ratio shows whether the work is linear.
func BenchmarkShapes(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	words := rand.NewZipf(random, 1.1, 4, 20000)
	text := func() string {
		var out strings.Builder
		for range 12 {
			fmt.Fprintf(&out, " w%dx", words.Uint64())
		}
		return out.String()
	}
	shapes := map[string]func(i int) string{
		"one-line":       func(i int) string { return fmt.Sprintf("= 1.%d.0\n#%d %s\n", i, i+1, text()) },
		"one-series":     func(i int) string { return fmt.Sprintf("= 1.0.%d\n#%d %s\n", i, i+1, text()) },
		"one-pr":         func(i int) string { return fmt.Sprintf("= 1.%d.0\n#1 %s\n", i, text()) },
		"one-pr-at-once": func(i int) string { return when(i == 0, "= 1.0.0\n= 1.1.0\n") + "#1 " + text() + "\n" },
		"one-pre-release": func(i int) string {
			return when(i == 0, "= 1.0.0\n= 1.1.0-rc.1\n") + fmt.Sprintf("#1 #%d %s\n", i+2, text())
		},
		"two-huge-releases": func(i int) string {
			return when(i == 0, "= 1.0.1\n") + when(i == 250, "= 1.1.0 since=1.0.0\n") + fmt.Sprintf("#%d %s\n", i+1, text())
		},
		"all-branched": func(i int) string {
			fix := text()
			return fmt.Sprintf("= 1.%d.0 since=1.%d.0\n#%d %s\n= 1.%[2]d.1\n#%[5]d %[4]s now\n", i+1, i, 2*i+1, fix, 2*i+2)
		},
		"one-wording": func(i int) string {
			return fmt.Sprintf("= 1.%d.0 since=1.%d.0\n= 1.%[1]d.1\n#%[3]d Refresh the root certificates\n", i+1, i, i+1)
		},
	}
	for name, shape := range shapes {
		for _, size := range []int{500, 5000} {
			var history strings.Builder
			for i := range size {
				history.WriteString(shape(i))
			}
			sketched := sketch(history.String(), nil)
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				for b.Loop() {
					useAll(New(sketched.History, sketched.Config))
				}
			})
		}
	}
}

// useAll asks a catalog what a build asks.
func useAll(c *Catalog) {
	for _, change := range c.Changes() {
		c.ShippedFrom(change.Main)
	}
	series := c.Products[0].Series
	for i := 1; i < len(series); i++ {
		c.Upgrade(series[i].Releases[0], series[i-1].Releases[0])
	}
	for _, release := range c.Releases {
		c.Bases(release)
	}
}
