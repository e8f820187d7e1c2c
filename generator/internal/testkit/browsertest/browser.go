package browsertest

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/annals/annals/generator/internal/testkit"
)

// shared is the one Chromium of a package whose TestMain calls Main.
var shared struct {
	sync.Mutex
	enabled bool
	browser context.Context
	stop    func()
}

// Main runs a package's tests with one Chromium, which starts when the first test opens a tab.
// Without it, each tab starts its own.
func Main(m *testing.M) {
	shared.enabled = true
	m.Run()
	if shared.stop != nil {
		shared.stop()
	}
}

func browserFor(t testing.TB) context.Context {
	t.Helper()
	if !shared.enabled {
		browser, stop := startChromium(t)
		t.Cleanup(stop)
		return browser
	}
	shared.Lock()
	defer shared.Unlock()
	if shared.browser == nil {
		shared.browser, shared.stop = startChromium(t)
	}
	return shared.browser
}

func startChromium(t testing.TB) (browser context.Context, stop func()) {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(timeout),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium does not start as root otherwise
	}
	allocator, stopProcess := chromedp.NewExecAllocator(context.Background(), options...)
	browser, closeBrowser := chromedp.NewContext(allocator)
	stop = func() {
		closeBrowser()
		stopProcess()
	}
	if err := chromedp.Do(browser); err != nil {
		stop()
		t.Fatal(err)
	}
	return browser, stop
}

func findChromium(t testing.TB) string {
	t.Helper()
	for _, name := range []string{cmp.Or(os.Getenv("ANNALS_CHROMIUM"), "chromium"), "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testkit.Missing(t, "no Chromium: install it, or set ANNALS_CHROMIUM to its path")
	return ""
}
