package view

// Releases is the body of the list of all releases.
type Releases struct {
	Series      []SeriesRows
	PrefaceHTML []string
	Timeline    *Timeline
	Feeds       []Link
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
	// Name is the version with its product.
	Name string
	// Post marks a dated post of a product that has no versions.
	Post         bool
	Announcement *Announcement
	// HasText is set if the page has hand-written text. Links and TextHTML then serve it as they do a Doc.
	HasText  bool
	Links    map[string]string `json:",omitempty"`
	TextHTML string            `json:",omitempty"`
	Row      ReleaseRow
	Aliases  []string
	Since    Link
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

// StageGroup is the gates, flags and the like that reach one stage in a release.
type StageGroup struct {
	Class, Title, Count string
	Subjects            []Link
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
	// Few is set if the notes can be read at a glance. A phone then shows the filters only once one is set.
	Few bool
}

// Filter is one facet and its terms.
type Filter struct {
	Name, Label, Any string
	Options          []Tally
	// OptionsHTML is the same as the elements of a select.
	OptionsHTML string
}

// Section is a heading with all that is under it.
type Section struct {
	ID      string
	Anchors []string
	// HeadingHTML is the whole heading element, and is empty for what is directly under the release's own.
	HeadingHTML string
	// Class is urgent, security, internal, dependencies, downloads, highlights or empty.
	Class  string
	Folded bool
	Count  string
	Blocks []Block
	// Stages sum up a large release, in a section of their own.
	Stages []StageGroup `json:",omitempty"`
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
	// HTML is the whole list item.
	HTML string
}

// Hash is a checksum.
type Hash struct{ Name, Value string }
