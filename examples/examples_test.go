// Package examples_test runs the example programs. README.md says how each states its results.
package examples_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sgl/sgl/interp"
	"github.com/sgl/sgl/lang"
	"github.com/sgl/sgl/lang/source"
)

const pictures = "plots.sgl" // the one example that writes files, and prints no result

func glob(t *testing.T, patterns ...string) (paths []string) {
	t.Helper()
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		if paths = append(paths, matches...); len(matches) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
	}
	return paths
}

func read(t *testing.T, path string) *source.File {
	t.Helper()
	file, err := source.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestStatedResults(t *testing.T) {
	for _, path := range glob(t, "tour/*.sgl", "*.sgl") {
		if path != pictures {
			t.Run(path, func(t *testing.T) { checkStatedResults(t, read(t, path)) })
		}
	}
}

// checkStatedResults runs a file up to each "# =>" in turn, and compares what that stretch prints.
func checkStatedResults(t *testing.T, file *source.File) {
	var out strings.Builder
	session := interp.New(interp.Options{Stdout: &out})
	if err := session.Vet(file); err != nil {
		t.Fatal(err)
	}
	stretch := ""
	for i, line := range strings.Split(strings.TrimSpace(file.Text), "\n") {
		stretch += line + "\n"
		_, stated, found := strings.Cut(line, "# => ")
		if !found {
			continue
		}
		out.Reset()
		failures := session.FailedChecks()
		if err := session.Run(t.Context(), &source.File{Name: file.Name, Text: stretch}); err != nil {
			t.Fatal(err)
		}
		if failed := session.FailedChecks() > failures; !says(out.String(), stated) || failed != strings.HasPrefix(stated, "fails") {
			t.Errorf("line %d prints\n%swant %s", i+1, &out, stated)
		}
		stretch = strings.Repeat("\n", i+1) // keeps the line numbers of errors right
	}
	if strings.TrimSpace(stretch) != "" {
		t.Errorf("no result is stated for:\n%s", strings.TrimSpace(stretch))
	}
}

// says reports whether output holds the stated words, in which "..." stands for any others.
func says(output, stated string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(stated), ` \.\.\. `, `[ :](.* )?`)
	return regexp.MustCompile(`(^| )` + pattern + `($|[ :])`).MatchString(strings.Join(strings.Fields(output), " "))
}

func TestContestProblems(t *testing.T) {
	for _, path := range glob(t, "contest/*.sgl") {
		t.Run(path, func(t *testing.T) {
			name := strings.TrimSuffix(path, ".sgl")
			var out strings.Builder
			session := interp.New(interp.Options{Stdin: strings.NewReader(read(t, name+".in").Text), Stdout: &out})
			if err := session.Run(t.Context(), read(t, path)); err != nil {
				t.Fatal(err)
			}
			if want := read(t, name+".out").Text; out.String() != want {
				t.Errorf("got\n%swant\n%s", &out, want)
			}
		})
	}
}

func TestPictures(t *testing.T) {
	file := read(t, pictures)
	t.Chdir(t.TempDir())
	if err := interp.New(interp.Options{}).Run(t.Context(), file); err != nil {
		t.Fatal(err)
	}
	for name, mark := range map[string]string{"grundy.png": "\x89PNG", "wythoff.png": "\x89PNG", "kayles.svg": "<svg"} {
		if picture, err := os.ReadFile(name); !strings.Contains(string(picture), mark) {
			t.Errorf("%s is no picture (%v)", name, err)
		}
	}
}

func TestIndexLinksEveryExample(t *testing.T) {
	index := read(t, "README.md").Text
	for _, path := range glob(t, "tour/*.sgl", "contest/*.sgl", "*.sgl") {
		if !strings.Contains(index, "]("+filepath.ToSlash(path)+")") {
			t.Errorf("README.md has no link to %s", path)
		}
	}
}

func TestAllOurProgramsAreFormatted(t *testing.T) {
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == "testdata" || entry.Name() == ".git" && entry.IsDir()) {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".sgl" {
			return err
		}
		file := read(t, path)
		if tidy, err := lang.Format(file); err != nil {
			t.Error(err)
		} else if tidy != file.Text {
			t.Errorf("%s is untidy; run sgl fmt -w on it", path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
