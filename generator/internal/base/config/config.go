// Package config reads annals.toml, and applies the command line to it.
package config

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
)

// FileName is the name of the configuration in the working folder.
const FileName = "annals.toml"

// Config is annals.toml with its defaults. After Load, its paths can be opened from the working folder.
type Config struct {
	// File is the annals.toml that was read, or empty.
	File string `toml:"-"`
	// Dir holds File, and beside it the user's content, layouts, themes and static folders. It is empty if File is.
	Dir string `toml:"-"`
	// Release names the release of notes that name none.
	Release string `toml:"-"`
	// Found says that no source is named and annals finds them itself, so that Dir is the project's folder even without a File.
	Found bool `toml:"-"`
	// Replaced holds the configured sources that the command line took the place of. They are notes still, not pages.
	Replaced []string `toml:"-"`
	// CloneDir is the clone in which the sources were found, if its URL is the only source.
	CloneDir string `toml:"-"`
	// OfPackages are those of the found sources that are not the project's own.
	OfPackages []string `toml:"-"`
	// Omitted names the configured products that Flags.Product has left out.
	Omitted []string `toml:"-"`
	// Discovery holds what the search for the sources has to report.
	Discovery diag.List `toml:"-"`

	Title       string `toml:"title"`
	Description string `toml:"description"`
	// BaseURL ends in a slash. It is "/" if the site's URL is not known.
	BaseURL  string `toml:"base_url"`
	Language string `toml:"language"`
	Output   string `toml:"output"`
	// Repository is a web URL; Load expands GitHub's owner/name.
	Repository string `toml:"repository"`
	// Forge is the program that serves the repositories whose host is not named for one.
	Forge    string    `toml:"forge"`
	Sources  []string  `toml:"sources"`
	Products []Product `toml:"product"`
	Trackers []Tracker `toml:"tracker"`
	// PublishIgnored holds patterns for the generated files that are published although git ignores them.
	PublishIgnored []string `toml:"publish_ignored"`

	// Dates maps a version (or product@version) to its date, EndOfLife a series or version to the end of its support.
	Dates     map[string]Date `toml:"dates"`
	EndOfLife map[string]Date `toml:"end_of_life"`
	// GitTags takes missing dates from the tags of the repository that holds a source.
	GitTags bool `toml:"git_tags"`
	// Next adds what is not released yet.
	Next bool `toml:"next"`
	// GitEvidence lets commits confirm, add and refute backports.
	GitEvidence bool `toml:"git_evidence"`

	Krel    Krel    `toml:"krel"`
	Check   Check   `toml:"check"`
	Commits Commits `toml:"commits"`
	// Lineage maps a series (or product@series) to the version it starts from; "" means from nothing.
	Lineage  map[string]string `toml:"lineage"`
	Changes  Changes           `toml:"changes"`
	Subjects []Subject         `toml:"subject"`
	Theme    Theme             `toml:"theme"`
	Links    []Link            `toml:"link"`
	Archive  Archive           `toml:"archive"`
	Docs     Docs              `toml:"docs"`
}

// Date is a calendar day (2024-03-01) or a month (2024-03).
type Date string

// Product is a part of a monorepo, or one of several projects, with sources of its own.
type Product struct {
	Name       string   `toml:"name"`
	Sources    []string `toml:"sources"`
	Repository string   `toml:"repository"`
	// Clone is the URL of the repository that Sources are relative to. It may hold credentials.
	Clone   string  `toml:"clone"`
	Running Running `toml:"running"`
	// App is, for a Helm chart, the product that its appVersion names.
	App string `toml:"app"`

	// Pin is what Running has found, and PinError why it has found nothing.
	Pin      Pin   `toml:"-"`
	PinError error `toml:"-"`
	// Line is that of its table, and key the table's place among the others.
	Line int    `toml:"-"`
	key  string `toml:"-"`
}

// Tracker makes PREFIX-123 a ticket. In URL, {id} stands for the whole name and {number} for its digits.
type Tracker struct {
	Prefix string `toml:"prefix"`
	URL    string `toml:"url"`
}

// Link returns the URL of a ticket such as PREFIX-123, and what follows its prefix.
// Both are empty if the ticket is not this tracker's.
func (t Tracker) Link(ticket string) (address, number string) {
	number, found := strings.CutPrefix(ticket, t.Prefix+"-")
	if !found {
		return "", ""
	}
	return strings.NewReplacer("{id}", ticket, "{number}", number).Replace(t.URL), number
}

// Krel holds the choices about krel's JSON.
type Krel struct {
	// IncludeJSONOnly keeps the entries that a release's Markdown lacks.
	IncludeJSONOnly bool `toml:"include_json_only"`
}

// Check holds the choices about diagnostics.
type Check struct {
	Disable []string `toml:"disable"`
}

// Changes overrules how notes are joined. Each inner list holds PR numbers.
type Changes struct {
	Join [][]int `toml:"join"`
	Part [][]int `toml:"part"`
}

// Subject is a user's own sort of subject. The first group of Pattern, or else its whole match, is the name.
type Subject struct {
	Name    string `toml:"name"`
	Title   string `toml:"title"`
	Pattern string `toml:"pattern"`
}

// Theme holds the look of the site.
type Theme struct {
	// Name is a folder under themes/, laid over the default theme.
	Name string `toml:"name"`
	// Logo is a path under static/, and LogoDark that of the one for dark mode.
	Logo     string `toml:"logo"`
	LogoDark string `toml:"logo_dark"`
	// Accent is a colour, as #rgb or #rrggbb.
	Accent         string `toml:"accent"`
	SIGLabel       string `toml:"sig_label"`
	SIGLabelPlural string `toml:"sig_label_plural"`
}

// Link is an entry of the site's header.
type Link struct {
	Title string `toml:"title"`
	URL   string `toml:"url"`
}

// Archive says where snapshots are kept and which of them the site shows.
type Archive struct {
	Dir string `toml:"dir"`
	// Unpack lists versions; nil means the newest of each series.
	Unpack []string `toml:"unpack"`
}

// Default returns the configuration of a project without an annals.toml, before its sources are found.
func Default() *Config {
	return &Config{BaseURL: "/", Language: "en", Output: "public", GitTags: true}
}
