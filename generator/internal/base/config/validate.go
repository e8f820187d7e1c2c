package config

import (
	"fmt"
	"io/fs"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/suggest"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/version"
)

var (
	colour        = regexp.MustCompile(`^#([0-9A-Fa-f]{3}){1,2}$`)
	trackerPrefix = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)
	subjectName   = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)
)

// validate reports every value that cannot work, and gives the others their one spelling.
func (d *document) validate(cfg *Config) {
	var ok bool
	if cfg.BaseURL, ok = baseURL(cfg.BaseURL); !ok {
		d.reject("base_url", "is not the URL of a site", baseURLFix)
	}
	cfg.Language = strings.ReplaceAll(cfg.Language, "_", "-")
	if _, err := language.Parse(cfg.Language); err != nil {
		d.reject("language", fmt.Sprintf("%q is not a language tag", cfg.Language), "Write it like en, de or zh-CN.")
	}
	if cfg.Output == "" {
		d.reject("output", "is empty", "Name a folder, or remove the key to build into public.")
	}
	d.validateRepository("repository", &cfg.Repository)
	if cfg.Forge = strings.ToLower(cfg.Forge); cfg.Forge != "" && !slices.Contains(forge.Programs, cfg.Forge) {
		d.reject("forge", fmt.Sprintf("%q is not known", cfg.Forge), "Write github, gitlab, bitbucket or gitea, which stands for Forgejo too.")
	}
	d.validateProducts(cfg.Products)
	d.validateStack(cfg)
	d.validateTrackers(cfg.Trackers)
	d.validateDates("dates", cfg.Dates)
	d.validateDates("end_of_life", cfg.EndOfLife)
	d.validateVersions(cfg)
	d.validateCodes(cfg.Check.Disable)
	d.validatePRs("changes.join", cfg.Changes.Join)
	d.validatePRs("changes.part", cfg.Changes.Part)
	d.validateSubjects(cfg.Subjects)
	d.validateCommits(&cfg.Commits)
	d.validateTheme(&cfg.Theme)
	d.validateLinks(cfg.Links)
	d.validateDocs(&cfg.Docs)
	d.validatePatterns("publish_ignored", cfg.PublishIgnored)
}

func (d *document) validateRepository(key string, repository *string) {
	if *repository == "" {
		return
	}
	var ok bool
	if *repository, ok = WebURL(*repository); !ok {
		d.reject(key, "is not the URL of a repository", "Write it like https://gitlab.com/owner/name, or owner/name for GitHub.")
	}
}

func (d *document) validateProducts(products []Product) {
	seen := map[string]bool{}
	for i, product := range products {
		key := item("product", i)
		switch name := strings.ToLower(product.Name); {
		case strings.TrimSpace(name) == "":
			d.reject(key, "has no name", `Add name = "…".`)
		case seen[name]:
			d.reject(key+".name", fmt.Sprintf("%q is used twice", product.Name), "List all the sources of a product in one [[product]].")
		case len(product.Sources) == 0 && product.Clone == "":
			d.reject(key, fmt.Sprintf("%q has no sources", product.Name), `Add sources = ["…"], or clone = "https://…".`)
		}
		seen[strings.ToLower(product.Name)] = true
		d.validateRepository(key+".repository", &products[i].Repository)
	}
}

func (d *document) validateTrackers(trackers []Tracker) {
	placeholders := strings.NewReplacer("{id}", "A-1", "{number}", "1")
	for i, tracker := range trackers {
		key := item("tracker", i)
		trackers[i].Prefix = strings.TrimSuffix(tracker.Prefix, "-")
		if !trackerPrefix.MatchString(trackers[i].Prefix) {
			d.reject(key+".prefix", "must be letters and digits", `For tickets like PROJ-123, write prefix = "PROJ".`)
		}
		filled := placeholders.Replace(tracker.URL)
		if address, err := url.Parse(filled); err != nil || !isWeb(address) || filled == tracker.URL {
			d.reject(key+".url", "must be a web URL with {id} or {number} in it", "Write it like https://tracker.example.com/browse/{id}.")
		}
	}
}

// Valid reports whether the date is a day or a month of the calendar.
func (d Date) Valid() bool {
	_, dayErr := time.Parse(time.DateOnly, string(d))
	_, monthErr := time.Parse("2006-01", string(d))
	return dayErr == nil || monthErr == nil
}

func (d *document) validateDates(table string, dates map[string]Date) {
	for name, date := range dates {
		d.validateVersion(member(table, name), name)
		if !date.Valid() {
			d.reject(member(table, name), fmt.Sprintf("is %q, which is not a date", date), `Write a day as 2024-03-01, or a month as "2024-03".`)
		}
	}
}

func (d *document) validateVersions(cfg *Config) {
	for series, start := range cfg.Lineage {
		d.validateVersion(member("lineage", series), series)
		if start != "" {
			d.validateVersion(member("lineage", series), start)
		}
	}
	for i, name := range cfg.Archive.Unpack {
		d.validateVersion(item("archive.unpack", i), name)
	}
}

func (d *document) validateVersion(key, name string) {
	_, number := SplitProduct(name)
	if _, ok := version.Parse(number); !ok {
		d.reject(key, fmt.Sprintf("names %q, which is not a version", name), `Write it like "1.4", "1.4.2" or "name@1.4.2".`)
	}
}

// retiredCodes were reported by earlier releases, so an annals.toml may still switch them off.
var retiredCodes = []string{"cannot-watch"}

func (d *document) validateCodes(codes []string) {
	for i, code := range codes {
		if slices.Contains(diag.Codes(), code) || slices.Contains(retiredCodes, code) {
			continue
		}
		fix := "A code stands in brackets at the end of each diagnostic."
		if nearest := suggest.Nearest(code, diag.Codes()); nearest != "" {
			fix = fmt.Sprintf("Did you mean %q?", nearest)
		}
		d.reject(item("check.disable", i), fmt.Sprintf("names the unknown code %q", code), fix)
	}
}

func (d *document) validatePRs(key string, groups [][]int) {
	for i, group := range groups {
		if len(group) == 0 || slices.Min(group) < 1 {
			d.reject(item(key, i), "needs PR numbers above 0", "Write lists of PR numbers, as in [[101, 102], [230, 231]].")
		}
	}
}

func (d *document) validateSubjects(subjects []Subject) {
	taken := slices.Clone(urls.Reserved)
	for i, subject := range subjects {
		key := item("subject", i)
		switch {
		case !subjectName.MatchString(subject.Name):
			d.reject(key+".name", "must be lower-case letters, digits and hyphens", `It becomes a part of URLs: write it like "env-var".`)
		case slices.Contains(taken, subject.Name):
			d.reject(key+".name", fmt.Sprintf("%q is taken: the site already has /%s/", subject.Name, subject.Name), "Choose another name.")
		}
		taken = append(taken, subject.Name)
		switch pattern, err := regexp.Compile(subject.Pattern); {
		case err != nil:
			d.reject(key+".pattern", "is not valid: "+err.Error(), "Use Go's syntax for regular expressions, in single quotes.")
		case pattern.MatchString(""):
			d.reject(key+".pattern", "matches the empty text", "Write a pattern that matches a subject's name, as in 'APP_[A-Z_]+'.")
		}
	}
}

func (d *document) validateTheme(theme *Theme) {
	if theme.Name != "" && (!fs.ValidPath(theme.Name) || theme.Name == "." || strings.ContainsAny(theme.Name, `/\:`)) {
		d.reject("theme.name", "must be the name of one folder", `For themes/plain/, write name = "plain".`)
	}
	d.validateLogo("logo", &theme.Logo)
	d.validateLogo("logo_dark", &theme.LogoDark)
	if theme.Accent != "" && !colour.MatchString(theme.Accent) {
		d.reject("theme.accent", fmt.Sprintf("%q is not a colour", theme.Accent), `Write it like "#36c" or "#3366cc".`)
	}
}

func (d *document) validateLogo(key string, logo *string) {
	*logo = strings.TrimPrefix(strings.TrimPrefix(forwardSlashes.Replace(*logo), "./"), "/")
	if *logo != "" && !fs.ValidPath(*logo) {
		d.reject("theme."+key, "must be a path under static/", `For static/logo.svg, write `+key+` = "logo.svg".`)
	}
}

func (d *document) validateLinks(links []Link) {
	for i, link := range links {
		key := item("link", i)
		if strings.TrimSpace(link.Title) == "" {
			d.reject(key, "has no title", `Add title = "…".`)
		}
		if !isLinkTarget(link.URL) {
			d.reject(key+".url", "must be a web URL, a mailto: URL or a path of the site",
				"Write it like https://example.com/ or /docs/.")
		}
	}
}

func isLinkTarget(text string) bool {
	address, err := url.Parse(text)
	if err != nil || text == "" {
		return false
	}
	isPath := address.Scheme == "" && address.Host == ""
	return isPath || isWeb(address) || address.Scheme == "mailto"
}
