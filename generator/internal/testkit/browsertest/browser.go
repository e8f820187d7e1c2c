package browsertest

import (
	"context"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/annals/annals/generator/internal/testkit"
)

// shared is the one Chromium of a package's tests.
var shared struct {
	sync.Mutex
	browser context.Context
	stop    func()
}

// Main is the TestMain of every package that opens tabs. It stops the Chromium that the first tab has started.
func Main(m *testing.M) {
	m.Run()
	if shared.stop != nil {
		shared.stop()
	}
}

func browserFor(t testing.TB) context.Context {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.browser == nil {
		shared.browser, shared.stop = startChromium(t)
	}
	return shared.browser
}

func startChromium(t testing.TB) (browser context.Context, stop func()) {
	t.Helper()
	path := findBrowser(t, "ANNALS_CHROMIUM", "chromium", "chromium-browser", "google-chrome")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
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

// findBrowser returns the program that an environment variable names, or else the first of names on the PATH.
func findBrowser(t testing.TB, variable string, names ...string) string {
	t.Helper()
	for _, name := range append([]string{os.Getenv(variable)}, names...) {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testkit.Missing(t, "no "+names[0]+": install it, or set "+variable+" to its path")
	return ""
}
