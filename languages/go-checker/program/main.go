// Command checker type-checks the Go packages of a repository and prints what each name is bound
// to. It reads a request on standard input and writes a reply on standard output, both as JSON.
//
// It only reads files. It starts no program, the go command included, so nothing in the
// repository can make it run code or download anything. It builds with Go 1.18 and later.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"sort"
	"strings"
)

type request struct {
	Root        string
	GoRoot      string
	ModuleCache string
	// Files are the indexed Go files, relative to Root.
	Files []string
}

type reply struct {
	Answers  *answers `json:"answers"`
	Packages int      `json:"packages"`
	// Faulty counts the packages with errors.
	Faulty     int    `json:"faulty"`
	FirstError string `json:"first_error"`
	// Missing lists the imports that were not found.
	Missing []string `json:"missing"`
}

func main() {
	var req request
	err := json.NewDecoder(os.Stdin).Decode(&req)
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(run(req))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// realPath follows the links in a path, if it exists.
func realPath(name string) string {
	if real, err := filepath.EvalSymlinks(name); err == nil && name != "" {
		return real
	}
	return name
}

func run(req request) reply {
	req.GoRoot, req.ModuleCache = realPath(req.GoRoot), realPath(req.ModuleCache)
	l := newLoader(req)
	var own []*pkg
	for _, dir := range packageFolders(req) {
		build := l.modules.buildOf(dir)
		if p := l.load(l.modules.placeOf(dir), build); p != nil {
			p.adopt(build)
			own = append(own, p)
		}
	}
	// Tests join their packages only when all packages are loaded. So each type exists once, and
	// a test may import what imports its package.
	for _, p := range own {
		l.checkTests(p)
	}
	for _, p := range own {
		l.checkExternalTests(p)
	}
	l.implementations(own)

	result := reply{Answers: l.answers, Packages: len(own), Missing: sortedKeys(l.missing)}
	for _, p := range own {
		if p.firstError != "" {
			result.Faulty++
		}
		if result.FirstError == "" {
			result.FirstError = strings.TrimPrefix(p.firstError, req.Root+string(filepath.Separator))
		}
	}
	return result
}

// packageFolders leaves out the folders that the go command takes for no packages of a module.
func packageFolders(req request) []string {
	folders := map[string]bool{}
	for _, file := range req.Files {
		dir := "/" + path.Dir(file) + "/"
		skipped := false
		for _, part := range []string{"/testdata/", "/vendor/", "/_", "/."} {
			skipped = skipped || dir != "/./" && strings.Contains(dir, part)
		}
		if !skipped {
			folders[filepath.Join(req.Root, filepath.FromSlash(dir))] = true
		}
	}
	return sortedKeys(folders)
}

func sortedKeys[V any](set map[string]V) []string {
	keys := make([]string, 0, len(set))
	for key := range set {
		keys = append(keys, key)
	}
	sort.Strings(keys)
	return keys
}
