package view

// Doc is the body of a hand-written page, whose text the Hugo page has as its Content.
type Doc struct {
	// Links gives the URL for each destination in the Markdown of a page that Hugo renders. Any other has TextHTML.
	Links    map[string]string
	TextHTML string
	// TitleID is the anchor of the page's title, if it has one.
	TitleID string
	// HasTitle says that the text has the page's title in it, so that the template shows none.
	HasTitle bool `json:",omitempty"`
	// Sidebar is only the pages near this one if AllPages leads to the others. That page has them as Index.
	Sidebar, Index []DocLink
	AllPages       Link
	Children       []DocLink
	Contents       []Heading
	Previous, Next Link
	// Versions is nil unless the site has several.
	Versions *DocVersions
}

// DocLink is a hand-written page in a list. Open marks the folders above the current page. A group has no URL.
type DocLink struct {
	Text, URL, Description string
	Current, Open          bool
	// Folded marks a folder whose Children are left out.
	Folded   bool
	Children []DocLink
}

// DocVersions places a page among the versions of the docs.
type DocVersions struct {
	Name    string
	Choices []VersionChoice
	// Banner has no Text in the current version. Changed says when the page last did.
	Banner  Banner
	Changed Link
}

// VersionChoice leads to a page in another version. If that does not have it, Remark says so and names the nearest.
type VersionChoice struct {
	Text, URL, Remark string
	Current           bool
}

// DocChanges is how the hand-written pages differ between two versions.
type DocChanges struct {
	Title  string
	Groups []LinkGroup
}

// LinkGroup is links under a title.
type LinkGroup struct {
	Title string
	Links []Link
}

// Archive is a row of the list of snapshots. Site is empty if it is not unpacked.
type Archive struct{ Text, Site, Download string }
