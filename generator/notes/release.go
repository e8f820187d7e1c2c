// Package notes is the model of release notes: what annals reads from every source, and what `annals export`
// writes as JSON. Texts are Markdown that stands alone: reference links are written inline.
package notes

import "regexp"

// Unreleased is the version of the notes that belong to no release.
const Unreleased = "unreleased"

// History is all that a project's sources say.
type History struct {
	// Releases are ordered by product, then highest version first; Unreleased is the highest.
	Releases []*Release `json:"releases"`
	Prefaces []Preface  `json:"prefaces,omitempty"`
	Records  []Record   `json:"records,omitempty"`
	// Main is the product that stands for the whole project. It is empty for the unnamed one, and where nothing decides.
	Main string `json:"-"`
	// Advisories has a list for each product with a vulnerability database among its sources.
	Advisories []AdvisoryList `json:"advisories,omitempty"`
}

// Preface is the text of a source file that stands outside its releases.
type Preface struct {
	Product string   `json:"product,omitempty"`
	Text    string   `json:"text"`
	Source  Position `json:"source"`
}

// Release is one version of one product.
type Release struct {
	// Product is empty unless the site has several.
	Product string `json:"product"`
	// Version is as typed, less a leading v, or Unreleased.
	Version string `json:"version"`
	// Aliases are other versions that name the same release.
	Aliases []string `json:"aliases,omitempty"`
	// Title is what the heading says besides version, date and status, such as a code name. It is plain text.
	Title string `json:"title,omitempty"`
	// Summary is the plain text with which a post describes itself. Image is its cover: a URL, or the Ref of one of Media.
	Summary string `json:"summary,omitempty"`
	Image   string `json:"image,omitempty"`
	// Media are the pictures and videos of the project that the release shows.
	Media []Media `json:"media,omitempty"`
	// Date is a calendar day (2023-05-17) or a month (2023-05).
	Date string `json:"date,omitempty"`
	// EndOfLife is the day or month on which support ends.
	EndOfLife string `json:"end_of_life,omitempty"`
	// Support is SupportOngoing or SupportEnded, if a source says so and gives no date.
	Support string `json:"support,omitempty"`
	// AppVersion is the version of the program that this release of a Helm chart installs.
	AppVersion string `json:"app_version,omitempty"`
	// Previous is the version that the source names as the one before. It need not be in the history.
	Previous string `json:"previous,omitempty"`
	// Bases are the versions that git shows this one to build on, highest first. With what those contain, they are all it contains.
	Bases      []string `json:"bases,omitempty"`
	Prerelease bool     `json:"prerelease"`
	Yanked     bool     `json:"yanked"`
	// Upcoming marks a release that has a version but is not out yet.
	Upcoming bool `json:"upcoming,omitempty"`
	// Repository is the URL of the repository that the PR numbers belong to.
	Repository string `json:"repository,omitempty"`
	// Forge is github, gitlab, gitea or bitbucket, if that serves the repository and its URL does not say so.
	Forge string `json:"forge,omitempty"`
	// URL is the release's own page upstream, or the comparison that its heading links.
	URL string `json:"url,omitempty"`
	// NotesAt is the link of an entry that says no more than where its notes are.
	NotesAt string `json:"notes_at,omitempty"`

	// Notes are in source order.
	Notes []*Note `json:"notes"`
	// Sections are in source order, each path once and after its parent. Every note's section is among them.
	Sections     []*Section      `json:"sections,omitempty"`
	Downloads    []DownloadTable `json:"downloads,omitempty"`
	Dependencies []Dependency    `json:"dependencies,omitempty"`
	Advisories   []Advisory      `json:"advisories,omitempty"`
	Source       Position        `json:"source"`
	// Paths leads from the File of a position in this release to that file's path in the repository, where the two differ.
	Paths map[string]string `json:"paths,omitempty"`
}

// IsPost reports whether the release belongs to a product without versions: it has a title, and its version is only its day.
// The second post of a day has the version 2026-12-10.2.
func (r *Release) IsPost() bool { return r.Title != "" && dayVersion.MatchString(r.Version) }

var dayVersion = regexp.MustCompile(`^\d{4}-\d\d-\d\d(\.\d+)?$`)

// HasOnlyLink reports whether the release's notes are at a link that annals could not follow, and so are not known.
func (r *Release) HasOnlyLink() bool { return r.NotesAt != "" && len(r.Notes) == 0 }

// The values of Release.Support.
const (
	SupportOngoing = "ongoing"
	SupportEnded   = "ended"
)

// SupportKnown reports whether any source says until when, or whether, the release is supported.
func (r *Release) SupportKnown() bool { return r.EndOfLife != "" || r.Support != "" }

// PastEndOfLife reports whether support has ended before a day such as 2024-03-01. A month ends after its last day.
func (r *Release) PastEndOfLife(today string) bool {
	if r.EndOfLife == "" {
		return r.Support == SupportEnded
	}
	return today[:min(len(today), len(r.EndOfLife))] > r.EndOfLife
}

// Section is a heading of a release, with the prose under it.
type Section struct {
	// Path holds the titles from the outermost heading to this one, as inline Markdown.
	// It is empty for what stands directly under the release's heading.
	Path []string `json:"path,omitempty"`
	// Anchors are the fragments that lead to this heading in the source file, as GitHub makes them.
	Anchors []string `json:"anchors,omitempty"`
	Prose   []Prose  `json:"prose,omitempty"`
}

// Prose is text of a section that is not a note.
type Prose struct {
	Text string `json:"text"`
	// After counts the notes of the section that stand before this text.
	After  int      `json:"after,omitempty"`
	Source Position `json:"source"`
}

// DownloadTable is a table of files or images.
type DownloadTable struct {
	Section []string   `json:"section,omitempty"`
	Files   []Download `json:"files"`
}

// Download is one row of a DownloadTable.
type Download struct {
	Name   string `json:"name"`
	URL    string `json:"url,omitempty"`
	Hashes []Hash `json:"hashes,omitempty"`
	// Variants are the builds of an image for each architecture.
	Variants []Link `json:"variants,omitempty"`
}

// Hash is the checksum of a download.
type Hash struct {
	Algorithm string `json:"algorithm"`
	Value     string `json:"value"`
}

// Dependency is the change of one dependency. An added one has no From, a removed one no To.
type Dependency struct {
	Name    string   `json:"name"`
	From    string   `json:"from,omitempty"`
	To      string   `json:"to,omitempty"`
	URL     string   `json:"url,omitempty"`
	Section []string `json:"section,omitempty"`
}

// Advisory describes a vulnerability that a release fixes.
type Advisory struct {
	ID string `json:"id"`
	// Aliases are its ids in other databases.
	Aliases []string `json:"aliases,omitempty"`
	// Title is inline Markdown.
	Title string `json:"title"`
	// Text is the whole description.
	Text   string  `json:"text,omitempty"`
	Rating string  `json:"rating,omitempty"`
	Score  float64 `json:"score,omitempty"`
	Vector string  `json:"vector,omitempty"`
	// Affected and Fixed are the lines of the description that list versions.
	Affected []string `json:"affected,omitempty"`
	Fixed    []string `json:"fixed,omitempty"`
	// URL is the tracking issue.
	URL     string   `json:"url,omitempty"`
	PRs     []int    `json:"prs,omitempty"`
	Section []string `json:"section,omitempty"`
	Anchors []string `json:"anchors,omitempty"`
	Source  Position `json:"source"`
}

// Link is a titled URL.
type Link struct {
	Title string `json:"title,omitempty"`
	URL   string `json:"url,omitempty"`
	// Type is KEP, official or external, for documentation.
	Type string `json:"type,omitempty"`
}

// Position is a place in a source file. Line is 0 where it is not known.
type Position struct {
	// File is relative to the source folder that holds it, or the bare name of a file given as a source,
	// so that no output depends on where the sources lie.
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
}
