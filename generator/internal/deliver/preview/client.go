package preview

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/annals/annals/generator/internal/base/diag"
)

const (
	scriptPath = "/__annals/preview.js"
	eventsPath = "/__annals/events"
)

var (
	//go:embed client/preview.ts
	scriptSource string
	//go:embed client/preview.css
	styleSource string
)

var compiledScript = sync.OnceValue(func() api.TransformResult {
	return api.Transform(scriptSource, api.TransformOptions{
		Loader: api.LoaderTS,
		Format: api.FormatIIFE,
		Target: api.ES2021,
		Define: map[string]string{"PREVIEW_STYLE": strconv.Quote(styleSource)},
	})
})

func serveScript(w http.ResponseWriter, _ *http.Request) {
	script := compiledScript()
	if len(script.Errors) > 0 {
		http.Error(w, script.Errors[0].Text, http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", contentTypes[".js"])
	_, _ = w.Write(script.Code) // the browser has gone
}

// withScript adds one element to a page, and so is the only difference from what a build writes.
func withScript(page, status []byte) []byte {
	script := fmt.Appendf(nil, `<script src="%s" data-status="%s" defer></script>`, scriptPath, html.EscapeString(string(status)))
	at := bytes.LastIndex(page, []byte("</body>"))
	if at < 0 {
		at = len(page)
	}
	return slices.Concat(page[:at], script, page[at:])
}

// plainPage stands in where the site has no page to give.
func plainPage(title string, errors diag.List) []byte {
	return fmt.Appendf(nil, `<!doctype html><html lang="en"><meta charset="utf-8"><title>%s</title><body><h1>%[1]s</h1><pre>%s</pre></body></html>`,
		title, html.EscapeString(errors.Error()))
}

// serveEvents sends the status as server-sent events: at once, and after every change.
func (h *handler) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	var sent []byte
	// The stream only ever ends because the browser or the server has gone.
	_ = h.state.follow(r.Context(), func(now view) error {
		status := h.statusOf(now.version, now.errors(), now.warnings.Only(diag.Warning))
		if bytes.Equal(status, sent) {
			return nil
		}
		sent = status
		if _, err := fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", status); err != nil {
			return err
		}
		return http.NewResponseController(w).Flush()
	})
}

// statusOf makes the Status of client/preview.ts.
func (h *handler) statusOf(version string, errors, warnings diag.List) []byte {
	// These types cannot fail to encode.
	status, _ := json.Marshal(map[string]any{
		"version":  version,
		"errors":   withExcerpts(h.files, errors),
		"warnings": withExcerpts(h.files, warnings),
	})
	return status
}
