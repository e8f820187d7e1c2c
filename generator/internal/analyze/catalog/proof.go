package catalog

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/notes"
)

// Evidence is what git shows of the notes and releases of a history.
type Evidence interface {
	// IsTagged reports whether git knows what a release has, and IsAncestor whether one tag leads to another.
	IsTagged(*notes.Release) bool
	IsAncestor(older, newer *notes.Release) bool
	// Work is equal for the notes of the same work, and empty for a note whose commits were not found.
	Work(*notes.Note) string
	// Has reports whether a release has a note's work, and Commit names the commit by which it has, or none.
	Has(*notes.Release, *notes.Note) bool
	Commit(*notes.Release, *notes.Note) string
	// Unrelated reports whether two notes are known to describe different work.
	Unrelated(a, b *notes.Note) bool
}

// Consult makes the catalog prefer what git shows to what it infers from notes. Call it before any other method.
func (c *Catalog) Consult(evidence Evidence) { c.evidence = evidence }

// hasCommits reports whether git is consulted, and has found the commits of a note.
func (c *Catalog) hasCommits(e *Entry) bool {
	return c.evidence != nil && c.evidence.Work(e.Note) != ""
}

// Proof says that a release and all higher ones of its series have a note's work.
type Proof struct {
	Release *Release
	Commit  string
}

// Proofs returns one for each other series that git shows to have a note's work, lowest first.
// It leaves out those that contain the note's own release, for which there is nothing to prove.
func (c *Catalog) Proofs(e *Entry) (proofs []Proof) {
	if !c.hasCommits(e) {
		return nil
	}
	releases := e.Release.Owner.Releases
	for end := len(releases); end > 0; {
		run := releases[end-1 : end]
		if series := run[0].Series; series != nil {
			run = series.Releases
		}
		if proof := c.proofIn(run, e); proof.Release != nil {
			proofs = append(proofs, proof)
		}
		end -= len(run)
	}
	return proofs
}

// proofIn finds the proof for one series. A series without tags has whatever the releases that it builds on have.
func (c *Catalog) proofIn(run []*Release, e *Entry) (proof Proof) {
	lowest := run[len(run)-1]
	if lowest.Series == e.Release.Series || c.Contains(lowest, e.Release) {
		return proof
	}
	for _, release := range run {
		if !c.evidence.IsTagged(release.Release) {
			continue
		}
		if !c.evidence.Has(release.Release, e.Note) {
			return c.withCommit(proof, e)
		}
		proof.Release = release
	}
	if proof.Release != nil {
		return c.withCommit(proof, e)
	}
	for _, base := range c.Bases(lowest) {
		if commit := c.evidence.Commit(base.Release, e.Note); commit != "" {
			return Proof{Release: lowest, Commit: commit}
		}
	}
	return proof
}

func (c *Catalog) withCommit(proof Proof, e *Entry) Proof {
	if proof.Release != nil {
		proof.Commit = c.evidence.Commit(proof.Release.Release, e.Note)
	}
	return proof
}

// provenIn returns the commit by which a release has a note's work, if Proofs includes it. The release may be nil.
func (c *Catalog) provenIn(r *Release, e *Entry) string {
	if r == nil || !c.hasCommits(e) {
		return ""
	}
	run := []*Release{r}
	if r.Series != nil {
		run = r.Series.Releases
	}
	if proof := c.proofIn(run, e); proof.Release != nil && r.Index <= proof.Release.Index {
		return cmp.Or(c.evidence.Commit(r.Release, e.Note), proof.Commit)
	}
	return ""
}

// ConfirmedBy returns the commit by which the release of other has the work of e, or "".
func (c *Catalog) ConfirmedBy(e, other *Entry) string { return c.provenIn(other.Release, e) }

// joinByGit joins the notes of the same commits, picks or patches, where they can be backports of each other.
func (j *joiner) joinByGit() {
	if j.evidence == nil {
		return
	}
	type workKey struct {
		scope int
		work  string
	}
	seen := map[workKey][]*Entry{}
	for _, entry := range j.Entries {
		key := workKey{j.scopeOf(entry), j.evidence.Work(entry.Note)}
		if key.work == "" {
			continue
		}
		for _, other := range seen[key][max(0, len(seen[key])-maxCandidates):] {
			if a, b := j.rootOf(entry), j.rootOf(other); a != b && j.mayBeBackports(a, b) {
				j.join(a, b)
			}
		}
		seen[key] = append(seen[key], entry)
	}
}

// separatedByGit reports whether git shows two sets to be different work, however alike they read.
func (j *joiner) separatedByGit(a, b int32) bool {
	return j.evidence != nil && slices.ContainsFunc(j.members[a], func(x *Entry) bool {
		return slices.ContainsFunc(j.members[b], func(y *Entry) bool { return j.evidence.Unrelated(x.Note, y.Note) })
	})
}

// withProofs corrects the arrivals of a change by git. Each gets its commit and moves to the first release that has it. A
// series that has the change but does not list it is added.
func (c *Catalog) withProofs(firsts []Arrival, asked []*Entry) []Arrival {
	at := slices.IndexFunc(asked, c.hasCommits)
	if at < 0 {
		return firsts
	}
	for _, proof := range c.Proofs(asked[at]) {
		release := proof.Release
		if release.Series == nil {
			continue
		}
		release = c.stableFrom(release)
		listed := slices.IndexFunc(firsts, func(a Arrival) bool { return a.Release.Series == release.Series })
		isInherited := slices.ContainsFunc(firsts, func(a Arrival) bool { return c.Contains(release, a.Release) })
		if listed < 0 && !isInherited {
			firsts = append(firsts, Arrival{Release: release, Entry: asked[at], Commit: proof.Commit})
		} else if listed >= 0 && release.Index > firsts[listed].Release.Index {
			firsts[listed].Release = release
		}
	}
	for i, first := range firsts {
		if commit := c.evidence.Commit(first.Release.Release, asked[at].Note); commit != "" {
			firsts[i].Commit, firsts[i].Inferred = commit, false
		}
	}
	slices.SortStableFunc(firsts, func(a, b Arrival) int { return b.Release.Index - a.Release.Index })
	return firsts
}
