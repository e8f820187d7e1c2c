// Package browsertest drives headless Chromium for tests, as a reader would use a site.
package browsertest

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// timeout limits each step. It is long, since it only ends a test that has already failed.
const timeout = 60 * time.Second

// Tab is one page of the browser. Its test fails on any error in the console, unless Errors has taken it.
type Tab struct {
	t   testing.TB
	ctx context.Context

	mutex  sync.Mutex
	errors []string
}

// Open opens a tab of 1280 by 800 pixels. It shares no cache or storage with any other.
func Open(t testing.TB) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browserFor(t), chromedp.WithNewBrowserContext())
	tab := &Tab{t: t, ctx: ctx}
	t.Cleanup(func() {
		for _, message := range tab.Errors() {
			t.Errorf("console: %s", message)
		}
		closeTab()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	go tab.collectErrors(chromedp.Console(ctx))
	tab.Resize(1280, 800)
	return tab
}

func (tab *Tab) collectErrors(messages func(func(chromedp.ConsoleMessage, error) bool)) {
	for message, err := range messages {
		// Once the test is over its server closes, while the page may still be asking for its icon.
		if err == nil && isError(message) && tab.t.Context().Err() == nil {
			tab.mutex.Lock()
			tab.errors = append(tab.errors, strings.TrimSpace(message.Text+" "+message.URL))
			tab.mutex.Unlock()
		}
	}
}

func isError(message chromedp.ConsoleMessage) bool {
	return message.IsException() || message.Type == chromedp.ConsoleError
}

// Errors takes the console's errors so far.
func (tab *Tab) Errors() []string {
	tab.mutex.Lock()
	defer tab.mutex.Unlock()
	taken := tab.errors
	tab.errors = nil
	return taken
}

func run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, timeout)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return value
}

// Eval returns the value of a script, or of the promise that it gives.
func Eval[T any](tab *Tab, script string) T {
	tab.t.Helper()
	return run(tab, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
}

// Call sends a command of the DevTools protocol.
func Call[P, R any](tab *Tab, command cdp.Command[P, R], params P) {
	tab.t.Helper()
	if _, err := chromedp.Call(tab.ctx, command, params); err != nil {
		tab.t.Fatal(err)
	}
}

// Go loads a page.
func (tab *Tab) Go(url string) {
	tab.t.Helper()
	run(tab, chromedp.Navigate(url))
}

// Reload loads the page again.
func (tab *Tab) Reload() {
	tab.t.Helper()
	run(tab, chromedp.Reload())
}

// Click clicks the first match of a CSS selector, once it is visible.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	run(tab, chromedp.Click(chromedp.CSS(selector)))
}

// Press types text, or keys of chromedp's kb package, into whatever has the focus.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	run(tab, chromedp.KeyEvent(keys))
}

// Choose picks an option of the list that has a name.
func (tab *Tab) Choose(name, value string) {
	tab.t.Helper()
	Eval[any](tab, fmt.Sprintf(`{
		const select = document.querySelector("select[name=%s]");
		select.value = %q;
		for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, {bubbles: true}));
	}`, name, value))
}

// Wait returns once a script's value is truthy. It outlasts a navigation.
func (tab *Tab) Wait(script string) {
	tab.t.Helper()
	for deadline := time.Now().Add(timeout); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if holds, _ := chromedp.Run(tab.ctx, chromedp.Evaluate[bool]("!!("+script+")")); holds {
			return
		}
	}
	tab.t.Fatalf("never true at %s: %s", Eval[string](tab, "location.href"), script)
}

// Resize sets the size of the window.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	run(tab, chromedp.EmulateViewport(width, height))
}

// PreferScheme sets the system's colour scheme to "light" or "dark".
func (tab *Tab) PreferScheme(scheme string) {
	tab.t.Helper()
	Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
}

// EmulatePrint lays the page out as for paper.
func (tab *Tab) EmulatePrint() {
	tab.t.Helper()
	Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
}

// DisableScripts turns off the scripts of the pages that follow. Eval and Wait still work.
func (tab *Tab) DisableScripts() {
	tab.t.Helper()
	Call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
}
