package site

import (
	"bytes"
	"context"
	"fmt"
	"regexp"

	"github.com/annals/annals/generator/internal/render/view"
)

// The built-in baseof.html is a third of the work on a short page, yet of a page it prints only MetaHTML and the body.
// So where all templates are the built-in ones, it runs once for each entry of the menu, and the bodies run without it.

const (
	frameLayout = "frame"
	// gap marks where a frame takes a page's own parts. No text has a NUL, which the escaping of HTML replaces.
	gap           = "\x00"
	frameTemplate = `{{ define "main" }}{{ safeHTML .AnnalsData.MetaHTML }}{{ end }}`
)

var mainBlock = regexp.MustCompile(`(?s)\{\{ define "main" \}\}(.*?)\s*\{\{- end \}\}\s*$`)

// withoutFrame makes a built-in layout print only its body. It reports whether the layout had a frame.
func withoutFrame(template []byte) (body []byte, hadFrame bool) {
	if match := mainBlock.FindSubmatch(template); match != nil {
		return match[1], true
	}
	return template, false
}

type frameKey struct {
	site *view.Site
	area string
}

// executeFramed writes a page whose layout has been through withoutFrame.
func (e *engine) executeFramed(ctx context.Context, out *bytes.Buffer, dot *virtualPage) error {
	frame, err := e.frameOf(ctx, dot.data)
	if err != nil {
		return err
	}
	out.Write(frame[0])
	out.WriteString(dot.data.MetaHTML)
	out.Write(frame[1])
	err = e.run(ctx, out, dot.planned.Layout, dot)
	out.Write(frame[2])
	return err
}

// frameOf returns the markup before, between and after the two gaps.
func (e *engine) frameOf(ctx context.Context, page *view.Page) ([][]byte, error) {
	key := frameKey{page.Site, page.Area}
	if known, found := e.frames.Load(key); found {
		return known.([][]byte), nil
	}
	var out bytes.Buffer
	empty := &virtualPage{hugoPage: e.blank, data: &view.Page{Site: page.Site, Area: page.Area, MetaHTML: gap}}
	if err := e.run(ctx, &out, frameLayout, empty); err != nil {
		return nil, err
	}
	frame := bytes.Split(out.Bytes(), []byte(gap))
	if len(frame) != 3 {
		return nil, fmt.Errorf("the frame has %d gaps for a page's parts, not 2", len(frame)-1)
	}
	e.frames.Store(key, frame)
	return frame, nil
}
