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
// It returns none if git fails: ask Lacks whether they are complete.
func (c *Checkout) Tags(ctx context.Context) []Tag {
	tags, _ := c.readTags(ctx)
	return tags
}

func (c *Checkout) readTags(ctx context.Context) ([]Tag, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.tags != nil {
		return c.tags, nil
	}
	const format = "--format=%(creatordate:short) %(refname:strip=2) %(objectname) %(objecttype) %(*objectname) %(*objecttype)"
	listed, err := lines(ctx, c.Root, "for-each-ref", format, "refs/tags")
	if err != nil {
		return nil, err
	}
	tags := []Tag{}
	var nested []int
	for _, line := range listed {
		// The last two fields are what the tag points to. Only an annotated tag has six.
		fields := strings.Fields(line)
		if len(fields) < 4 || !config.Date(fields[0]).Valid() {
			continue
		}
		if prefix, number, ok := SplitTag(fields[1]); ok {
			if fields[len(fields)-1] == "tag" {
				nested = append(nested, len(tags))
			}
			tags = append(tags, Tag{Name: fields[1], Prefix: prefix, Version: number, Date: fields[0], Commit: fields[len(fields)-2]})
		}
	}
	if err := c.peel(ctx, tags, nested); err != nil {
		return nil, err
	}
	moving := Moving(tags)
	c.tags = slices.DeleteFunc(tags, func(tag Tag) bool { return moving[tag.Name] })
	return c.tags, nil
}

// peel finds the commits of the tags that point to other tags, as after `git tag -a v1.1.0 v1.1.0-rc.1`.
// nested holds their indexes.
func (c *Checkout) peel(ctx context.Context, tags []Tag, nested []int) error {
	names := make([]string, len(nested))
	for i, at := range nested {
		names[i] = tags[at].Commit + "^{}"
	}
	return c.objects(ctx, names, func(i int, target object) error {
		tags[nested[i]].Commit = target.id
		return nil
	})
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
	return rest[0] == '.' || rest[0] == '!' || productOf(before) == "" && len(rest) > 1 && rest[0] == '-' && isMarked
}

func productOf(prefix string) string {
	const separators = "-_/@= "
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
