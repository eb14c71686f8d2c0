package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sgl/sgl/interp"
	"github.com/sgl/sgl/lang"
	"github.com/sgl/sgl/lang/source"
)

// pathIn returns the path in a command's argument, which may be quoted as a file manager does.
func pathIn(argument string) string { return expandHome(strings.Trim(argument, `"'“”`)) }

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return home + path[1:]
	}
	return path
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (r *repl) load(argument string) error {
	path := pathIn(argument)
	if _, err := os.Stat(path); err != nil {
		if _, err := os.Stat(path + ".sgl"); err == nil {
			path += ".sgl"
		}
	}
	file, err := source.Read(path)
	if err != nil {
		return err
	}
	r.remember([]string{path}) // even if it has an error, which the user will now mend
	if err = r.enter(file); err == nil {
		r.err.println("loaded " + path)
	}
	return err
}

// remember notes files that were loaded together, for reload.
func (r *repl) remember(paths []string) {
	known := slices.Concat(r.loaded...)
	paths = slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular() || slices.ContainsFunc(known, func(other string) bool { return sameFile(path, other) })
	})
	if len(paths) > 0 {
		r.loaded = append(r.loaded, paths)
	}
}

// noteImports notes the import statements of an input, for reload.
func (r *repl) noteImports(text string) {
	tokens := lang.Highlight(text)
	for i := 1; i < len(tokens); i++ {
		word, statement := text[tokens[i-1].Start:tokens[i-1].End], text[tokens[i-1].Start:tokens[i].End]
		if word == "import" && !slices.Contains(r.imports, statement) {
			r.imports = append(r.imports, statement)
		}
	}
}

func (r *repl) reload(string) error {
	if len(r.loaded)+len(r.imports) == 0 {
		return errors.New("no file has been loaded; use :load FILE first")
	}
	var loads [][]*source.File
	if len(r.imports) > 0 {
		loads = append(loads, []*source.File{{Name: inputName, Text: strings.Join(r.imports, "\n")}})
	}
	for _, paths := range r.loaded {
		var files []*source.File
		for _, path := range paths {
			file, err := source.Read(path)
			if err != nil {
				return fmt.Errorf("%w\n%s", err, unchanged)
			}
			files = append(files, file)
		}
		loads = append(loads, files)
	}
	// Together, a change may span the files. But one load may redefine the names of another, and then they take turns.
	err := r.enter(slices.Concat(loads...)...)
	if refused(err) && len(loads) > 1 {
		for _, files := range loads {
			if err = r.enter(files...); err != nil {
				break
			}
		}
	}
	if refused(err) {
		return fmt.Errorf("%w\n%s", err, unchanged)
	} else if err == nil {
		r.err.println("reloaded " + strings.Join(append(slices.Concat(r.loaded...), r.imports...), ", "))
	}
	return err
}

const unchanged = "the old definitions are kept"

func (r *repl) save(argument string) error {
	path := pathIn(argument)
	if slices.ContainsFunc(r.imports, func(statement string) bool {
		return sameFile(path, pathIn(strings.TrimSpace(strings.TrimPrefix(statement, "import"))))
	}) {
		return fmt.Errorf("%s is imported, and would import itself; choose another name", path)
	}
	var file *source.File
	err := r.compute(func(ctx context.Context) (err error) {
		file, err = r.session.Source(ctx, path)
		return err
	})
	if err != nil {
		return err
	}
	if err := r.backUp(path, file.Text); err != nil {
		return err
	}
	if err := writeFile(path, file.Text); err != nil {
		return err
	}
	r.saved[path] = file.Text
	r.err.println("saved " + path)
	if err := interp.New(interp.Options{}).Vet(file); err != nil {
		return fmt.Errorf("but it will not run as it is:\n%w", err)
	}
	return nil
}

// backUp copies a file that is about to be replaced, unless the REPL wrote it: it may hold queries and comments that :save does not keep.
func (r *repl) backUp(path, replacement string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	old, err := os.ReadFile(path)
	if err != nil || string(old) == r.saved[path] || string(old) == replacement {
		return err
	}
	backup := path + ".bak"
	for n := 2; ; n++ {
		if _, err := os.Lstat(backup); err != nil {
			break
		}
		backup = fmt.Sprintf("%s.bak%d", path, n)
	}
	if err = writeFile(backup, string(old)); err == nil {
		r.err.printf("the old %s is kept as %s", path, backup)
	}
	return err
}

func writeFile(path, text string) error {
	return source.WriteFile(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
