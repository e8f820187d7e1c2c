package report

import (
	"fmt"

	"github.com/annals/annals/generator/internal/base/forge"
)

func confirmed(commit string) string { return "confirmed by git: " + forge.ShortHash(commit) }

// confirmedPart lists what would be lost or unknown, or only matched by text, without git.
func (d *Diff) confirmedPart() part {
	remark := fmt.Sprintf("%s has these from its branch, and git shows that %s has them too.", d.Whole.From.Version, d.Whole.To.Version)
	return part{title: "Confirmed by git", remark: remark, entries: d.Confirmed}
}

// backportedByGit ends the count of the changes that the start has as backports.
func (d *Diff) backportedByGit() string {
	if d.Whole.BackportedConfirmed == 0 {
		return ""
	}
	return fmt.Sprintf(", %d confirmed by git", d.Whole.BackportedConfirmed)
}
