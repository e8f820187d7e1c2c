package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/notes"
)

var history = &notes.History{Releases: []*notes.Release{{Version: "1.2.0", Notes: []*notes.Note{{ID: "a", Text: "Tides <rise> & fall."}}}}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func site() map[string][]byte {
	return map[string][]byte{"index.html": []byte("home"), "sig/潮/index.html": []byte("tide"), NotesName: must(EncodeHistory(history))}
}

func pack(tb testing.TB, container string) []byte {
	tb.Helper()
	var packed bytes.Buffer
	if err := Write(&packed, container, "root", Manifest{Version: "1.2.0"}, site()); err != nil {
		tb.Fatal(err)
	}
	return packed.Bytes()
}

func stored(data []byte) afero.Fs {
	files := afero.NewMemMapFs()
	_ = afero.WriteFile(files, "a", data, 0o644)
	return files
}

func unpackAll(files afero.Fs) (map[string][]byte, error) {
	unpacked := map[string][]byte{}
	return unpacked, Unpack(files, "a", func(entry Entry) (err error) {
		unpacked[entry.Name], err = entry.Bytes()
		return err
	})
}

func eachContainer(t *testing.T, test func(t *testing.T, container string)) {
	for _, container := range []string{Zip, TarGz} {
		t.Run(container, func(t *testing.T) { test(t, container) })
	}
}

func TestRoundTrip(t *testing.T) {
	eachContainer(t, func(t *testing.T, container string) {
		files := stored(pack(t, container))
		unpacked := must(unpackAll(files))
		if diff := cmp.Diff(site(), unpacked) + cmp.Diff(history, must(ReadHistory(files, "a"))); diff != "" {
			t.Error(diff)
		}
		if diff := cmp.Diff(must(Verify(files, "a")), must(ReadManifest(files, "a"))); diff != "" {
			t.Error(diff)
		}
	})
}

func TestBytesDoNotDependOnTheTimeZone(t *testing.T) {
	eachContainer(t, func(t *testing.T, container string) {
		first := pack(t, container)
		defer func(zone *time.Location) { time.Local = zone }(time.Local)
		time.Local = time.FixedZone("far", 13*60*60)
		if !bytes.Equal(first, pack(t, container)) {
			t.Error("the bytes differ")
		}
	})
}

func TestEveryTruncationIsRefused(t *testing.T) {
	eachContainer(t, func(t *testing.T, container string) {
		whole := pack(t, container)
		for size := 2; size < len(whole); size++ {
			_, verifyErr := Verify(stored(whole[:size]), "a")
			_, readErr := ReadHistory(stored(whole[:size]), "a")
			for _, err := range []error{verifyErr, readErr} {
				if err == nil || !strings.Contains(err.Error(), "truncated") {
					t.Fatalf("%d of %d bytes: %v", size, len(whole), err)
				}
			}
		}
	})
}

// repack changes the entries of a valid snapshot.
func repack(t *testing.T, container string, change func(map[string][]byte)) afero.Fs {
	t.Helper()
	files := map[string][]byte{}
	for _, entry := range must(arrange("root", Manifest{Version: "1.2.0"}, site())) {
		files[entry.name] = entry.data
	}
	change(files)
	var entries []entry
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entries = append(entries, entry{name, files[name]})
	}
	write := writeZip
	if container == TarGz {
		write = writeTarGz
	}
	var packed bytes.Buffer
	if err := write(&packed, entries); err != nil {
		t.Fatal(err)
	}
	return stored(packed.Bytes())
}

func TestVerify(t *testing.T) {
	const refused = "a: error: cannot read the snapshot: "
	set := func(name, text string) func(map[string][]byte) {
		return func(files map[string][]byte) { files[name] = []byte(text) }
	}
	cases := []struct {
		change func(map[string][]byte)
		want   string
	}{
		{func(files map[string][]byte) {
			delete(files, "root/sig/潮/index.html")
			files["root/index.html"], files["root/new.txt"], files["outside.txt"] = []byte("HOME"), nil, nil
		}, `a: error: index.html has changed: its SHA-256 or size is not the manifest's [snapshot-file-changed]
a: error: sig/潮/index.html is missing [snapshot-file-missing]
a: error: outside.txt is extra: the manifest does not list it [snapshot-file-extra]
a: error: new.txt is extra: the manifest does not list it [snapshot-file-extra]`},
		{set("root/../../x", ""), refused + `the path "root/../../x" leaves the archive's root [bad-snapshot]`},
		{set("/x", ""), refused + `the path "/x" leaves the archive's root [bad-snapshot]`},
		{set(`root\..\x`, ""), refused + `the path "root\\..\\x" leaves the archive's root [bad-snapshot]`},
		{set("C:/x", ""), refused + `the path "C:/x" leaves the archive's root [bad-snapshot]`},
		{set("./root/index.html", ""), refused + "it holds root/index.html twice [bad-snapshot]"},
		{set("root/"+ManifestName, `{"format": 1, "version": "1.0", "files": [{"path": "../x"}]}`), refused + `the path "../x" leaves the archive's root [bad-snapshot]`},
		{set("root/"+ManifestName, `{"format": 1, "version": "../x"}`), refused + "annals-manifest.json names no version [bad-snapshot]"},
		{set("root/"+ManifestName, `{}`), refused + "annals-manifest.json is malformed: it has no format number [bad-snapshot]"},
		{set("root/"+ManifestName, `{"format": 2, "files": 7}`), refused + "it has format 2, and this annals reads no format newer than 1 [bad-snapshot]\n  Install a newer annals."},
		{func(files map[string][]byte) { delete(files, "root/"+ManifestName) }, refused + ErrNotSnapshot.Error() + " [bad-snapshot]"},
	}
	eachContainer(t, func(t *testing.T, container string) {
		for _, c := range cases {
			if _, err := Verify(repack(t, container, c.change), "a"); err == nil || err.Error() != c.want {
				t.Errorf("got  %v\nwant %s", err, c.want)
			}
		}
	})
}

func TestNotesOutliveADamagedPageButMustBeWhole(t *testing.T) {
	files := repack(t, Zip, func(files map[string][]byte) { delete(files, "root/index.html") })
	if diff := cmp.Diff(history, must(ReadHistory(files, "a"))); diff != "" {
		t.Error(diff)
	}
	files = repack(t, Zip, func(files map[string][]byte) { files["root/"+NotesName] = []byte(`{"format": 1}`) })
	if _, err := ReadHistory(files, "a"); err == nil || !strings.Contains(err.Error(), NotesName+" has changed") {
		t.Errorf("got %v", err)
	}
}

func TestLinksAndHugeFilesAreRefusedUnread(t *testing.T) {
	var hugeZip bytes.Buffer
	packer := zip.NewWriter(&hugeZip)
	must(packer.CreateRaw(&zip.FileHeader{Name: "x", UncompressedSize64: 1 << 63}))
	_ = packer.Close()
	tarOf := func(header tar.Header) []byte {
		var packed bytes.Buffer
		compressor := gzip.NewWriter(&packed)
		_ = tar.NewWriter(compressor).WriteHeader(&header)
		_ = compressor.Close()
		return packed.Bytes()
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{hugeZip.Bytes(), "x is larger than the limit of 256 MiB"},
		{tarOf(tar.Header{Name: "x", Size: largestFile + 1}), "x is larger than the limit of 256 MiB"},
		{tarOf(tar.Header{Name: "x", Typeflag: tar.TypeSymlink, Linkname: "y"}), "x is a link"},
		{tarOf(tar.Header{Name: "x", Typeflag: tar.TypeLink, Linkname: "y"}), "x is a link"},
		{[]byte("# Changelog"), "neither a zip nor a tar.gz"},
	} {
		if _, err := Verify(stored(c.data), "a"); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	if _, err := Verify(stored(nil), "absent"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestLimitsAddUp(t *testing.T) {
	for size, allowed := range map[int64]int{largestFile: largestTotal / largestFile, 0: maxFiles} {
		var spent budget
		count := 0
		for spent.spend("x", size) == nil {
			count++
		}
		if count != allowed {
			t.Errorf("%d files of %d bytes pass, want %d", count, size, allowed)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(pack(f, Zip))
	f.Add(pack(f, TarGz))
	f.Fuzz(func(t *testing.T, data []byte) {
		unpacked, _ := unpackAll(stored(data))
		for name := range unpacked {
			if !fs.ValidPath(name) {
				t.Errorf("unpacked %q", name)
			}
		}
		if read, err := ReadHistory(stored(data), "a"); err == nil && !cmp.Equal(history, read) {
			t.Errorf("misread as %+v", read)
		}
	})
}

func TestLargeFilesAreNotHeld(t *testing.T) {
	const size = 33 << 20
	var packed bytes.Buffer
	if err := Write(&packed, Zip, "root", Manifest{Version: "1.2.0"}, map[string][]byte{NotesName: make([]byte, size)}); err != nil {
		t.Fatal(err)
	}
	files := stored(packed.Bytes())
	var before, after runtime.MemStats
	var copied int64
	runtime.ReadMemStats(&before)
	err := Unpack(files, "a", func(entry Entry) (err error) {
		copied, err = io.Copy(io.Discard, entry.Content)
		return err
	})
	_, refusal := ReadHistory(files, "a")
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err != nil || copied != size || used > size/4 {
		t.Errorf("copied %d bytes in %d bytes of memory, with %v", copied, used, err)
	}
	if refusal == nil || !strings.Contains(refusal.Error(), "unpacks to 33 MiB, and the limit for an archive of this size is 32 MiB") {
		t.Errorf("reading the notes gives %v", refusal)
	}
}
