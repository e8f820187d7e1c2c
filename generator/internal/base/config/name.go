package config

// Qualified returns a version or a series as a user types it: 1.2, or cli@1.2 if its product has a name.
func Qualified(product, version string) string {
	if product == "" {
		return version
	}
	return product + "@" + version
}
