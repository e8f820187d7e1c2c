package urls

import "strconv"

// IssueIndex is not Reserved: a product, a type of subject or a page of the user's keeps this place.
const IssueIndex Path = "issue/"

// Issue is the page of an issue. repository is a slug, empty for the site's own.
func Issue(repository string, number int) Path {
	return IssueIndex + Product(repository) + folder(strconv.Itoa(number))
}
