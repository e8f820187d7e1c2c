package view

// Feed is the body of an RSS feed.
type Feed struct {
	URL   string
	Items []FeedItem
}

// FeedItem is an entry of a feed. Published is empty unless a day is known.
type FeedItem struct {
	ID, Title, URL, Published, DescriptionHTML string
	// XML is the whole element.
	XML string
}
