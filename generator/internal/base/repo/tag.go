package repo

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/version"
)

// Tag is a tag that names a version.
type Tag struct {
	Name string
	// Prefix is what stands before the version, such as the name of a package.
	Prefix  string
	Version version.Version
	// Date is the day on which the tag was made as its maker saw it, which no setting of this machine shifts.
	Date string
	// Commit is the hash of what it points to.
	Commit string
}

// Tags returns the tags that name releases, by name. The caller must not change them.
func (c *Checkout) Tags(ctx context.Context) []Tag {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.tags != nil {
		return c.tags
	}
	tags := []Tag{}
	const format = "--format=%(creatordate:short) %(refname:strip=2) %(objectname) %(*objectname)"
	for _, line := range optionalLines(ctx, c.Root, "for-each-ref", format, "refs/tags") {
		// The last field is the commit: only an annotated tag has the fourth.
		fields := strings.Fields(line)
		if len(fields) < 3 || !config.Date(fields[0]).Valid() {
			continue
		}
		if prefix, number, ok := SplitTag(fields[1]); ok {
			tags = append(tags, Tag{Name: fields[1], Prefix: prefix, Version: number, Date: fields[0], Commit: fields[len(fields)-1]})
		}
	}
	moving := Moving(tags)
	tags = slices.DeleteFunc(tags, func(tag Tag) bool { return moving[tag.Name] })
	if ctx.Err() == nil {
		c.tags = tags
	}
	return tags
}

// dayAfterVersion matches widget-0.18-20240915, whose day is no part of the version.
var dayAfterVersion = regexp.MustCompile(`(\d\.\d+)-20\d{6}$`)

// underscored matches the tags of projects that began in CVS, which allows no dots: curl-8_5_0, REL_1_2.
var underscored = regexp.MustCompile(`^[^.\d]*(\d+(?:_\d+)+[a-z]?)$`)

// SplitTag reads a tag such as v1.2.3, release-1.2.3, core@1.2.3, core-v1.2.3, sdk/core/v1.2.3, rel_1_2 or go1.2.
func SplitTag(tag string) (product string, number version.Version, ok bool) {
	tag = dayAfterVersion.ReplaceAllString(strings.TrimPrefix(tag, "v."), "$1")
	if at := underscored.FindStringSubmatchIndex(tag); at != nil {
		tag = tag[:at[2]] + strings.ReplaceAll(tag[at[2]:], "_", ".")
	}
	for start := range len(tag) {
		if start > 0 && (tag[start] < '0' || tag[start] > '9' || strings.ContainsRune(".0123456789", rune(tag[start-1]))) {
			continue
		}
		if number, ok = version.Parse(tag[start:]); ok && isWhole(tag[:start], tag[start:]) {
			return productOf(tag[:start]), number, true
		}
	}
	return "", version.Version{}, false
}

// isWhole refuses the 2 of "2fa-1.0.0" and "log4j-2.1", and a number that is part of a hash or of a build's name.
func isWhole(before, text string) bool {
	rest := strings.TrimLeft(strings.TrimLeft(text, "vV"), "0123456789")
	if rest == "" {
		return productOf(before) == "" || strings.HasSuffix(before, "@") || strings.HasSuffix(before, "-v") || strings.HasSuffix(before, "/v")
	}
	// v2-beta and 2024-01-15 are versions, but 1000-commits is not.
	isMarked := strings.ContainsAny(text[:1], "vV") || before != "" || len(rest) > 1 && '0' <= rest[1] && rest[1] <= '9'
	return rest[0] == '.' || productOf(before) == "" && len(rest) > 1 && rest[0] == '-' && isMarked
}

func productOf(prefix string) string {
	const separators = "-_/@ "
	if name := strings.TrimRight(prefix, "vV"); len(name) < len(prefix) && strings.TrimRight(name, separators) != name || name == "" {
		prefix = name
	}
	prefix = strings.TrimRight(prefix, separators)
	switch strings.ToLower(prefix) {
	case "release", "releases", "rel", "r", "version", "ver", "tag":
		return ""
	}
	return prefix
}
