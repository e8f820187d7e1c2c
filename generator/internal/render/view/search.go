package view

// Search is the body of the search page.
type Search struct{ Controls []SearchControl }

// SearchControl is a list that sets one filter of the query, such as sig. All is the text for no filter.
type SearchControl struct {
	Filter, Label, All string
	Choices            []Choice
}

// Choice is an entry of a SearchControl.
type Choice struct{ Text, Value string }
