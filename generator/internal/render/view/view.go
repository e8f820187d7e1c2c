// Package view holds the values that templates print. Users' templates depend on these names, so they only grow.
//
// The same templates read these values as JSON in a Hugo export. So they have no methods and no embedded structs,
// and a number that is printed is a string. A field whose name ends in HTML is safe markup; all others are text.
package view

// Site is the one value that all pages share.
type Site struct {
	Title, Description, Language string
	// Home, Search, Feed and Logo are URLs. The last two may be empty.
	Home, Search, Feed, Logo string
	// LogoDark takes the place of Logo in dark mode, if it is set.
	LogoDark string
	// Menu leads to the main parts of the site, Links to the user's own places, Indexes to every index.
	Menu                  []MenuItem
	Links, Indexes, Feeds []Link
	// OtherIndexes lead to the Indexes that the Menu lacks.
	OtherIndexes []Link
	// Assets gives the URL of each bundle by its source's name, such as main.css.
	Assets map[string]string
	// Snapshot is the release that a frozen site was made for.
	Snapshot string
	// Version is set for the pages of a manual other than the current one.
	Version string
}

// Page is what a template gets.
type Page struct {
	Site               *Site `json:"-"`
	Title, Description string
	// Canonical is the page's full URL, if the site's is known.
	Canonical string
	// Image is the URL of the picture that stands for the page where it is shared: a cover, or else the logo.
	Image string `json:",omitempty"`
	// HasCover is set if that is a cover.
	HasCover bool `json:",omitempty"`
	// NoIndex asks search engines to leave the page out.
	NoIndex bool `json:",omitempty"`
	// MetaHTML is the title element, with the meta and link elements that differ from page to page.
	MetaHTML string `json:"-"`
	// Area is the MenuItem that the page belongs to.
	Area   string
	Feed   string
	Crumbs []Link
	// CrumbsHTML is the same as markup.
	CrumbsHTML string
	// Body depends on the layout.
	Body any
}

// Link is a text and where it leads. URL may be empty.
type Link struct{ Text, URL string }

// MenuItem is an entry of the header.
type MenuItem struct{ Text, URL, Area string }

// Tally is a name with a count or, for a gate, a stage. Value is its slug.
type Tally struct{ Text, URL, Value, Count string }

// Badge is a word of status. Class is the same in every language.
type Badge struct{ Text, Class string }

// Date is a day or a month: ISO for machines, Text for people.
type Date struct{ ISO, Text string }

// Heading is an entry of a table of contents.
type Heading struct {
	Text, ID string
	Nested   bool
}

// Note is a note. Only a long one that is on many pages is abridged outside its release.
type Note struct {
	// HTML is the whole list item, which suits its page. The other fields are for a template of one's own.
	HTML                               string
	ID                                 string
	TextHTML                           string
	MetaHTML                           string
	AttributesHTML                     string
	Release                            Link
	ActionRequired                     bool
	PRs, Tickets, Authors, SIGs, Kinds []Link
	// Tags are the component and the areas.
	Tags []Link
}

// ReleaseRow is a release in a list.
type ReleaseRow struct {
	Text, URL, Title string
	Date             Date
	Badges           []Badge
	// Size is how many notes it has, in words.
	Size string
	// Opens marks the x.y.0 of a series.
	Opens bool
}

// Announcement leads a release. Any of its fields may be empty.
type Announcement struct {
	Title, Opening string
	// Cover is the URL of its picture, and Page leads to its whole text if that is not on the release's page.
	Cover string
	Page  Link
}

// NoteGroup is the notes that a page shows of one release.
type NoteGroup struct {
	Release Link
	Date    Date
	Notes   []*Note
	// HeaderHTML shows Release and Date.
	HeaderHTML string
	// ID is the anchor of a group that starts a series, on a page that has a list of them.
	ID string `json:",omitempty"`
}

// Advisory is a vulnerability.
type Advisory struct {
	ID, URL, Anchor     string
	Anchors             []string
	TitleHTML, TextHTML string
	Rating              Badge
	Upstream            string
	// Releases are those that fix it, where the page is not that of a release.
	Releases []Link
}

// Dependency is the change of one dependency.
type Dependency struct {
	Name, URL, From, To, Compare string
	// HTML is the whole row.
	HTML string
}
