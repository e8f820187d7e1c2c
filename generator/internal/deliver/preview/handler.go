package preview

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/urls"
)

// The system's table lacks some of these, and on Windows can be wrong.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".json": "application/json",
	".md":   "text/markdown; charset=utf-8",
	".xml":  "application/xml",
}

type handler struct {
	state    *state
	files    afero.Fs
	loopback bool
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	switch {
	case h.loopback && !isLocalHost(r.Host):
		http.Error(w, "This preview answers only to localhost. To share it, start it with --bind.", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "The preview is read-only.", http.StatusMethodNotAllowed)
	case r.URL.Path == scriptPath:
		serveScript(w, r)
	case r.URL.Path == eventsPath:
		h.serveEvents(w, r)
	default:
		if now, err := h.state.current(r.Context()); err == nil {
			h.serveSite(w, r, now)
		}
	}
}

// file is the outcome of rendering. With a failure, data is the last sound site's, if it has the file.
type file struct {
	name    string
	data    []byte
	found   bool
	failure diag.List
}

func (h *handler) serveSite(w http.ResponseWriter, r *http.Request, now view) {
	base := now.site.Base
	place, inSite := strings.CutPrefix(r.URL.Path, base)
	if !inSite && (r.URL.Path == "/" || r.URL.Path+"/" == base) {
		redirect(w, r, base)
		return
	}
	if name := urls.Path(place).File(); inSite && isName(name) {
		if asked := h.render(r.Context(), now, name); asked.found || asked.failure != nil {
			h.send(w, r, now, asked, http.StatusOK)
			return
		}
		if !urls.Path(place).IsPage() && h.render(r.Context(), now, urls.Path(place+"/").File()).found {
			redirect(w, r, base+place+"/")
			return
		}
	}
	if place, moved := h.movedPlace(r, now); moved {
		redirect(w, r, base+place)
		return
	}
	h.send(w, r, now, h.render(r.Context(), now, urls.NotFound.File()), http.StatusNotFound)
}

func isName(name string) bool { return fs.ValidPath(name) && !strings.ContainsAny(name, "\\\x00") }

// movedPlace finds what a request means that was made under a former base.
func (h *handler) movedPlace(r *http.Request, now view) (place string, found bool) {
	for _, base := range now.formerBases {
		place, under := strings.CutPrefix(r.URL.Path, base)
		if name := urls.Path(place).File(); under && isName(name) {
			if there := h.render(r.Context(), now, name); there.found || there.failure != nil {
				return place, true
			}
		}
	}
	return "", false
}

func (h *handler) render(ctx context.Context, now view, name string) file {
	data, found, err := now.site.File(ctx, name)
	rendered := file{name: name, data: data, found: found && err == nil}
	if ctx.Err() != nil {
		return rendered
	}
	if err != nil {
		rendered.failure = diagnosticsOf(err)
	}
	if err != nil || found && isPage(name) && !now.used {
		h.state.rendered(now.site, name, rendered.failure)
	}
	// A page of the sound site needs that site's assets too.
	if now.lastGood != nil && (err != nil || !found && now.pageErrors != nil && !isPage(name)) {
		data, found, err = now.lastGood.File(ctx, name)
		rendered.data, rendered.found = data, found && err == nil
	}
	return rendered
}

func (h *handler) send(w http.ResponseWriter, r *http.Request, now view, f file, status int) {
	if f.failure != nil {
		now.pageErrors = f.failure
	}
	if !f.found {
		if f.failure != nil && status == http.StatusOK {
			status = http.StatusInternalServerError
		}
		f.name, f.data = "index.html", plainPage(http.StatusText(status), now.errors())
	}
	if isPage(f.name) {
		f.data = withScript(f.data, h.statusOf(now.version, now.errors(), nil))
	}
	extension := strings.ToLower(path.Ext(f.name))
	w.Header().Set("Content-Type", cmp.Or(contentTypes[extension], mime.TypeByExtension(extension), http.DetectContentType(f.data)))
	if status == http.StatusOK {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(f.data))
		return
	}
	w.WriteHeader(status)
	_, _ = w.Write(f.data) // the browser has gone
}

// redirect is never permanent: the next project on this port may be laid out differently.
func redirect(w http.ResponseWriter, r *http.Request, to string) {
	http.Redirect(w, r, (&url.URL{Path: to, RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
}

func isPage(name string) bool { return strings.HasSuffix(name, ".html") }
