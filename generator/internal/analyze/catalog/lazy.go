package catalog

import (
	"sync"
	"sync/atomic"

	"github.com/annals/annals/generator/internal/analyze/textmatch"
	"github.com/annals/annals/generator/internal/base/parallel"
)

// derived holds the parts of a catalog that are worked out on first use.
type derived struct {
	names      func() map[releaseKey]*Release
	texts      func() []*textmatch.Text
	lineages   func() *lineages
	changes    func() *changeSet
	wordings   func() []Wording
	advisories func() map[*Product][]*Vulnerability
	byName     func() map[vulnerabilityName]*Vulnerability
	fixesByCVE func() map[string][]*Entry
	reverts    func() map[*Change][]Revert
	repeating  func() map[*Series]bool
	// readTexts holds the texts that this catalog has read, or until then those of the catalog before it.
	readTexts atomic.Pointer[map[string]*textmatch.Text]
}

func (c *Catalog) deriveLazily() {
	c.derived.names = sync.OnceValue(c.indexNames)
	c.derived.texts = sync.OnceValue(c.readTexts)
	c.derived.lineages = sync.OnceValue(c.traceLineages)
	c.derived.changes = sync.OnceValue(c.joinChanges)
	c.derived.wordings = sync.OnceValue(c.numberWordings)
	c.derived.advisories = sync.OnceValue(c.indexAdvisories)
	c.derived.byName = sync.OnceValue(c.indexVulnerabilityNames)
	c.derived.fixesByCVE = sync.OnceValue(c.indexFixesByCVE)
	c.derived.reverts = sync.OnceValue(c.indexReverts)
	c.derived.repeating = sync.OnceValue(c.findRepeatingSeries)
}

// Reuse takes over the work on every note that an earlier catalog also had. Call it before any other method.
// It changes no answer, and does not keep previous alive.
func (c *Catalog) Reuse(previous *Catalog) {
	if previous != nil {
		c.derived.readTexts.Store(previous.derived.readTexts.Load())
	}
}

// readTexts prepares each entry's text for matching.
func (c *Catalog) readTexts() []*textmatch.Text {
	var known map[string]*textmatch.Text
	if earlier := c.derived.readTexts.Load(); earlier != nil {
		known = *earlier
	}
	texts := make([]*textmatch.Text, len(c.Entries))
	parallel.Each(len(texts), parallel.Cores(), func(i int) {
		if texts[i] = known[c.Entries[i].Text]; texts[i] == nil {
			texts[i] = textmatch.Read(c.Entries[i].Text)
		}
	})
	read := make(map[string]*textmatch.Text, len(texts))
	for i, text := range texts {
		read[c.Entries[i].Text] = text
	}
	c.derived.readTexts.Store(&read)
	return texts
}
