package notes

// The values of Release.Support.
const (
	SupportOngoing = "ongoing"
	SupportEnded   = "ended"
)

// SupportKnown reports whether any source says until when, or whether, the release is supported.
func (r *Release) SupportKnown() bool { return r.EndOfLife != "" || r.Support != "" }

// PastEndOfLife reports whether support has ended before a day such as 2024-03-01. A month ends after its last day.
func (r *Release) PastEndOfLife(today string) bool {
	if r.EndOfLife == "" {
		return r.Support == SupportEnded
	}
	return today[:min(len(today), len(r.EndOfLife))] > r.EndOfLife
}
