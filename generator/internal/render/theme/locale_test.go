package theme

import (
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

func TestDatesAndNumbersFollowTheLanguage(t *testing.T) {
	for language, want := range map[string]string{
		"en":    "Mar 1, 2024 | Mar 2024 | 1,200 notes | 21 notes",
		"de":    "1. März 2024 | März 2024 | 1.200 notes | 21 notes",
		"de-AT": "1. März 2024 | März 2024 | 1\u00a0200 notes | 21 notes",
		"es":    "1 de marzo de 2024 | marzo de 2024 | 1.200 notes | 21 notes",
		"zh-CN": "2024年3月1日 | 2024年3月 | 1,200 notes | 21 notes",
		"ru":    "1 марта 2024\u202fг. | 03.2024 | 1\u00a0200 notes | 21 notes",
	} {
		cfg := config.Default()
		cfg.Language = language
		theme, err := Load(testkit.Files(t, ""), cfg)
		if err != nil {
			t.Fatal(err)
		}
		s := theme.Strings
		date := []string{"Year", "2024", "Month", strings.Split(s.Text("months"), ",")[2], "MonthNumber", "03", "Day", "1"}
		got := strings.Join([]string{s.Text("date_day", date...), s.Text("date_month", date...), s.Count("notes", 1200), s.Count("notes", 21)}, " | ")
		if got != want {
			t.Errorf("%s: got %q, want %q", language, got, want)
		}
	}
}

func TestStyleSheetFindsFilesUnderAnyBaseURL(t *testing.T) {
	cfg := config.Default()
	cfg.File = config.FileName
	theme, err := Load(testkit.Files(t, "-- themes/default/assets/css/custom.css --\nb{background:url(/a.png),url(//example.com/b.png)}"), cfg)
	if err != nil {
		t.Fatal(err)
	}
	bundles, err := theme.Bundles("main.css")
	if want := "url(../a.png),url(//example.com/b.png)"; err != nil || !strings.Contains(string(bundles["main.css"].Data), want) {
		t.Errorf("got the error %v, or no %s", err, want)
	}
}
