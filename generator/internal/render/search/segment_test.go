package search

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/testkit"
)

// madeUpRelease has notes of random words, which depend only on firstPR.
func madeUpRelease(version string, firstPR, count int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "## %s\n### Fixed\n", version)
	for pr := firstPR; pr < firstPR+count; pr++ {
		random := rand.New(rand.NewPCG(uint64(pr), 1))
		text.WriteString("-")
		for range 8 + random.IntN(20) {
			word := random.IntN(1 + random.IntN(8000))
			fmt.Fprintf(&text, " w%c%c%c", 'a'+word%26, 'a'+word/26%26, 'a'+word/676)
		}
		fmt.Fprintf(&text, " (#%d, @user%d)\n", pr, random.IntN(100))
	}
	return text.String()
}

func TestANewReleaseChangesFewFiles(t *testing.T) {
	history := ""
	for minor := 11; minor >= 0; minor-- {
		history += madeUpRelease(fmt.Sprintf("1.%d.1", minor), 1000*minor+500, 10) + madeUpRelease(fmt.Sprintf("1.%d.0", minor), 1000*minor+1, 250)
	}
	build := func(newer string) map[urls.Path][]byte {
		return Build(load(t, testkit.Files(t, "-- CHANGELOG.md --\n"+newer+history)))
	}
	before := build("")
	for name, release := range map[string]string{
		"a patch":                    madeUpRelease("1.11.2", 20_000, 10),
		"a patch of an older series": madeUpRelease("1.8.2", 20_000, 10),
		"backports":                  madeUpRelease("1.9.2", 11_001, 5),
		"a pre-release":              madeUpRelease("1.12.0-rc.1", 20_000, 10),
	} {
		after, changed := build(release), 0
		for path := range after {
			if before[path] == nil {
				changed++
			}
		}
		if len(after) < 200 || changed > 20 {
			t.Errorf("%s adds %d of %d files", name, changed, len(after))
		}
	}
}
