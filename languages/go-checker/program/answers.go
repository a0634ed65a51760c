// The reply, in the form that the index reads: see index/src/exact/answers.rs.

package main

import (
	"hash/fnv"
	"path/filepath"
	"strings"
)

type answers struct {
	Origin          string           `json:"origin"`
	Definitions     []definition     `json:"definitions,omitempty"`
	Units           []*unit          `json:"units,omitempty"`
	Implementations []implementation `json:"implementations,omitempty"`
	Undecided       [][2]int         `json:"undecided,omitempty"`

	root    string
	indices map[definition]int
}

// A definition without a line is a package.
type definition struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// A unit is what is checked together, with all that the check read.
type unit struct {
	Inputs  []input     `json:"inputs,omitempty"`
	Depends []int       `json:"depends,omitempty"`
	Files   []fileSites `json:"files,omitempty"`
	Types   []judged    `json:"types,omitempty"`

	index int
}

// An input is a file, or with a Listing the names in a folder. What is absent has no checksum.
type input struct {
	Path     string   `json:"path"`
	Listing  *listing `json:"listing"`
	Checksum *uint64  `json:"checksum"`
}

type listing struct {
	Suffix string `json:"suffix"`
	Except string `json:"except"`
}

type fileSites struct {
	Path  string `json:"path"`
	Sites []site `json:"sites,omitempty"`
}

type site struct {
	Line    int   `json:"line"`
	Column  int   `json:"column"`
	Targets []int `json:"targets,omitempty"`
	Settled bool  `json:"settled,omitempty"`
	Called  bool  `json:"called,omitempty"`
}

// A judged type is one whose relation to every other judged type is reported.
type judged struct {
	Definition int   `json:"definition"`
	Methods    []int `json:"methods,omitempty"`
}

type implementation struct {
	Type      int      `json:"type"`
	Interface int      `json:"interface"`
	Methods   [][2]int `json:"methods,omitempty"`
	Units     [2]int   `json:"units"`
}

func (a *answers) newUnit() *unit {
	u := &unit{index: len(a.Units)}
	a.Units = append(a.Units, u)
	return u
}

func (u *unit) dependOn(other *unit) {
	if u != nil && other != nil {
		u.Depends = append(u.Depends, other.index)
	}
}

func (a *answers) define(d definition) int {
	index, known := a.indices[d]
	if !known {
		index = len(a.Definitions)
		a.indices[d] = index
		a.Definitions = append(a.Definitions, d)
	}
	return index
}

// relative gives a path from the root; what lies outside keeps its absolute path.
func (a *answers) relative(name string) (path string, inside bool) {
	if !within(a.root, name) {
		return name, false
	}
	path, err := filepath.Rel(a.root, name)
	return filepath.ToSlash(path), err == nil
}

// fileInput describes a file whose content was read, or for nil one that could not be read.
func (a *answers) fileInput(name string, content []byte) input {
	path, _ := a.relative(name)
	if content == nil {
		return input{Path: path}
	}
	return input{Path: path, Checksum: checksum(content)}
}

// folderInput describes those of a folder's sorted names that the listing selects.
func (a *answers) folderInput(dir string, names []string, selects listing) input {
	var chosen []byte
	for _, name := range names {
		excepted := selects.Except != "" && strings.HasSuffix(name, selects.Except)
		if strings.HasSuffix(name, selects.Suffix) && !excepted {
			chosen = append(append(chosen, name...), '/')
		}
	}
	path, _ := a.relative(dir)
	return input{Path: path, Listing: &selects, Checksum: checksum(chosen)}
}

func checksum(content []byte) *uint64 {
	hash := fnv.New64a()
	hash.Write(content)
	sum := hash.Sum64()
	return &sum
}

func within(dir, name string) bool {
	return dir != "" && strings.HasPrefix(name+string(filepath.Separator), dir+string(filepath.Separator))
}
