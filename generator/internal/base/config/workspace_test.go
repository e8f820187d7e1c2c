package config

import "testing"

func TestAListThatIsOnlyATagNamesNoMembers(t *testing.T) {
	if members := pnpmMembers("pnpm-workspace.yaml", []byte("packages: !!seq\n")); len(members) > 0 {
		t.Errorf("the members are %q", members)
	}
}
