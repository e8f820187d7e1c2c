package view

// Home is the body of the home page of the site or of a product.
type Home struct {
	// Lead is the site's description, and Links serve the text of content/_index.md as they do a Doc.
	Lead     string
	Links    map[string]string
	Products []ProductRow
	// Series is set only for a project with parallel branches, whose Latest is then one release.
	Series, OlderSeries []SeriesCard
	// Large is set if such a project has so many releases that search and the picker come before the latest notes.
	Large       bool
	Latest      []Story
	Security    []SecurityRow
	Picker      *Picker
	AllReleases Link
}

// ProductRow is a product with its newest release.
type ProductRow struct {
	Text, URL string
	Newest    ReleaseRow
}

// SeriesCard is a series with its newest release.
type SeriesCard struct {
	Text, URL string
	Newest    ReleaseRow
	Support   Support
}

// Support says until when a series is supported. EndOfLife is empty if that is not known.
type Support struct {
	Text, EndOfLife string
	Ended           bool
}

// Story is a release told in brief.
type Story struct {
	Release  ReleaseRow
	Sections []Section
	More     Link
}

// SecurityRow is a recent security fix.
type SecurityRow struct {
	Text, URL, Summary string
	Releases           []Link
}

// Picker chooses two releases to compare.
type Picker struct {
	URL, Path, From, To string
	Series              []PickerSeries
}

// PickerSeries is the versions of one series.
type PickerSeries struct {
	Name     string
	Versions []string
}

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

// PRList is the body of the PR index and of each range.
type PRList struct {
	Ranges []Tally
	PRs    []PRRow
}

// PRRow is a pull request in a list.
type PRRow struct{ Text, URL, Summary, Version string }

// PR is the body of a pull request's page.
type PR struct {
	Upstream string
	Changes  []Change
}

// Change is one piece of work and where it shipped.
type Change struct {
	Notes       []*Note
	Arrivals    []Arrival
	AllSince    Link
	PictureHTML string
}

// Arrival is the first release of a series that has a change.
type Arrival struct {
	Series, Release, PR Link
	Date                Date
	Remark              string
}

// Terms is the body of an index of SIGs, authors, gates and the like.
type Terms struct {
	Size  string
	Terms []Tally
	Pages []Link
}

// Term is the body of the page of a SIG, an author, a kind, an area, a component or a ticket.
type Term struct {
	Size        string
	Upstream    Link
	PictureHTML string
	// Series lead to the term's page for each series, if it has those.
	Series []Tally
	// Partial says that Groups holds only the newest changes.
	Partial bool
	Groups  []NoteGroup
	Pages   []Link
}

// Subject is the body of the page of a gate, a flag, a metric, a CVE or a dependency.
type Subject struct {
	Upstream               Link
	RenamedTo, RenamedFrom []Link
	Stages                 []Stage
	PictureHTML            string
	Advisories             []Advisory
	FirstFixed             []Arrival
	Versions               []VersionRun
	Groups                 []NoteGroup
	Pages                  []Link
}

// Stage is a stage of a gate and the release that states it.
type Stage struct {
	Text    string
	Release Link
}

// VersionRun is consecutive releases that have one version of a dependency. Last is empty if there is only one.
type VersionRun struct {
	First, Last, StatedIn Link
	Version               string
}

// UpgradeIndex is the body of the page that compares any two releases.
type UpgradeIndex struct {
	Picker     *Picker
	Neighbours []Link
}

// Upgrade is the body of the comparison of two neighbouring series.
type Upgrade struct {
	From, To, SafeTarget Link
	Size, Interactive    string
	Groups               []UpgradeGroup
	Subjects             []SubjectList
	Dependencies         []Dependency
	Contents             []Heading
}

// UpgradeGroup is changes of one importance, or those that are lost or unknown.
type UpgradeGroup struct {
	Key, Title, Count, Explanation string
	Advisories                     []Advisory
	Items                          []UpgradeItem
}

// UpgradeItem is a change of an upgrade.
type UpgradeItem struct {
	Notes   []*Note
	Remarks []Link
}

// SubjectList is the subjects of one sort.
type SubjectList struct {
	Title    string
	Subjects []Tally
}

// Doc is the body of a hand-written page, whose text Hugo renders.
type Doc struct {
	// Links gives the address for each destination in the page's Markdown.
	Links          map[string]string
	Sidebar        []DocLink
	Children       []DocLink
	Contents       []Heading
	Previous, Next Link
}

// DocLink is a hand-written page in a list. Open marks the folders above the current page.
type DocLink struct {
	Text, URL, Description string
	Current, Open          bool
	Children               []DocLink
}

// Archive is a row of the list of snapshots. Site is empty if it is not unpacked.
type Archive struct{ Text, Site, Download string }

// Feed is the body of an RSS feed.
type Feed struct {
	URL   string
	Items []FeedItem
}

// FeedItem is an entry of a feed. Published is empty unless a day is known.
type FeedItem struct{ ID, Title, URL, Published, DescriptionHTML string }
