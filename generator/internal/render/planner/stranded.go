package planner

import "slices"

// LeaveSnapshot returns the full URL for a link that leads out of a snapshot, or "" if the live site's is not known.
func (s *Site) LeaveSnapshot(destination, live string) string {
	if origin := s.Live.Base.Origin; origin != "" {
		return origin + live
	}
	s.stranded.Store(destination, true)
	return ""
}

// Stranded returns the links that the pages so far show as text, since they lead to a live site without a URL.
func (s *Site) Stranded() (destinations []string) {
	for destination := range s.stranded.Range {
		destinations = append(destinations, destination.(string))
	}
	slices.Sort(destinations)
	return destinations
}
