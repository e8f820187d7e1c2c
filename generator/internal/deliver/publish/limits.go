package publish

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
)

const (
	cloudflareFiles        = 20_000
	cloudflareFileSize     = 25 << 20
	cloudflareStaticRules  = 2_000
	cloudflareDynamicRules = 100
	cloudflareHeaderRules  = 100
	netlifyFolderEntries   = 54_000
	githubSiteSize         = 1_000_000_000
)

// Each host has a code of its own, so that a user can switch off those of the other hosts.
var (
	codeCloudflare = diag.Define("cloudflare-limit", diag.Warning)
	codeNetlify    = diag.Define("netlify-limit", diag.Warning)
	codeGitHub     = diag.Define("github-pages-limit", diag.Warning)
)

func overLimit(code diag.Code, format string, args ...any) diag.Diagnostic {
	return code.At("", 0, format, args...).WithFix("If you publish elsewhere, add %q to [check] disable in annals.toml.", code.Name)
}

func checkSizes(sizes map[string]int) (found diag.List) {
	var total int64
	for name, size := range sizes {
		total += int64(size)
		if size > cloudflareFileSize {
			found = append(found, overLimit(codeCloudflare,
				"%s is larger than the %d MiB that Cloudflare Pages takes", name, cloudflareFileSize>>20))
		}
	}
	// The site also has the file config.RecordName.
	if count := len(sizes) + 1; count > cloudflareFiles {
		found = append(found, overLimit(codeCloudflare,
			"the site has %d files; the free plan of Cloudflare Pages takes %d", count, cloudflareFiles))
	}
	if total > githubSiteSize {
		found = append(found, overLimit(codeGitHub, "the site has %d MB; GitHub Pages takes 1 GB", total/1e6))
	}
	if len(sizes) > netlifyFolderEntries {
		found = append(found, checkFolders(sizes)...)
	}
	return found.Sorted()
}

func checkFolders(sizes map[string]int) (found diag.List) {
	entries := map[string]int{}
	for name := range sizes {
		// A folder's first entry makes the folder an entry of its parent.
		for first := true; first && name != "."; first = entries[name] == 1 {
			name = path.Dir(name)
			entries[name]++
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(entries)) {
		if entries[dir] > netlifyFolderEntries {
			found = append(found, overLimit(codeNetlify,
				"the folder %s has %d entries; Netlify takes %d", dir, entries[dir], netlifyFolderEntries))
		}
	}
	return found
}

func checkRules(redirects, headers string) (found diag.List) {
	var static, dynamic, paths int
	for line := range strings.Lines(redirects) {
		if !isRule(line) {
			continue
		}
		if dynamic > 0 || strings.ContainsAny(strings.Fields(line)[0], "*:") {
			dynamic++
		} else {
			static++
		}
	}
	if static > cloudflareStaticRules || dynamic > cloudflareDynamicRules {
		found = append(found, overLimit(codeCloudflare, "_redirects has %d static and %d dynamic rules; Cloudflare Pages reads %d and %d",
			static, dynamic, cloudflareStaticRules, cloudflareDynamicRules))
	}
	for line := range strings.Lines(headers) {
		if isHeadersPath(strings.TrimSpace(line)) {
			paths++
		}
	}
	if paths > cloudflareHeaderRules {
		found = append(found, overLimit(codeCloudflare, "_headers has %d rules; Cloudflare Pages reads %d", paths, cloudflareHeaderRules))
	}
	return found
}
