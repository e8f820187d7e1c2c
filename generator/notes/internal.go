package notes

// GitFile is the Position.File of what comes from commits and tags.
const GitFile = "git"

// InternalSection is the heading of the commits that change nothing for users, such as those of the types ci and test.
const InternalSection = "Internal changes"

// IsInternal reports whether the note is a commit that changes nothing for users. Pages fold such notes, and feeds and
// announcements leave them out. What an author has written under the same heading does not count.
func (n *Note) IsInternal() bool {
	return n.Source.File == GitFile && len(n.Section) == 1 && n.Section[0] == InternalSection
}
