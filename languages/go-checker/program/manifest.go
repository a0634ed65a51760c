// Reads go.mod and go.work, and orders module versions.

package main

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A version is a module path with a version, or with none a folder.
type version struct{ path, version string }

type manifest struct {
	dir      string
	module   string
	release  string
	requires []version
	// replaces has no version in a key that stands for all versions.
	replaces map[version]version
	uses     []string
}

var word = regexp.MustCompile("\"[^\"]*\"|`[^`]*`|//.*|[()]|(?:[^\\s()/]|/[^\\s()/])+")

func words(line string) (found []string) {
	for _, w := range word.FindAllString(line, -1) {
		if !strings.HasPrefix(w, "//") {
			found = append(found, strings.Trim(w, "\"`"))
		}
	}
	return found
}

func parseManifest(dir string, content []byte) *manifest {
	m := &manifest{dir: dir, replaces: map[version]version{}}
	block := ""
	for _, line := range strings.Split(strings.TrimPrefix(string(content), byteOrderMark), "\n") {
		switch w := words(line); {
		case len(w) == 0:
		case w[0] == ")":
			block = ""
		case block != "":
			m.directive(block, w)
		case len(w) == 2 && w[1] == "(":
			block = w[0]
		default:
			m.directive(w[0], w[1:])
		}
	}
	return m
}

func (m *manifest) directive(verb string, args []string) {
	switch n := len(args); {
	case verb == "module" && n == 1:
		m.module = args[0]
	case verb == "go" && n == 1:
		m.release = args[0]
	case verb == "use" && n == 1:
		m.uses = append(m.uses, m.folder(args[0]))
	case verb == "require" && n == 2:
		m.requires = append(m.requires, version{args[0], args[1]})
	case verb == "replace" && n >= 3:
		old := version{path: args[0]}
		if args[1] != "=>" {
			old.version = args[1]
		}
		if args[n-2] == "=>" {
			m.replaces[old] = version{path: m.folder(args[n-1])}
		} else {
			m.replaces[old] = version{args[n-2], args[n-1]}
		}
	}
}

func (m *manifest) folder(written string) string {
	if filepath.IsAbs(written) {
		return filepath.Clean(written)
	}
	return filepath.Join(m.dir, filepath.FromSlash(written))
}

// listsAll tells whether the manifest names every module that its packages need, as it must
// from Go 1.17 on.
func (m *manifest) listsAll() bool { return !older(m.release, "1.17") }

// older orders semantic versions.
func older(a, b string) bool {
	split := func(v string) (release, pre string) {
		v, _, _ = strings.Cut(strings.TrimPrefix(v, "v"), "+")
		release, pre, _ = strings.Cut(v, "-")
		return release, pre
	}
	releaseA, preA := split(a)
	releaseB, preB := split(b)
	switch {
	case releaseA != releaseB:
		return lessDotted(releaseA, releaseB)
	case preA == "" || preB == "":
		return preA != ""
	}
	return lessDotted(preA, preB)
}

func lessDotted(a, b string) bool {
	as, bs := strings.Split(a, "."), strings.Split(b, ".")
	for i := 0; i < len(as) && i < len(bs); i++ {
		if as[i] == bs[i] {
			continue
		}
		x, errX := strconv.Atoi(as[i])
		y, errY := strconv.Atoi(bs[i])
		if errX == nil && errY == nil {
			return x < y
		}
		return as[i] < bs[i]
	}
	return len(as) < len(bs)
}

var capital = regexp.MustCompile(`[A-Z]`)

// cacheName spells a path or version as the module cache does.
func cacheName(text string) string {
	return capital.ReplaceAllStringFunc(text, func(c string) string { return "!" + strings.ToLower(c) })
}
