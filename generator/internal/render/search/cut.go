package search

import (
	"hash/crc32"
	"slices"
)

const (
	// smallList is how many bytes a small site's table, or its documents, may have in one file.
	smallList = 94 << 10
	// A longer list is cut into at most about maxFiles, of minFileSize or more on average.
	minFileSize = 4 << 10
	maxFiles    = 1000
)

// list is the items of a JSON array, on their way into files.
type list struct {
	// json has a comma after each item.
	json []byte
	// ends are the offsets after those commas.
	ends []int
	// hashes are of each item's identity, and decide where files end.
	hashes []uint32
}

// endItem ends the item that has been appended to json. identity should outlast an edit of that item.
func (l *list) endItem(identity string) {
	l.json = append(l.json, ',')
	l.ends, l.hashes = append(l.ends, len(l.json)), append(l.hashes, crc32.ChecksumIEEE([]byte(identity)))
}

// offset returns where an item starts.
func (l *list) offset(item int) int {
	if item == 0 {
		return 0
	}
	return l.ends[item-1]
}

// cut returns the data files, and the number of the first item of each. Up to whole bytes stay in one file.
func (l *list) cut(whole int) (files [][]byte, firsts []int) {
	size := minFileSize
	for size*maxFiles < len(l.json) {
		size *= 2 // in steps, since a new size moves every cut
	}
	first := 0
	for i := range l.ends {
		if i == len(l.ends)-1 || len(l.json) > whole && l.endsFile(first, i, size) {
			files = append(files, slices.Concat([]byte("annalsData(["), l.json[l.offset(first):l.ends[i]-1], []byte("])\n")))
			firsts, first = append(firsts, first), i+1
		}
	}
	return files, firsts
}

// endsFile reports whether a file that starts at the item first ends with the item last. From half of size on, the
// item's hash decides. So a new item moves only the cuts near it, and the other files keep their bytes.
func (l *list) endsFile(first, last, size int) bool {
	length, next, filled := l.ends[last]-l.offset(last), l.ends[last+1]-l.ends[last], l.ends[last]-l.offset(first)
	if length > size || next > size {
		return true // a large item gets its own file, so that its neighbours stay cheap
	}
	return filled >= 2*size || filled >= size/2 && int(l.hashes[last]>>1)%(size/2) < length
}
