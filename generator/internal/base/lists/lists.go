// Package lists holds what package slices lacks.
package lists

import (
	"fmt"
	"slices"
	"strings"
)

// Union returns list with the values of more that it lacks. It never writes to its arguments, so they may be shared.
func Union[T comparable](list, more []T) []T {
	list = slices.Clip(list)
	for _, value := range more {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}

// Some lists the first few names, and counts the others: "a, b and 3 more".
func Some(names []string, limit int) string {
	if len(names) <= limit {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
}
