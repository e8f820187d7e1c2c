package forge

import "net/url"

// Compare is the page of the commits between two tags, on the forges whose URL for it is a plain path.
func (r Repository) Compare(from, to string) string {
	return r.at(folders[r.forge].comparison, (&url.URL{Path: from + "..." + to}).EscapedPath())
}

// ShortHash cuts the hash of a commit to the length at which forges show it.
func ShortHash(hash string) string { return hash[:min(len(hash), 7)] }
