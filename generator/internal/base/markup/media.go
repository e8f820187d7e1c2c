package markup

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

var (
	pictureTypes = strings.Fields(".png .jpg .jpeg .gif .svg .webp .avif")
	videoTypes   = strings.Fields(".mp4 .webm .mov .m4v .ogv")
)

func typeOf(destination string) string {
	if end := strings.IndexAny(destination, "?#"); end >= 0 {
		destination = destination[:end]
	}
	return strings.ToLower(path.Ext(destination))
}

// IsPicture reports whether a destination names a picture.
func IsPicture(destination string) bool { return slices.Contains(pictureTypes, typeOf(destination)) }

// IsMedia reports whether a destination names a picture, a video or its captions.
func IsMedia(destination string) bool {
	extension := typeOf(destination)
	return slices.Contains(pictureTypes, extension) || slices.Contains(videoTypes, extension) || extension == ".vtt"
}

// Destinations returns those of a text's links, pictures and videos that have no scheme or host.
func Destinations(source string) (found []string) {
	Render(source, Linker{Resolve: func(destination string, _ bool) string {
		found = append(found, destination)
		return destination
	}})
	return found
}

func allowVideos(p *bluemonday.Policy) {
	p.AllowNoAttrs().OnElements("video")
	p.AllowAttrs("src").OnElements("video", "source", "track")
	p.AllowAttrs("poster", "title", "aria-label", "loop", "muted", "playsinline").OnElements("video")
	p.AllowAttrs("width", "height").Matching(bluemonday.NumberOrPercent).OnElements("video")
	p.AllowAttrs("type").Matching(regexp.MustCompile(`^video/[\w.+-]+$`)).OnElements("source")
	p.AllowAttrs("kind", "srclang", "label", "default").OnElements("track")
}

// adaptVideo lets the reader start a video. None plays or loads by itself, since a page may list many.
func adaptVideo(video *html.Node, linker Linker) {
	resolveAttribute(video, "src", linker)
	resolveAttribute(video, "poster", linker)
	video.Attr = append(video.Attr, html.Attribute{Key: "controls"}, html.Attribute{Key: "preload", Val: "metadata"})
}

// videoOf returns a player in place of ![description](demo.mp4), or nil for a picture. Its destination is resolved already.
func videoOf(image *ast.Image, source []byte) ast.Node {
	url := unescape(image.Destination)
	if !slices.Contains(videoTypes, typeOf(url)) {
		return nil
	}
	label := ""
	if description := PlainOf(image, source); description != "" {
		label = ` aria-label="` + html.EscapeString(description) + `"`
	}
	player := ast.NewString([]byte(`<video src="` + string(util.EscapeHTML(util.URLEscape([]byte(url), false))) + `"` + label +
		` controls preload="metadata"></video>`))
	player.SetCode(true) // goldmark then writes it as it is
	return player
}
