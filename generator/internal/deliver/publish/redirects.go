package publish

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/version"
)

// redirectsFile puts annals' rules after the user's own, which take precedence, but before a catch-all that would hide them.
func redirectsFile(c *catalog.Catalog, host Host, base, own string) string {
	before, after := own, ""
	offset := 0
	for line := range strings.Lines(own) {
		if fields := strings.Fields(line); len(fields) > 0 && (fields[0] == "/*" || fields[0] == base+"*") {
			before, after = own[:offset], own[offset:]
			break
		}
		offset += len(line)
	}
	// Cloudflare counts every rule after the first pattern as dynamic, and allows few of those.
	patterns := versionPatterns(c, base)
	if latest := latestPatterns(c, base); len(latest)+len(patterns) <= cloudflareDynamicRules/2 {
		patterns = append(latest, patterns...)
	}
	comment := "# Written by annals. Netlify needs the ! to pass over the redirect page; Cloudflare reads the lines without.\n"
	if host != "" {
		comment = "# Written by annals for " + string(host) + ".\n"
	}
	return endLine(before) + comment + strings.Join(slices.Concat(exactRules(c, host, base), patterns), "") + endLine(after)
}

func rule(from, to, status string) string { return fmt.Sprintf("%s %s %s\n", from, to, status) }

// exactRules name each page with and without its slash, since to Cloudflare those are two paths.
func exactRules(c *catalog.Catalog, host Host, base string) (rules []string) {
	both := func(from, to urls.Path, status string) []string {
		source, target := base+from.Escaped(), base+to.Escaped()
		return []string{rule(source, target, status), rule(strings.TrimSuffix(source, "/"), target, status)}
	}
	for _, product := range c.Products {
		if product.Latest == nil {
			continue
		}
		// A page exists at this path, and Netlify prefers it to any rule but 302!, which Cloudflare calls invalid.
		latest := urls.Release(product.Slug, "latest")
		if host != Cloudflare {
			rules = append(rules, rule(base+latest.Escaped(), base+product.Latest.Path().Escaped(), "302!"))
		}
		if host != Netlify {
			rules = append(rules, both(latest, product.Latest.Path(), "302")...)
		}
	}
	taken := map[urls.Path]bool{}
	for _, release := range c.Releases {
		taken[release.Path()] = true
	}
	for _, release := range c.Releases {
		for _, alias := range release.Aliases {
			if parsed, ok := version.Parse(alias); ok {
				if page := urls.Release(release.Owner.Slug, parsed.String()); !taken[page] {
					taken[page] = true
					rules = append(rules, both(page, release.Path(), "301")...)
				}
			}
		}
	}
	return rules
}

// latestPatterns lead to the files beside the latest release's page, such as index.json.
func latestPatterns(c *catalog.Catalog, base string) (rules []string) {
	for _, product := range c.Products {
		if product.Latest != nil {
			from := base + urls.Release(product.Slug, "latest").Escaped()
			rules = append(rules, rule(from+"*", base+product.Latest.Path().Escaped()+":splat", "302"))
		}
	}
	return rules
}

// versionPatterns drop a leading v, with at most 40 rules however many releases and products there are.
// Each names a first digit, so that a hand-written page such as /releases/versioning/ is left alone.
func versionPatterns(c *catalog.Catalog, base string) []string {
	rules := map[string]bool{}
	for _, release := range c.Releases {
		if release.Series == nil {
			continue
		}
		product := ""
		if release.Product != "" {
			product = ":product"
		}
		digit := release.Version[:1]
		for _, page := range []func(product, name string) urls.Path{urls.Release, urls.Series} {
			prefix := func(name string) string { return base + strings.TrimSuffix(string(page(product, name)), "/") }
			rules[rule(prefix("v"+digit)+"*", prefix(digit)+":splat", "301")] = true
		}
	}
	return slices.Sorted(maps.Keys(rules))
}
