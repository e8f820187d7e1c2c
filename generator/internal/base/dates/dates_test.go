package dates

import "testing"

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"2024-03-01": "2024-03-01", " 2024-3-1 ": "2024-03-01", "2024/03/01": "2024-03-01", "2024.03.01": "2024-03-01",
		"2024-03-01T23:59:00-08:00": "2024-03-01", "2024-03-01 00:10:00 +0900": "2024-03-01", "2024-Mar-01": "2024-03-01",
		"March 1st, 2024": "2024-03-01", "1 MARCH 2024": "2024-03-01", "Fri, 1 Mar 2024": "2024-03-01", "Sept. 9, 2024": "2024-09-09",
		"22nd of May, 2024": "2024-05-22", "2024年3月1日": "2024-03-01", "25.12.2024": "2024-12-25", "12/25/2024": "2024-12-25",
		"02/02/2024": "2024-02-02", "2024-02-29": "2024-02-29", "2024-03": "2024-03", "December 2024": "2024-12", "2024年3月": "2024-03",
		"5. MÄRZ 2024": "2024-03-05", "1er août 2024": "2024-08-01", "5 de enero de 2024": "2024-01-05", "5 мая 2024 г.": "2024-05-05",

		"": "", "2024": "", "2023-02-29": "", "2024-13": "", "2024-01-00": "", "03/04/2024": "", "13/13/2024": "",
		"on 2024-03-01": "", "Mayor 2024": "", "1.2.3": "",
	} {
		if got, ok := Parse(text); got != want || ok != (want != "") {
			t.Errorf("Parse(%q) = %q, %v; want %q", text, got, ok, want)
		}
	}
}

func TestShort(t *testing.T) {
	for text, want := range map[string]Readings{
		"12/03/19": {"2019-03-12", "2019-12-03", "2012-03-19"}, "3/25/99": {"", "1999-03-25", ""}, "70-01-02": {"", "", "1970-01-02"},
		"5 Jan 19": {"2019-01-05", "2019-01-05", ""}, "Jan 5, 69": {"2069-01-05", "2069-01-05", "2069-01-05"},
		"1.12.20": {}, "40/40/40": {}, "1/2/3": {}, "on 12/03/19": {},
	} {
		if got, ok := Short(text); got != want || ok != (want != Readings{}) {
			t.Errorf("Short(%q) = %q, %v; want %q", text, got, ok, want)
		}
	}
}

func TestOrder(t *testing.T) {
	const text = "1.0 (03/04/2024)"
	match, found := Find(text)
	if !found || text[match.Start:match.End] != "03/04/2024" || !match.Ambiguous() || match.Order() != Unknown {
		t.Fatalf("got %+v", match)
	}
	for order, want := range map[Order]string{Unknown: "", DayFirst: "2024-04-03", MonthFirst: "2024-03-04"} {
		if got, _ := match.Date(order); got != want {
			t.Errorf("in order %d: got %q, want %q", order, got, want)
		}
	}
}
