package publish

import (
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/urls"
)

const (
	redirectsName = "_redirects"
	headersName   = "_headers"
	noJekyllName  = ".nojekyll"
)

// Hosts watches the files of a site on their way to the output, and then adds the files that hosts read.
type Hosts struct {
	// For is the host that the files are written for. If it is empty, they serve all.
	For Host

	write func(name string, data []byte) error

	mutex sync.Mutex
	sizes map[string]int
	// own holds the user's files of the names that Finish writes.
	own map[string]string
}

// NewHosts returns Hosts that pass every file on to write.
func NewHosts(write func(name string, data []byte) error) *Hosts {
	return &Hosts{write: write, sizes: map[string]int{}, own: map[string]string{}}
}

// Write passes a file on, or keeps it for Finish to merge. It may be called concurrently.
func (h *Hosts) Write(name string, data []byte) error {
	kept := name == redirectsName || name == headersName || name == noJekyllName
	h.mutex.Lock()
	h.sizes[name] = len(data)
	if kept {
		h.own[name] = strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n")
	}
	h.mutex.Unlock()
	if kept {
		return nil
	}
	return h.write(name, data)
}

// Watching returns a Copy whose files count towards the hosts' limits.
func (h *Hosts) Watching(next Copy) Copy {
	return func(name string, size int64, content io.Reader) error {
		h.mutex.Lock()
		h.sizes[name] = int(size)
		h.mutex.Unlock()
		return next(name, size, content)
	}
}

// Finish writes _redirects, _headers and .nojekyll, and warns of each host's limit that the site passes.
func (h *Hosts) Finish(c *catalog.Catalog) (diag.List, error) {
	base := urls.NewBase(c.Config.BaseURL).Root
	var assets []string
	for name := range h.sizes {
		if strings.HasPrefix(name, assetsFolder) {
			assets = append(assets, name)
		}
	}
	slices.Sort(assets)
	redirects := redirectsFile(c, h.For, base, h.own[redirectsName])
	headers := headersFile(base, policyPatterns(c, h.sizes), assets, h.own[headersName])
	for _, file := range [][2]string{{redirectsName, redirects}, {headersName, headers}, {noJekyllName, h.own[noJekyllName]}} {
		h.sizes[file[0]] = len(file[1])
		if err := h.write(file[0], []byte(file[1])); err != nil {
			return nil, err
		}
	}
	return slices.Concat(checkSizes(h.sizes), checkRules(redirects, headers)), nil
}

// isRule reports whether a line of _redirects or _headers is more than a comment.
func isRule(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && line[0] != '#'
}

func endLine(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}
