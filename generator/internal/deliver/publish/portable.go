//go:build !linux && !darwin

package publish

import "errors"

// Other systems cannot swap two folders, and write through afero.

const canExchange = false

func (*Output) exchange(map[string]bool) error { return errors.ErrUnsupported }

type fastFolder struct{}

func openFastFolder(string) *fastFolder { return nil }

func (*fastFolder) mkdir(string) error { return errors.ErrUnsupported }

func (*fastFolder) write(string, []byte) error { return errors.ErrUnsupported }

func (*fastFolder) close() {}
