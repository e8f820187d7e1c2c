package urls

// The two files that other sites load to show this one's news.
const (
	JSONFeed Path = "feed.json"
	Widget   Path = "widget.js"
)
