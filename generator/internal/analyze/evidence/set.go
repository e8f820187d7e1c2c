package evidence

// set is a bit set of releases. A release's place is its index in graph.releases.
type set []uint64

const wordBits = 64

func (s set) contains(place int) bool { return s[place/wordBits]&(1<<(place%wordBits)) != 0 }

func (s set) add(place int) { s[place/wordBits] |= 1 << (place % wordBits) }

// gain adds the members of other that are not in barred, and reports whether any of that was new. barred may be nil.
func (s set) gain(other, barred set) (grew bool) {
	for i, word := range other {
		if barred != nil {
			word &^= barred[i]
		}
		grew = grew || word&^s[i] != 0
		s[i] |= word
	}
	return grew
}

func (s set) keepOnly(other set) {
	for i := range s {
		s[i] &= other[i]
	}
}

func (s set) remove(other set) {
	for i := range other {
		s[i] &^= other[i]
	}
}

// covers reports whether s has all of other.
func (s set) covers(other set) bool {
	for i, word := range other {
		if word&^s[i] != 0 {
			return false
		}
	}
	return true
}
