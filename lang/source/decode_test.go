package source_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sgl/sgl/lang/source"
)

var savedFiles = []struct{ name, data, want string }{
	{"empty", "", ""},
	{"UTF-8", "石子\n", "石子\n"},
	{"UTF-8 with a mark", "\xef\xbb\xbf石子", "石子"},
	{"UTF-8 with accents", "\"café ə\" # ʰ", "\"café ə\" # ʰ"},
	{"UTF-16LE", "\xff\xfe\xf3\x77\r\x00\n\x00\x3d\xd8\x00\xde", "石\n😀"},
	{"UTF-16BE", "\xfe\xff\x77\xf3\x00\n", "石\n"},
	{"GBK", "a\xca\xaf\xd7\xd3b", "a石子b"},
	{"GBK that ends in a backslash", "\"\x81\x5c\"", "\"乗\""},
	{"GB18030 with a mark", "\x84\x31\x95\x33\x94\x39\xfc\x36", "😀"},
	{"line ends", "a\r\nb\rc\r\r\nd\u2028e\u0085f\n\x1a", "a\nb\nc\nd\ne\nf\n"},
}

func TestDecode(t *testing.T) {
	for _, test := range savedFiles {
		if file, err := source.Decode("a.sgl", []byte(test.data)); err != nil || file.Text != test.want {
			t.Errorf("%s: got %+v, %v, want %q", test.name, file, err, test.want)
		}
	}
}

func TestDecodeNamesTheCause(t *testing.T) {
	const save = "\n  save the file as UTF-8"
	const western = " is neither UTF-8 nor GBK: the file may be in Windows-1252 or another encoding\n"
	for data, want := range map[string]string{
		"a\x00b\x00":                 "a.sgl holds zero bytes: it is UTF-16 without a byte-order mark, or not text" + save,
		"\xff\xfe\x00\x00":           "a.sgl is in UTF-32" + save,
		`{\rtf1 a}`:                  "a.sgl is rich text (RTF)\n  save the file as plain text",
		"\xff\xfea\x00b":             "a.sgl:1:2: this file is in UTF-16, but is damaged here\na\n ^" + save,
		"\xff\xfea\x00\x3d\xd8b\x00": "a.sgl:1:2: this file is in UTF-16, but is damaged here\na\n ^" + save,
		"1\r\ncaf\xe9 2":             "a.sgl:2:4: the byte 0xE9" + western + "caf\uFFFD 2\n   ^" + save,
		"na\xefve":                   "a.sgl:1:3: the byte 0xEF" + western + "na\uFFFDve\n  ^" + save,
		"取石子\xb5a": "a.sgl:1:4: this file is in UTF-8, but the byte 0xB5 is not\n取石子\uFFFDa\n      ^" +
			"\n  type this character again, and save the file as UTF-8",
		"\"\xca\xaf\"": "a.sgl:1:2: cannot tell whether this file is in UTF-8 or GBK\n\"ʯ\"\n ^" + save + ", with a byte-order mark",
	} {
		if _, err := source.Decode("a.sgl", []byte(data)); fmt.Sprint(err) != want {
			t.Errorf("got\n%v\nwant\n%s", err, want)
		}
	}
}

func TestReadLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.sgl")
	for _, size := range []int{16 << 20, 16<<20 + 1} {
		if err := os.WriteFile(path, []byte(strings.Repeat("#", size)), 0o644); err != nil {
			t.Fatal(err)
		}
		_, err := source.Read(path)
		fault, _ := errors.AsType[*source.Error](err)
		if tooLarge := size > 16<<20; tooLarge != (err != nil) || tooLarge && !fault.Limit {
			t.Errorf("%d bytes: got %v", size, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, test := range savedFiles {
		f.Add([]byte(test.data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := source.Decode("a.sgl", data)
		if err != nil && !utf8.ValidString(err.Error()) {
			t.Errorf("got the error %q", err)
		}
		if err == nil && (!utf8.ValidString(file.Text) || strings.Contains(file.Text, "\r")) {
			t.Errorf("got the text %q", file.Text)
		}
	})
}
