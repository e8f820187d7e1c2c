package view

// Home is the body of the home page of the site or of a product.
type Home struct {
	// Lead is the site's description, and Links and TextHTML serve the text of content/_index.md as they do a Doc.
	Lead, TextHTML string
	Links          map[string]string
	// Actions lead to the parts of the site that the header does not name: those of one product among several.
	Actions  []Link
	Products []ProductRow
	// Series is set only for a project with parallel branches, whose Latest is then one release.
	// Large is set if such a project has many releases. OlderSeries then holds those that are no longer kept up.
	Series, OlderSeries []SeriesCard
	Large               bool
	Timeline            *Timeline
	// Featured is the newest announcement of the latest series. It has no Sections.
	Featured    *Story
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
	// PictureHTML is its row of a Timeline.
	PictureHTML string `json:",omitempty"`
}

// Timeline is the picture of some series. AxisHTML is empty if they have no dates.
type Timeline struct {
	Legend, AxisHTML string
	Series           []SeriesCard
}

// Support says until when a series is supported. EndOfLife is empty if that is not known.
type Support struct {
	Text, EndOfLife string
	// TextAfter replaces Text once the reader's date has passed EndOfLife.
	TextAfter string `json:",omitempty"`
	Ended     bool
}

// Story is a release in brief.
type Story struct {
	Release ReleaseRow
	// Post marks a dated post of a product that has no versions.
	Post         bool
	Announcement *Announcement
	Sections     []Section
	More         Link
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
