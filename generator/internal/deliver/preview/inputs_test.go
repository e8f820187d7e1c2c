package preview

import (
	"path/filepath"
	"testing"
)

func TestOnlyAnotherSetOfInputsIsAChange(t *testing.T) {
	folder := t.TempDir()
	a, b, c := filepath.Join(folder, "a.md"), filepath.Join(folder, "b.md"), filepath.Join(folder, "c.md")
	inputs := []string{a, b}
	w, err := newWatcher(func() []string { return inputs })
	if err != nil {
		t.Fatal(err)
	}
	defer w.close()
	if inputs = []string{b, a, b}; w.inputsChanged() {
		t.Error("the same inputs, repeated and in another order, count as a change")
	}
	if inputs = []string{a, b, c}; !w.inputsChanged() {
		t.Error("a new input does not count as a change")
	}
}
