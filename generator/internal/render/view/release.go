package view

// Releases is the body of the list of all releases.
type Releases struct {
	Series      []SeriesRows
	PrefaceHTML []string
}

// SeriesRows is the releases of one series. Prereleases are those that a final release has overtaken.
type SeriesRows struct {
	Text, URL             string
	Support               Support
	Releases, Prereleases []ReleaseRow
	PrereleaseCount       string
}

// Series is the body of a series' page.
type Series struct {
	Rows     SeriesRows
	Start    Link
	StartWhy string
	Upgrades []Link
	SIGs     []Tally
}

// Release is the body of a release's page.
type Release struct {
	Row     ReleaseRow
	Aliases []string
	Since   Link
	// Versions is the path of the switcher's data, and AllReleases where it leads without a script.
	Versions, AllReleases string
	Banners               []Banner
	Kinds                 []Tally
	Filters               *Filters
	Anchors               []string
	Sections              []Section
	Contents              []Heading
	Actions               []Link
	Older, Newer          Link
}

// Banner warns about a release. One with a From date is hidden until that day has come.
type Banner struct {
	Class, Text, From string
	Link              Link
}

// Filters is what a release's notes can be narrowed by.
type Filters struct {
	Facets []Filter
	Action string
}

// Filter is one facet and its terms.
type Filter struct {
	Name, Label, Any string
	Options          []Tally
}

// Section is a heading with all that is under it.
type Section struct {
	ID      string
	Anchors []string
	// HeadingHTML is the whole heading element, and is empty for what stands under the release's own.
	HeadingHTML string
	// Class is urgent, security, dependencies, downloads or empty.
	Class  string
	Folded bool
	Count  string
	Blocks []Block
	// Sections are the ones nested in this.
	Sections []Section
}

// Block is a run of content. One field is set.
type Block struct {
	ProseHTML    string       `json:",omitempty"`
	Notes        []*Note      `json:",omitempty"`
	Advisories   []Advisory   `json:",omitempty"`
	Dependencies []Dependency `json:",omitempty"`
	Downloads    []Download   `json:",omitempty"`
}

// Download is a file or an image. Each hash has its algorithm as Name.
type Download struct {
	Text, URL string
	Hashes    []Hash
	Variants  []Link
}

// Hash is a checksum.
type Hash struct{ Name, Value string }
