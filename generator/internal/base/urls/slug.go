package urls

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const longestSlug = 100

// Windows cannot store folders of these names, and the last two are files beside the folders of terms.
var unusable = regexp.MustCompile(`^((con|prn|aux|nul|com\d|lpt\d)(\..*)?|index\.(html|xml))$`)

// Reserved lists the folders and files at the site's root that a product or a user's type of subject cannot take.
var Reserved = strings.Fields(`releases series upgrade pr sig author kind area component ticket gate flag metric cve
	dependency search archive assets feeds docs llms.txt 404.html sitemap.xml`)

// Slug makes a name one safe, lower-case part of a URL. It may be empty.
func Slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && r != '_'
	})
	slug := strings.Join(words, "-")
	if len(slug) > longestSlug {
		slug = strings.ToValidUTF8(slug[:longestSlug], "")
	}
	return strings.Trim(slug, "._-")
}

// Slugs gives each name a slug of its own. Where several would share one, or it is reserved, a name keeps it
// only if it is spelled that way; the others get a mark made from the name, whatever else the site holds.
func Slugs(names []string, reserved ...string) map[string]string {
	slugs := make(map[string]string, len(names))
	users := make(map[string]int, len(names))
	for _, name := range names {
		if _, seen := slugs[name]; !seen {
			slugs[name] = Slug(name)
			users[slugs[name]]++
		}
	}
	for name, slug := range slugs {
		if slug == "" || users[slug] > 1 && name != slug || slices.Contains(reserved, slug) || unusable.MatchString(slug) {
			sum := sha256.Sum256([]byte(name))
			slugs[name] = strings.TrimPrefix(strings.ReplaceAll(slug, ".", "-")+"-"+hex.EncodeToString(sum[:3]), "-")
		}
	}
	return slugs
}
