package feeds

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
)

// notesInWidget is how many notes stand for a release that has no announcement.
const notesInWidget = 3

// jsonFeed follows https://jsonfeed.org/version/1.1.
type jsonFeed struct {
	Version     string     `json:"version"`
	Title       string     `json:"title"`
	Description string     `json:"description,omitempty"`
	Language    string     `json:"language"`
	HomePageURL string     `json:"home_page_url"`
	FeedURL     string     `json:"feed_url"`
	Items       []jsonItem `json:"items"`
}

type jsonItem struct {
	ID            string    `json:"id"`
	URL           string    `json:"url"`
	Title         string    `json:"title"`
	Summary       string    `json:"summary,omitempty"`
	Image         string    `json:"image,omitempty"`
	DatePublished string    `json:"date_published,omitempty"`
	ContentHTML   string    `json:"content_html"`
	Annals        extension `json:"_annals"`
}

// extension is what the widget needs beyond the standard. Its notes are plain text.
type extension struct {
	Product    string   `json:"product,omitempty"`
	Version    string   `json:"version"`
	Prerelease bool     `json:"prerelease,omitempty"`
	Yanked     bool     `json:"yanked,omitempty"`
	Notes      []string `json:"notes,omitempty"`
}

// jsonFeed has the same items as the RSS feed of all releases.
func (b builder) jsonFeed() ([]byte, error) {
	cfg := b.Catalog.Config
	feed := jsonFeed{
		Version: "https://jsonfeed.org/version/1.1", Title: b.Title, Description: cfg.Description, Language: cfg.Language,
		HomePageURL: b.Base.Absolute(urls.Home), FeedURL: b.Base.Absolute(urls.JSONFeed), Items: []jsonItem{},
	}
	// The widget shows one product's stable releases, so each such list counts its newest by itself.
	type list struct {
		product    *catalog.Product
		prerelease bool
	}
	listed := map[list]int{}
	for i, release := range announced(b.Catalog.Releases) {
		shared := b.releaseItem(release, "", release.Entries, i < itemsWithNotes)
		item := jsonItem{
			ID: shared.ID, URL: shared.URL, Title: shared.Title, ContentHTML: shared.DescriptionHTML,
			Annals: extension{Product: release.Product, Version: release.Version, Prerelease: release.Prerelease, Yanked: release.Yanked},
		}
		if noon, known := noonOf(release); known {
			item.DatePublished = noon.Format(time.RFC3339)
		}
		announcement := b.announcementOf(release)
		item.Summary, item.Image = announcement.Opening, announcement.Cover
		own := list{release.Owner, release.Prerelease}
		if listed[own]++; listed[own] <= itemsWithNotes {
			entries := forReaders(release.Entries)
			for _, entry := range entries[:min(len(entries), notesInWidget)] {
				item.Annals.Notes = append(item.Annals.Notes, b.Notes.Summary(entry))
			}
		}
		feed.Items = append(feed.Items, item)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(feed)
	return out.Bytes(), err
}
