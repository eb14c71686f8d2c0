package source

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
)

const (
	maxSize    = 16 << 20
	bom        = "\uFEFF"
	saveAsUTF8 = "save the file as UTF-8"
)

// Read reads and decodes the file at path. Its error is an [*Error].
func Read(path string) (*File, error) {
	data, err := readUpTo(path, maxSize+1)
	if err == nil {
		return Decode(path, data)
	}
	reason := err.Error()
	if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
		reason = "it is a folder"
	} else if errors.Is(err, fs.ErrNotExist) {
		reason = "no such file"
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		reason = pathErr.Err.Error()
	}
	return nil, &Error{Message: fmt.Sprintf("cannot read %s: %s", path, reason)}
}

func readUpTo(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, limit))
}

// Decode makes a File of data, which may be UTF-8, UTF-16 with a byte-order
// mark, or GB18030, with any line ends. Its error is an [*Error].
func Decode(name string, data []byte) (*File, error) {
	if len(data) > maxSize {
		return nil, &Error{Message: name + " is larger than the limit of 16 MiB for a source file", Limit: true}
	}
	text, fault := decode(data)
	file := &File{Name: name, Text: clean(text)}
	switch {
	case fault == nil:
		return file, nil
	case fault.offset < 0:
		return nil, &Error{Message: name + " " + fault.message, Notes: []string{fault.fix}}
	}
	at := min(len(clean(text[:fault.offset])), len(file.Text))
	return nil, &Error{Span: Span{file, at, at}, Message: fault.message, Notes: []string{fault.fix}}
}

// clean gives text "\n" for every line end, and drops the marks that editors put around it.
func clean(text string) string {
	text = strings.TrimSuffix(strings.TrimPrefix(text, bom), "\x1a")
	for _, end := range []string{"\r\r\n", "\r\n", "\r", "\u0085", "\u2028", "\u2029"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// An encodingFault is at an offset of the decoded text, or at -1 if it is about the whole file.
type encodingFault struct {
	offset       int
	message, fix string
}

func decode(data []byte) (string, *encodingFault) {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return "", &encodingFault{-1, "is in UTF-32", saveAsUTF8}
	case starts("\xff\xfe"):
		return decodeUTF16(data, binary.LittleEndian)
	case starts("\xfe\xff"):
		return decodeUTF16(data, binary.BigEndian)
	case starts(`{\rtf`):
		return "", &encodingFault{-1, "is rich text (RTF)", "save the file as plain text"}
	case bytes.IndexByte(data, 0) >= 0:
		return "", &encodingFault{-1, "holds zero bytes: it is UTF-16 without a byte-order mark, or not text", saveAsUTF8}
	}

	text := string(data)
	firstBad, bad, wide := surveyUTF8(text)
	switch {
	case bad == 0:
		if at := disguisedGBK(text); at >= 0 {
			return text, &encodingFault{at, "cannot tell whether this file is in UTF-8 or GBK", saveAsUTF8 + ", with a byte-order mark"}
		}
		return text, nil
	case starts(bom) || wide > 2*bad:
		return text, &encodingFault{firstBad, fmt.Sprintf("this file is in UTF-8, but the byte 0x%02X is not", data[firstBad]),
			"type this character again, and " + saveAsUTF8}
	}
	if chinese, ok := decodeGB18030(data); ok {
		return chinese, nil
	}
	return text, &encodingFault{firstBad,
		fmt.Sprintf("the byte 0x%02X is neither UTF-8 nor GBK: the file may be in Windows-1252 or another encoding", data[firstBad]),
		saveAsUTF8}
}

func decodeUTF16(data []byte, order binary.ByteOrder) (string, *encodingFault) {
	var text strings.Builder
	for len(data) >= 2 {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			if len(data) < 4 {
				break
			}
			if r = utf16.DecodeRune(r, rune(order.Uint16(data[2:]))); r == utf8.RuneError {
				break
			}
			data = data[2:]
		}
		text.WriteRune(r)
		data = data[2:]
	}
	if len(data) > 0 {
		return text.String(), &encodingFault{text.Len(), "this file is in UTF-16, but is damaged here", saveAsUTF8}
	}
	return text.String(), nil
}

// surveyUTF8 counts the bytes that are not UTF-8, and the characters of three
// bytes or more, which other encodings seldom form by chance.
func surveyUTF8(text string) (firstBad, bad, wide int) {
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if r == utf8.RuneError && size == 1 {
			if bad++; bad == 1 {
				firstBad = i
			}
		} else if size >= 3 {
			wide++
		}
		i += size
	}
	return firstBad, bad, wide
}

// disguisedGBK finds, outside comments, a sign that valid UTF-8 was meant as GBK,
// where the two bytes of 石 also spell the phonetic letter ʯ. It returns -1 if there is none.
func disguisedGBK(text string) int {
	found, inComment := -1, false
	for i, r := range text {
		switch {
		case r < utf8.RuneSelf:
			inComment = r == '#' || inComment && r != '\n' && r != '\r'
		case utf8.RuneLen(r) != 2 || text[i+1] < 0xA1:
			return -1 // not a common Chinese character in GBK
		case found < 0 && !inComment && 0x1E0 <= r && r < 0x300:
			found = i
		}
	}
	return found
}

func decodeGB18030(data []byte) (string, bool) {
	decoded, err := simplifiedchinese.GB18030.NewDecoder().Bytes(data)
	// The decoder puts U+FFFD for what it cannot read, and reports nothing.
	const encodedReplacement = "\x84\x31\xa4\x37"
	damaged := bytes.Count(decoded, []byte("\uFFFD")) > bytes.Count(data, []byte(encodedReplacement))
	return string(decoded), err == nil && !damaged && !looksWestern(data)
}

// looksWestern reports whether the bytes above ASCII all stand alone, and some
// inside a word. GBK would read each, with the letter after it, as one rare character.
func looksWestern(data []byte) bool {
	isLetter := func(i int) bool { return 0 <= i && i < len(data) && 'a' <= data[i]|0x20 && data[i]|0x20 <= 'z' }
	inWord := false
	for i := 0; i+1 < len(data); i++ {
		if data[i] < utf8.RuneSelf {
			continue
		}
		if next := data[i+1]; next >= utf8.RuneSelf || '0' <= next && next <= '9' {
			return false
		}
		inWord = inWord || isLetter(i+1) && (isLetter(i-1) || isLetter(i+2))
	}
	return inWord
}
