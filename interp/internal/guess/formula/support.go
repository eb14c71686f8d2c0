package formula

import (
	_ "embed"
	"slices"
	"strings"
)

// support holds SGL's built-in functions in C++, a paragraph each. A paragraph
// uses only earlier ones.
//
//go:embed support.txt
var support string

// headers lists each standard header after the names that call for it.
var headers = [][]string{
	{"std::min", "std::max", "std::sort", "std::find", "std::reverse", "<algorithm>"},
	{"std::sqrt", "<cmath>"},
	{"std::llabs", "<cstdlib>"},
	{"std::vector", "<vector>"},
}

// withSupport puts before code the functions and headers that it needs.
func withSupport(code string) string {
	paragraphs := strings.Split(strings.TrimSpace(strings.ReplaceAll(support, "\r", "")), "\n\n")
	for _, paragraph := range slices.Backward(paragraphs) {
		name := "List"
		if _, rest, ok := strings.Cut(paragraph, "sgl_"); ok {
			name = "sgl_" + rest[:strings.Index(rest, "(")+1]
		}
		if strings.Contains(code, name) {
			code = paragraph + "\n\n" + code
		}
	}
	includes := ""
	for _, h := range headers {
		if slices.ContainsFunc(h[:len(h)-1], func(name string) bool { return strings.Contains(code, name) }) {
			includes += "#include " + h[len(h)-1] + "\n"
		}
	}
	if includes != "" {
		includes += "\n"
	}
	return includes + code
}
