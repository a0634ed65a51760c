// Type-checks packages from source, each after those that it imports. Errors never stop a check.

package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
)

type pkg struct {
	place
	*sources
	// external is the package of the external tests, if there are any.
	types, external *types.Package
	// checking is kept so that tests can be added to the package.
	checking *checking
	// build is set for the instance that stands for a package of the repository.
	build *build
	// unit is nil for a package that cannot change. testUnit depends on it.
	unit, testUnit *unit
	answers        []fileSites
	firstError     string
	// broken says that some declaration may have been lost, and ambiguous that one is repeated.
	broken, ambiguous bool
}

// checking is the state of the type checker for one package.
type checking struct {
	types   *types.Package
	checker *types.Checker
	info    *types.Info
	imports map[string]*pkg
}

func (c *checking) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if p := c.imports[path]; p != nil {
		return p.types, nil
	}
	return nil, errors.New("it is not on this machine")
}

type loader struct {
	request
	fset    *token.FileSet
	answers *answers
	modules *modules
	folders map[string]*sources
	// instances lets builds share a package wherever they agree on all that it imports.
	instances map[string]*pkg
	byTypes   map[*types.Package]*pkg
	// ownModules has the paths of the modules that the repository holds.
	ownModules map[string]bool
	missing    map[string]bool
}

func newLoader(req request) *loader {
	a := &answers{Origin: "go/types", root: req.Root, indices: map[definition]int{}}
	l := &loader{
		request: req, fset: token.NewFileSet(), answers: a,
		modules:   &modules{req, a, map[string]*manifest{}, map[string]input{}, map[*manifest]*build{}},
		folders:   map[string]*sources{},
		instances: map[string]*pkg{}, byTypes: map[*types.Package]*pkg{},
		ownModules: map[string]bool{}, missing: map[string]bool{},
	}
	for _, dir := range packageFolders(req) {
		l.ownModules[l.modules.placeOf(dir).module] = true
	}
	return l
}

// isOwn tells whether the repository's people write the code in a folder.
func (l *loader) isOwn(dir string) bool {
	path, inside := l.answers.relative(dir)
	return inside && l.isWatched(dir) && !strings.Contains("/"+path+"/", "/vendor/")
}

// isWatched tells whether the code in a folder can change while the manifests stay the same.
func (l *loader) isWatched(dir string) bool {
	installed := within(l.GoRoot, dir) && !within(l.GoRoot, l.Root)
	return !installed && !(within(l.ModuleCache, dir) && !within(l.ModuleCache, l.Root))
}

// load gives the package at a place as a build sees it, or nil if there is none.
func (l *loader) load(at place, b *build) *pkg {
	if p, known := b.loaded[at.dir]; known || at.dir == "" {
		return p
	}
	// An import cycle finds nothing here.
	b.loaded[at.dir] = nil
	s := l.readFolder(at.dir)
	if len(s.library)+len(s.tests)+len(s.externalTests) == 0 {
		return nil
	}
	imports := l.loadImports(s.library, at.dir, b)
	key := at.dir
	for _, path := range sortedKeys(imports) {
		key += fmt.Sprintf(" %p", imports[path])
	}
	p := l.instances[key]
	if p == nil {
		p = &pkg{place: at, sources: s, types: types.NewPackage(at.path, "")}
		l.instances[key], l.byTypes[p.types] = p, p
		if l.isWatched(at.dir) {
			p.unit = l.answers.newUnit()
			p.unit.Inputs = append(p.unit.Inputs, s.inputs...)
			l.modules.nearest(at.dir, "go.mod", p.unit)
		}
		p.checking = l.newChecking(p, p.types)
		p.answers = l.check(p, p.checking, s.library, imports, p.unit)
	}
	b.loaded[at.dir] = p
	return p
}

// adopt makes this instance the one whose answers count.
func (p *pkg) adopt(b *build) {
	p.build = b
	if p.unit != nil {
		p.unit.Files = p.answers
		p.unit.dependOn(b.unit)
	}
}

func (l *loader) loadImports(files []source, dir string, b *build) map[string]*pkg {
	imports := map[string]*pkg{}
	for _, path := range importPaths(files) {
		if path != "unsafe" && path != "C" && path != "" {
			imports[path] = l.load(l.modules.locate(path, dir, b), b)
			if imports[path] == nil && l.isOwn(dir) {
				l.missing[path] = true
			}
		}
	}
	return imports
}

func (l *loader) checkTests(p *pkg) {
	p.testUnit = l.answers.newUnit()
	p.testUnit.Inputs = p.testInputs
	p.testUnit.dependOn(p.unit)
	p.testUnit.Files = l.check(p, p.checking, p.tests, l.loadImports(p.tests, p.dir, p.build), p.testUnit)
}

func (l *loader) checkExternalTests(p *pkg) {
	if len(p.externalTests) == 0 {
		return
	}
	external := types.NewPackage(p.path+"_test", "")
	l.byTypes[external] = p
	imports := l.loadImports(p.externalTests, p.dir, p.build)
	found := l.check(p, l.newChecking(p, external), p.externalTests, imports, p.testUnit)
	p.testUnit.Files = append(p.testUnit.Files, found...)
	p.external = external
}

func (l *loader) newChecking(p *pkg, checked *types.Package) *checking {
	c := &checking{types: checked, info: &types.Info{}, imports: map[string]*pkg{}}
	config := &types.Config{
		Importer: c, Sizes: types.SizesFor("gc", "amd64"), FakeImportC: true,
		IgnoreFuncBodies: !l.isOwn(p.dir), Error: p.report,
	}
	c.checker = types.NewChecker(config, l.fset, checked, c.info)
	return c
}

func (p *pkg) report(err error) {
	message := err.Error()
	if p.firstError == "" {
		p.firstError = message
	}
	if strings.Contains(message, " redeclared") || strings.Contains(message, " already declared") {
		p.broken, p.ambiguous = true, true
	}
}

// check adds files to a package, and gives the answers for those of the repository.
func (l *loader) check(p *pkg, c *checking, files []source, imports map[string]*pkg, u *unit) (found []fileSites) {
	if len(files) == 0 {
		return nil
	}
	defer func() {
		if failure := recover(); failure != nil {
			p.report(fmt.Errorf("%s: the type checker failed: %v", filepath.ToSlash(p.dir), failure))
			p.broken, found = true, nil
		}
		*c.info = types.Info{}
	}()
	for _, path := range sortedKeys(imports) {
		if imported := imports[path]; imported != nil {
			c.imports[path] = imported
			u.dependOn(imported.unit)
		}
	}
	var trees []*ast.File
	for _, s := range files {
		if s.err != nil {
			p.report(s.err)
			p.broken = true
		}
		if s.file.Name.Name != "" {
			trees = append(trees, s.file)
		}
	}
	if l.isOwn(p.dir) {
		c.info.Uses = map[*ast.Ident]types.Object{}
		c.info.Selections = map[*ast.SelectorExpr]*types.Selection{}
	}
	_ = c.checker.Files(trees) // Every error has been reported.
	for _, s := range files {
		// The checker passes over a file that declares another package.
		if l.isOwn(p.dir) && s.err == nil && s.file.Name.Name == c.types.Name() {
			found = append(found, l.sites(s.file, p, c))
		}
	}
	return found
}
