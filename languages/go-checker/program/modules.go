// Finds the folder of an imported package among what is already on this machine: the standard
// library, the repository, a vendor folder and the module cache.

package main

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A place is a package's folder, with its import path and its module's.
type place struct{ dir, path, module string }

// A build is a module or a workspace, with the version that it selects of every other module.
type build struct {
	// roots has the folder of each module path.
	roots    map[string]string
	vendor   string
	standard string
	// unit holds the manifests.
	unit   *unit
	loaded map[string]*pkg
}

type modules struct {
	request
	answers   *answers
	manifests map[string]*manifest
	inputs    map[string]input
	builds    map[*manifest]*build
}

// read gives the manifest in a folder, or nil. The unit, if there is one, depends on it.
func (ms *modules) read(dir, name string, u *unit) *manifest {
	name = filepath.Join(dir, name)
	m, known := ms.manifests[name]
	if !known {
		content := readFile(name)
		if content != nil {
			m = parseManifest(dir, content)
		}
		ms.manifests[name], ms.inputs[name] = m, ms.answers.fileInput(name, content)
	}
	if u != nil && !within(ms.ModuleCache, name) {
		u.Inputs = append(u.Inputs, ms.inputs[name])
	}
	return m
}

// nearest looks for a manifest from a folder up to the repository's root.
func (ms *modules) nearest(dir, name string, u *unit) *manifest {
	for ; within(ms.Root, dir); dir = filepath.Dir(dir) {
		if m := ms.read(dir, name, u); m != nil {
			return m
		}
	}
	return nil
}

func (ms *modules) placeOf(dir string) place {
	m := ms.nearest(dir, "go.mod", nil)
	if m == nil {
		return place{dir: dir, path: "_" + filepath.ToSlash(dir)}
	}
	below := filepath.ToSlash(strings.TrimPrefix(dir, m.dir))
	return place{dir, strings.TrimPrefix(m.module+below, "std/"), m.module}
}

func (ms *modules) buildOf(dir string) *build {
	module := ms.nearest(dir, "go.mod", nil)
	top, members := module, []*manifest{module}
	if module == nil {
		members = nil
	} else if work := ms.nearest(module.dir, "go.work", nil); work != nil && contains(work.uses, module.dir) {
		top = work
	}
	if b := ms.builds[top]; b != nil {
		return b
	}
	b := &build{roots: map[string]string{}, unit: ms.answers.newUnit(), loaded: map[string]*pkg{}}
	b.standard = filepath.Join(ms.GoRoot, "src")
	ms.builds[top] = b
	if top == nil {
		return b
	}
	ms.nearest(top.dir, "go.work", b.unit)
	ms.read(top.dir, "go.mod", b.unit)
	if top != module {
		members = nil
		for _, used := range top.uses {
			if m := ms.read(used, "go.mod", b.unit); m != nil {
				members = append(members, m)
			}
		}
	}
	if ms.read(top.dir, filepath.Join("vendor", "modules.txt"), b.unit) != nil {
		b.vendor = filepath.Join(top.dir, "vendor")
	}
	for _, m := range []*manifest{module, ms.nearest(filepath.Dir(module.dir), "go.mod", nil)} {
		if m != nil && m.module == "std" && (m == module || module.module == "cmd") {
			b.standard = m.dir
		}
	}
	ms.selectVersions(b, top, members)
	return b
}

// selectVersions takes the highest version of each module that anything requires.
func (ms *modules) selectVersions(b *build, top *manifest, members []*manifest) {
	replaces := map[version]version{}
	var queue []version
	listsAll := top.module != "" && top.listsAll()
	for _, m := range append(members[:len(members):len(members)], top) {
		queue = append(queue, m.requires...)
		for old, replacement := range m.replaces {
			replaces[old] = replacement
		}
	}
	selected, seen := map[string]string{}, map[version]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		required := queue[0]
		if seen[required] {
			continue
		}
		seen[required] = true
		root, m := ms.source(required, replaces, b.unit)
		if best, known := selected[required.path]; !known || older(best, required.version) {
			selected[required.path], b.roots[required.path] = required.version, root
		}
		if m != nil && !listsAll {
			queue = append(queue, m.requires...)
		}
	}
	for old, replacement := range replaces {
		if _, required := b.roots[old.path]; !required && replacement.version == "" {
			b.roots[old.path] = replacement.path
		}
	}
	for _, m := range members {
		b.roots[m.module] = m.dir
	}
}

// source gives the folder and the manifest of a required module. Either may be absent.
func (ms *modules) source(v version, replaces map[version]version, u *unit) (string, *manifest) {
	if replacement, ok := replaces[v]; ok {
		v = replacement
	} else if replacement, ok := replaces[version{path: v.path}]; ok {
		v = replacement
	}
	if v.version == "" {
		return v.path, ms.read(v.path, "go.mod", u)
	}
	name, number := filepath.FromSlash(cacheName(v.path)), cacheName(v.version)
	root := filepath.Join(ms.ModuleCache, name+"@"+number)
	downloads := filepath.Join(ms.ModuleCache, "cache", "download", name, "@v")
	if m := ms.read(downloads, number+".mod", nil); m != nil {
		return root, m
	}
	return root, ms.read(root, "go.mod", nil)
}

// locate gives the place of an import in a folder. It has no folder if nothing is found.
func (ms *modules) locate(importPath, from string, b *build) place {
	below := filepath.FromSlash(importPath)
	if strings.HasPrefix(importPath, ".") {
		return ms.placeOf(filepath.Join(from, below))
	}
	if within(b.standard, from) && !within(ms.Root, b.standard) {
		if dir := filepath.Join(b.standard, "vendor", below); hasGoFiles(dir) {
			return place{dir: dir, path: "vendor/" + importPath}
		}
	}
	if dir := filepath.Join(b.standard, below); hasGoFiles(dir) {
		return place{dir: dir, path: importPath}
	}
	var found place
	for module := importPath; module != "." && module != "/" && found.dir == ""; module = path.Dir(module) {
		if root, known := b.roots[module]; known {
			dir := filepath.Join(root, filepath.FromSlash(strings.TrimPrefix(importPath, module)))
			nearest := ms.nearest(dir, "go.mod", nil)
			if nested := nearest != nil && len(nearest.dir) > len(root); !nested && hasGoFiles(dir) {
				found = place{dir, importPath, module}
			}
		}
	}
	// A vendored copy of the repository's own module would hide the source that people edit.
	if dir := filepath.Join(b.vendor, below); b.vendor != "" && !within(ms.Root, found.dir) && hasGoFiles(dir) {
		return place{dir, importPath, found.module}
	}
	return found
}

func hasGoFiles(dir string) bool {
	for _, name := range list(dir) {
		if strings.HasSuffix(name, ".go") {
			return true
		}
	}
	return false
}

var listings = map[string][]string{}

// list gives the sorted names in a folder.
func list(dir string) []string {
	names, known := listings[dir]
	if !known {
		// Opening a named pipe would wait for ever.
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			entries, _ := os.ReadDir(dir)
			for _, entry := range entries {
				names = append(names, entry.Name())
			}
		}
		listings[dir] = names
	}
	return names
}

// readFile gives the content of a regular file, and otherwise nil.
func readFile(name string) []byte {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return nil
	}
	return content
}

func contains(all []string, wanted string) bool {
	for _, one := range all {
		if one == wanted {
			return true
		}
	}
	return false
}
