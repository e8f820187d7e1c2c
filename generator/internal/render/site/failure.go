package site

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
)

var badTemplate = diag.Define("template", diag.Error)

var (
	// Hugo names a place as "/annals-site/layouts/x.html:3:14", and Go's templates as `template: x.html:3:14:`.
	hugoPlace     = regexp.MustCompile(`"[^"]*annals-site[/\\]([^":]+):(\d+):\d+":? ?`)
	templatePlace = regexp.MustCompile(`(?:html/)?template: ?/?([^\s:]+):(\d+)(?::\d+)?: (?:executing "[^"]*" )?`)
)

// templateFailure turns Hugo's chain of errors into a diagnostic for the innermost file that it names.
func templateFailure(err error, origins map[string]string) diag.Diagnostic {
	message := err.Error()
	file, line := "", 0
	if matches := hugoPlace.FindAllStringSubmatch(message, -1); matches != nil {
		last := matches[len(matches)-1]
		file = cmp.Or(origins[filepath.ToSlash(last[1])], last[1])
		line, _ = strconv.Atoi(last[2])
		before, after, _ := strings.Cut(message, last[0])
		if message = after; after == "" || strings.Contains(before, "REF_NOT_FOUND") {
			message = strings.TrimSuffix(before+after, ": ")
		}
	}
	if matches := templatePlace.FindAllStringSubmatch(message, -1); matches != nil {
		last := matches[len(matches)-1]
		// Go's templates know the frame only by the name of the layout that it was joined to.
		inFrame := file == origins["layouts/baseof.html"] && strings.HasPrefix(last[1], "annals/") && strings.Contains(last[0], `executing "`+last[1])
		if origin := origins["layouts/"+last[1]]; origin != "" && !inFrame {
			file = origin
			line, _ = strconv.Atoi(last[2])
		}
		message = message[strings.LastIndex(message, last[0])+len(last[0]):]
	}
	return badTemplate.At(file, line, "%s", message).WithFix("Fix the template or shortcode. Without a file of your own, annals uses the built-in one.")
}
