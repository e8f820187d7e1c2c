package fragment

// table is a table of TOML, in which a value of the wrong type reads as a missing one.
type table map[string]any

func (t table) text(key string) string {
	text, _ := t[key].(string)
	return text
}

func (t table) table(key string) table {
	inner, _ := t[key].(map[string]any)
	return inner
}

func (t table) list(key string) []any {
	list, _ := t[key].([]any)
	return list
}
