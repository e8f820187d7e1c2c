// Package lists holds what package slices lacks.
package lists

import "slices"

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
