package browsertest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// firefoxSettings let the system choose the driver's port, and keep Firefox from looking up any host.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("network.trr.mode", 5);
`

// Firefox is a second browser for smoke tests. It is driven by Marionette, its built-in WebDriver, and so needs no other program.
type Firefox struct {
	t       testing.TB
	conn    net.Conn
	answers *bufio.Reader
}

// OpenFirefox starts Firefox, from ANNALS_FIREFOX or the PATH.
func OpenFirefox(t testing.TB) *Firefox {
	t.Helper()
	path := findBrowser(t, "ANNALS_FIREFOX", "firefox-esr", "firefox")
	f, profile := &Firefox{t: t}, t.TempDir()
	f.check(os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o644))
	browser := exec.CommandContext(t.Context(), path, "--headless", "--marionette", "--no-remote", "--profile", profile)
	browser.Env = append(os.Environ(), "HOME="+profile, "MOZ_HEADLESS_WIDTH=1280", "MOZ_HEADLESS_HEIGHT=800")
	// With a pipe for its output, Wait returns only when all of its processes have left the profile.
	browser.Stdout, browser.WaitDelay = io.Discard, timeout
	f.check(browser.Start())
	t.Cleanup(func() { _ = browser.Wait() })

	f.await("Firefox to start", func() bool {
		port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		if len(port) > 0 {
			conn, err := net.Dial("tcp", "127.0.0.1:"+string(port))
			f.check(err)
			f.conn = conn
		}
		return f.conn != nil
	})
	t.Cleanup(func() { _ = f.conn.Close() })
	f.answers = bufio.NewReader(f.conn)
	f.read() // its greeting
	f.must("NewSession", map[string]any{"timeouts": map[string]any{"implicit": timeout.Milliseconds()}})
	return f
}

// Go opens a URL.
func (f *Firefox) Go(url string) {
	f.t.Helper()
	f.must("Navigate", map[string]any{"url": url})
}

// Click clicks the first element that a selector matches.
func (f *Firefox) Click(selector string) {
	f.t.Helper()
	f.must("ElementClick", map[string]any{"id": f.find(selector)})
}

// Press types a text into the element that has the focus.
func (f *Firefox) Press(text string) {
	f.t.Helper()
	f.must("ElementSendKeys", map[string]any{"id": elementID(f.must("GetActiveElement", map[string]any{})), "text": text})
}

// Wait waits until an expression is true. It may throw until then, as it does between two pages.
func (f *Firefox) Wait(expression string) {
	f.t.Helper()
	f.await(expression, func() bool {
		value, err := f.call("ExecuteScript", map[string]any{"script": "return Boolean(" + expression + ")", "args": []any{}})
		return err == nil && value == true
	})
}

func (f *Firefox) await(what string, done func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(timeout); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatalf("timed out waiting for %s", what)
		}
	}
}

func (f *Firefox) find(selector string) any {
	f.t.Helper()
	return elementID(f.must("FindElement", map[string]any{"using": "css selector", "value": selector}))
}

func elementID(element any) any {
	const key = "element-6066-11e4-a52e-4f735466cecf" // fixed by the WebDriver standard
	return element.(map[string]any)[key]
}

func (f *Firefox) must(command string, parameters map[string]any) any {
	f.t.Helper()
	value, err := f.call(command, parameters)
	f.check(err)
	return value
}

// call sends [0, number, command, parameters], and gets [1, number, error, result].
func (f *Firefox) call(command string, parameters map[string]any) (value any, err error) {
	f.t.Helper()
	request, err := json.Marshal([]any{0, 1, "WebDriver:" + command, parameters})
	f.check(err)
	_, err = fmt.Fprintf(f.conn, "%d:%s", len(request), request)
	f.check(err)
	var answer [4]any
	f.check(json.Unmarshal(f.read(), &answer))
	if failure, failed := answer[2].(map[string]any); failed {
		return nil, fmt.Errorf("%s %v: %v", command, parameters, failure["message"])
	}
	result, _ := answer[3].(map[string]any)
	return result["value"], nil
}

// read returns one message, which comes after its length and a colon.
func (f *Firefox) read() []byte {
	f.t.Helper()
	f.check(f.conn.SetDeadline(time.Now().Add(2 * timeout)))
	var length int
	_, err := fmt.Fscanf(f.answers, "%d:", &length)
	f.check(err)
	message := make([]byte, length)
	_, err = io.ReadFull(f.answers, message)
	f.check(err)
	return message
}

func (f *Firefox) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}
