package config

import "testing"

func TestRemotesWhosePagesLieElsewhere(t *testing.T) {
	for remote, want := range map[string]string{
		"https://ada@example.com/scm/ex/cup.git":             "https://example.com/projects/EX/repos/cup",
		"https://example.com:8443/code/scm/~ada/cup.git":     "https://example.com:8443/code/users/ada/repos/cup",
		"ssh://git@example.com:7999/ex/cup.git":              "https://example.com/projects/EX/repos/cup",
		"git@bitbucket.example.com:ex/cup.git":               "https://bitbucket.example.com/projects/EX/repos/cup",
		"https://example.com/projects/EX/repos/cup/browse":   "https://example.com/projects/EX/repos/cup",
		"git@bitbucket.org:example/cup.git":                  "https://bitbucket.org/example/cup",
		"https://gitlab.com/scm/tools/cup.git":               "https://gitlab.com/scm/tools/cup",
		"git@ssh.dev.azure.com:v3/example/Tea%20Room/cup":    "https://dev.azure.com/example/Tea%20Room/_git/cup",
		"https://example@dev.azure.com/example/tea/_git/cup": "https://dev.azure.com/example/tea/_git/cup",
		"example@vs-ssh.visualstudio.com:v3/example/tea/cup": "https://example.visualstudio.com/tea/_git/cup",
		"ssh://example.com:22/tfs/Collection/tea/_git/cup":   "https://example.com/tfs/Collection/tea/_git/cup",
		"example@example.ghe.com:tools/cup.git":              "https://example.ghe.com/tools/cup",
	} {
		if got, _ := WebURL(remote); got != want {
			t.Errorf("%s: got %s, want %s", remote, got, want)
		}
	}
}
