// Reads the Go files of a folder, and sorts them as a build for linux/amd64 without tags does.

package main

import (
	"bytes"
	"go/ast"
	gobuild "go/build"
	"go/parser"
	"go/token"
	"io"
	"path/filepath"
	"strconv"
	"strings"
)

const byteOrderMark = "\ufeff"

type source struct {
	file *ast.File
	// err is a syntax error. The file then holds what could be parsed.
	err error
}

type sources struct {
	library, tests, externalTests []source
	// elsewhere has the names of the types that get methods from files outside this build.
	elsewhere map[string]bool
	// inputs and testInputs are what was read.
	inputs, testInputs []input
}

// readFolder parses a folder once. Tests are read only in the repository.
func (l *loader) readFolder(dir string) *sources {
	if s := l.folders[dir]; s != nil {
		return s
	}
	s := &sources{elsewhere: map[string]bool{}}
	l.folders[dir] = s
	names, own := list(dir), l.isOwn(dir)
	s.inputs = []input{l.answers.folderInput(dir, names, listing{".go", "_test.go"})}
	s.testInputs = []input{l.answers.folderInput(dir, names, listing{Suffix: "_test.go"})}
	var withC []source
	hasFallback := false
	for _, name := range names {
		isTest := strings.HasSuffix(name, "_test.go")
		if !strings.HasSuffix(name, ".go") || isTest && !own {
			continue
		}
		content := readFile(filepath.Join(dir, name))
		if read := l.answers.fileInput(filepath.Join(dir, name), content); isTest {
			s.testInputs = append(s.testInputs, read)
		} else {
			s.inputs = append(s.inputs, read)
		}
		included := content != nil && matches(dir, name, content, false)
		if !included && (!own || content == nil) {
			continue
		}
		switch parsed := l.parse(filepath.Join(dir, name), content); {
		case !included:
			s.noteReceivers(parsed.file)
		case isTest && strings.HasSuffix(parsed.file.Name.Name, "_test"):
			s.externalTests = append(s.externalTests, parsed)
		case isTest:
			s.tests = append(s.tests, parsed)
		case contains(importPaths([]source{parsed}), "C"):
			withC = append(withC, parsed)
		default:
			s.library = append(s.library, parsed)
			hasFallback = hasFallback || !matches(dir, name, content, true)
		}
	}
	// A package that has no files for builds without cgo needs those that use it.
	if !hasFallback && l.isWatched(dir) {
		s.library = append(s.library, withC...)
	}
	return s
}

func matches(dir, name string, content []byte, cgo bool) bool {
	context := gobuild.Context{GOOS: "linux", GOARCH: "amd64", Compiler: "gc", CgoEnabled: cgo}
	context.ReleaseTags, context.ToolTags = gobuild.Default.ReleaseTags, gobuild.Default.ToolTags
	context.OpenFile = func(string) (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(content)), nil
	}
	// A file whose header cannot be read counts, so that its package is known to be broken.
	matched, err := context.MatchFile(dir, name)
	return matched || err != nil
}

func (l *loader) parse(name string, content []byte) source {
	// The index counts columns without the mark.
	content = bytes.TrimPrefix(content, []byte(byteOrderMark))
	file, err := parser.ParseFile(l.fset, name, content, parser.SkipObjectResolution)
	if file == nil || file.Name == nil {
		file = &ast.File{Name: &ast.Ident{}}
	}
	if !l.isOwn(filepath.Dir(name)) {
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && function.Body != nil {
				function.Body = &ast.BlockStmt{}
			}
		}
	}
	return source{file, err}
}

func (s *sources) noteReceivers(file *ast.File) {
	for _, decl := range file.Decls {
		if method, ok := decl.(*ast.FuncDecl); ok && method.Recv != nil {
			ast.Inspect(method.Recv, func(node ast.Node) bool {
				if name, ok := node.(*ast.Ident); ok {
					s.elsewhere[name.Name] = true
				}
				return true
			})
		}
	}
}

func importPath(spec *ast.ImportSpec) string {
	if spec.Path == nil || spec.Path.Kind != token.STRING {
		return ""
	}
	path, _ := strconv.Unquote(spec.Path.Value)
	return path
}

func importPaths(files []source) []string {
	paths := map[string]bool{}
	for _, s := range files {
		for _, spec := range s.file.Imports {
			paths[importPath(spec)] = true
		}
	}
	return sortedKeys(paths)
}
