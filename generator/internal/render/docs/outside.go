package docs

import (
	"context"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
)

// borrowedFolder holds the images that pages show from elsewhere in the repository.
const borrowedFolder = "_files/"

var mediaExtensions = strings.Fields(".png .jpg .jpeg .gif .svg .webp .avif .ico .bmp .mp4 .webm .mov .mp3 .ogg .pdf")

// IsMedia reports whether a file is an image or the like, which works from any folder.
func IsMedia(name string) bool {
	return slices.Contains(mediaExtensions, strings.ToLower(path.Ext(name)))
}

// linkedFile returns the path of the file that a relative link of a page names.
func linkedFile(page *Page, link string) string {
	return filepath.Join(filepath.Dir(page.File), filepath.FromSlash(link))
}

// Borrow finds an image that a page shows from outside its folder: by a relative path, or from a static/ folder,
// be it that of annals at a tag or that of Docusaurus. It returns its name in the site and its path, or "".
func (c *Content) Borrow(page *Page, link string) (name, file string) {
	if !IsMedia(link) || page.File == "" {
		return "", ""
	}
	candidates := []string{linkedFile(page, link)}
	if link = strings.TrimPrefix(link, "@site/static"); strings.HasPrefix(link, "/") {
		inStatic, above := filepath.Join("static", filepath.FromSlash(path.Clean(link))), filepath.Dir(c.layout.dir)
		candidates = []string{filepath.Join(c.layout.base, inStatic)}
		if page.IsForeign() {
			candidates = append(candidates, filepath.Join(above, inStatic), filepath.Join(above, "website", inStatic))
		}
	} else if !page.IsForeign() {
		return "", ""
	}
	for _, file := range candidates {
		if below := c.inProject(file); below != "" && !c.isInDocs(file) {
			return borrowedFolder + below, file
		}
	}
	return "", ""
}

// Borrowed gives the path of each image that Borrow finds, by its name. isOwn is true for the links that need no borrowing.
func (c *Content) Borrowed(isOwn func(name string) bool) map[string]string {
	files := map[string]string{}
	for _, page := range c.Pages {
		for _, link := range page.Outline().Links {
			parsed, err := url.Parse(link.Destination)
			if err != nil || markup.IsExternal(link.Destination) || slices.ContainsFunc(page.Meanings(parsed.Path), isOwn) {
				continue
			}
			if name, file := c.Borrow(page, parsed.Path); name != "" {
				files[name] = file
			}
		}
	}
	return files
}

// isInDocs is true for a file of the docs' own folders. If Files lacks it, it was left out on purpose.
func (c *Content) isInDocs(file string) bool {
	return slices.ContainsFunc([]string{c.layout.dir, c.layout.content}, func(dir string) bool {
		_, inside := limits.Below(c.layout.absolute(dir), c.layout.absolute(file))
		return inside && dir != ""
	})
}

// mayUse reports whether a file that a page names is there, lies within the project, and may be published.
func (c *Content) mayUse(file string) bool {
	if info, err := c.Fs.Stat(file); err != nil || !info.Mode().IsRegular() || c.checkFence(file) != nil {
		return false
	}
	return c.rule == nil || c.rule.Check(context.Background(), file) == nil
}

// inProject returns the path of a file from the root of the checkout, or "" if the checkout has no such file.
func (c *Content) inProject(file string) string {
	if !c.mayUse(file) {
		return ""
	}
	root := c.layout.root
	if c.Tag == "" {
		root, _ = limits.Checkout(c.Fs, c.layout.absolute(c.layout.base))
	}
	if below, inside := limits.Below(root, c.layout.absolute(file)); inside {
		return filepath.ToSlash(below)
	}
	return ""
}

// Linked returns the path, from the root of the checkout, of the file that a relative link of a page names, or "".
func (c *Content) Linked(page *Page, link string) string { return c.inProject(linkedFile(page, link)) }

// Changelog returns the absolute path of the source of notes that a link of a page leads to, or "".
func (c *Content) Changelog(page *Page, link string) string {
	for _, name := range page.Meanings(link) {
		if source := c.changelogs[pathOfLink(name)]; source != "" {
			return source
		}
	}
	file := c.layout.absolute(linkedFile(page, link))
	if strings.HasPrefix(link, "/") {
		file = c.layout.absolute(filepath.Join(c.layout.base, filepath.FromSlash(link)))
	}
	for _, source := range c.layout.sources {
		if file == source || strings.HasPrefix(file, source+string(filepath.Separator)) && IsPage(file) && c.Linked(page, link) != "" {
			return file
		}
	}
	return ""
}

// PlaceOf finds a page or a file by its name in the site, or by its path from the project's folder, as notes link it.
func (c *Content) PlaceOf(name string) (urls.Path, bool) {
	names := []string{name}
	file := c.layout.absolute(filepath.Join(c.layout.base, filepath.FromSlash(name)))
	if below, inside := limits.Below(c.layout.absolute(c.layout.dir), file); inside && c.layout.dir != "" {
		names = []string{c.mount.name(filepath.ToSlash(below)), name}
	}
	for _, name := range names {
		if c.Files[name] != "" {
			return urls.Path(name), true
		}
		if page := c.Named(name); page != nil && !page.RepeatsNotes {
			return page.Path, true
		}
	}
	return "", false
}
