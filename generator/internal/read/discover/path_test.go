package discover

import "testing"

func TestVersionFromPath(t *testing.T) {
	for path, want := range map[string]string{
		"CHANGELOG-1.6.md": "1.6.0", "release-1.29/maps/a.yaml": "1.29.0", "release-notes-1.22.0-alpha.1.json": "1.22.0-alpha.1",
		"V1.2.3.MD": "1.2.3", "1.2.3": "1.2.3", "3.0.0rc5.md": "3.0.0rc5", "1.2.3-notes.md": "1.2.3", "1.2.3-release.md": "1.2.3", "notes.1.4.2.md": "1.4.2",
		"Release 2.1 final.txt": "2.1.0", "24.04.md": "24.04", "2024.1.md": "2024.1", "2024-03-01.md": "2024-03-01", "2024-03-01-v1.2.0.md": "1.2.0",
		"v2.md": "2", "1.0/1.0.1.md": "1.0.1", "1.0/2.0/notes.md": "2.0.0", "Unreleased/a.md": "unreleased", "1.2.3-bugfixes.md": "1.2.3",
		"excerpt-1.txt": "", "CHANGELOG-1.x.md": "", "CHANGELOG-1.2.x.md": "", "go1.22/notes.md": "", "2024/notes.md": "", "2024-03-01/notes.md": "", "tmp.81/a.md": "",
	} {
		if got := ImpliedBy(File{Path: path}).Version; got != want {
			t.Errorf("%s names %q, want %q", path, got, want)
		}
	}
}
