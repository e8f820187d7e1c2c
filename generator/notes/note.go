package notes

// Note is one entry of one release.
type Note struct {
	// ID is the note's anchor. It is lower case and unique in the site.
	ID string `json:"id"`
	// Text is the note's Markdown, without the trailer.
	Text    string   `json:"text"`
	Section []string `json:"section,omitempty"`
	// Kinds holds the constants of this package and any kind that the source states itself.
	Kinds []string `json:"kinds,omitempty"`
	// PRs are numbers in the release's repository.
	PRs []int `json:"prs,omitempty"`
	// CherryPickOf names the PRs that this note's PR was picked from.
	CherryPickOf []int    `json:"cherry_pick_of,omitempty"`
	Tickets      []string `json:"tickets,omitempty"`
	// Refs are the note's other references: issues, commits, the URLs of tickets, and PRs of other work
	// or other repositories.
	Refs []Ref `json:"refs,omitempty"`
	// Authors are handles, without the @.
	Authors []string `json:"authors,omitempty"`
	// SIGs are lower-case names with hyphens, such as api-machinery.
	SIGs           []string `json:"sigs,omitempty"`
	Areas          []string `json:"areas,omitempty"`
	Component      string   `json:"component,omitempty"`
	ActionRequired bool     `json:"action_required"`
	Documentation  []Link   `json:"documentation,omitempty"`
	Source         Position `json:"source"`
}

// GitFile is the Position.File of what comes from commits and tags.
const GitFile = "git"

// InternalSection is the heading of the commits that change nothing for users, such as those of the types ci and test.
const InternalSection = "Internal changes"

// IsInternal reports whether the note is a commit that changes nothing for users. Pages fold such notes, and feeds and
// announcements leave them out. What an author has written under the same heading does not count.
func (n *Note) IsInternal() bool {
	return n.Source.File == GitFile && len(n.Section) == 1 && n.Section[0] == InternalSection
}

// Ref is a reference to something upstream.
type Ref struct {
	// Type is RefPR, RefIssue, RefCommit or RefTicket.
	Type string `json:"type"`
	// Repository is owner/name, if it is not the release's own.
	Repository string `json:"repository,omitempty"`
	// ID is a number, a hash or a ticket's name.
	ID  string `json:"id"`
	URL string `json:"url,omitempty"`
}

// The types of a Ref.
const (
	RefPR     = "pr"
	RefIssue  = "issue"
	RefCommit = "commit"
	RefTicket = "ticket"
)

// The kinds that annals gives to notes.
const (
	KindFeature       = "feature"
	KindBug           = "bug"
	KindAPIChange     = "api-change"
	KindDeprecation   = "deprecation"
	KindRemoval       = "removal"
	KindSecurity      = "security"
	KindPerformance   = "performance"
	KindDocumentation = "documentation"
	KindDependency    = "dependency"
	KindFailingTest   = "failing-test"
	KindCleanup       = "cleanup"
	KindOther         = "other"
)
