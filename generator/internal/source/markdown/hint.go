package markdown

import "strings"

const hintStart = "<!-- annals"

func isHint(b *block) bool { return b.kind == rawHTML && strings.HasPrefix(b.text, hintStart) }

func (b *builder) takeHint(blocks []*block) []*block { return blocks }

func (b *builder) readHinted([]*block, *topic) int { return 0 }

func (b *builder) readHintedNote(bullet *block, under *topic) { b.readNote(bullet, under) }
