package heading

import (
	"slices"
	"testing"
)

func TestInTextSkipsTheRowsOfTables(t *testing.T) {
	const text = `1.3.0 | 2024-03-01

library | since
------- | -----
2.0.0 | 2023-01-01
## 1.2.0 | 2024-02-01
- example.com/lib: v0.1.0 → v0.2.0
- 1.1.0
`
	var got []string
	for _, line := range InText([]byte(text)) {
		got = append(got, line.Version())
	}
	if want := []string{"1.3.0", "1.2.0", "1.1.0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
