package config

import "strings"

// Qualified returns a version or a series as a user types it: 1.2, or cli@1.2 if its product has a name.
func Qualified(product, version string) string {
	if product == "" {
		return version
	}
	return product + "@" + version
}

// SplitProduct splits product@version. The product is empty if there is none.
func SplitProduct(name string) (product, version string) {
	at := strings.LastIndexByte(name, '@')
	return name[:max(at, 0)], name[at+1:]
}
