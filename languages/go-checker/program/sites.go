// Reports what each name in a file is bound to, wherever errors cannot have misled the checker.

package main

import (
	"go/ast"
	"go/token"
	"go/types"
)

func (l *loader) sites(file *ast.File, p *pkg, c *checking) fileSites {
	path, _ := l.answers.relative(l.fset.File(file.Package).Name())
	found := fileSites{Path: path}
	for _, spec := range file.Imports {
		if imported := c.imports[importPath(spec)]; imported != nil && !l.isCopy(imported) {
			answer := l.siteAt(spec.Path.Pos())
			answer.Settled = true
			if dir, inside := l.answers.relative(imported.dir); inside {
				answer.Targets = []int{l.answers.define(definition{Path: dir})}
			}
			found.Sites = append(found.Sites, answer)
		}
	}
	// A node is visited before the names in it.
	called, doubtful := map[*ast.Ident]bool{}, map[*ast.Ident]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			called[lastName(node.Fun)] = true
		case *ast.SelectorExpr:
			if s := c.info.Selections[node]; s != nil && l.gapDepth(s.Recv()) < len(s.Index())-1 {
				doubtful[node.Sel] = true
			}
		case *ast.Ident:
			if object := c.info.Uses[node]; object != nil && !doubtful[node] && l.isTrusted(object, p) {
				if answer, ok := l.answer(node, object, called[node]); ok {
					found.Sites = append(found.Sites, answer)
				}
			}
		}
		return true
	})
	return found
}

// isTrusted rules out what a lost declaration might hide, and what lies in a published copy of
// one of the repository's modules, where the inferred edge to the source is of more use.
func (l *loader) isTrusted(object types.Object, user *pkg) bool {
	if object.Pkg() == nil {
		return !user.broken
	}
	owner := l.byTypes[object.Pkg()]
	return owner == nil || !l.isCopy(owner) && !owner.ambiguous
}

func (l *loader) isCopy(p *pkg) bool {
	return p.module != "" && l.ownModules[p.module] && !within(l.Root, p.dir)
}

func (l *loader) answer(name *ast.Ident, object types.Object, called bool) (answer site, ok bool) {
	answer = l.siteAt(name.Pos())
	answer.Settled = true
	switch object := object.(type) {
	case *types.Func:
		answer.Called = called
	case *types.Var:
		// Which function a variable holds is beyond the type checker, but may have been inferred.
		_, isFunction := object.Type().Underlying().(*types.Signature)
		answer.Settled = object.IsField() || !isFunction && isGlobal(object)
		if !isFunction && !answer.Settled {
			return answer, false
		}
	case *types.Const:
		if !isGlobal(object) {
			return answer, false
		}
	case *types.TypeName, *types.Builtin:
	default:
		return answer, false
	}
	if target, inside := l.definitionOf(object); inside {
		answer.Targets = []int{target}
	}
	return answer, answer.Settled || answer.Targets != nil
}

func isGlobal(object types.Object) bool {
	return object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}

// siteAt uses the physical position, whatever //line directives say.
func (l *loader) siteAt(pos token.Pos) site {
	at := l.fset.PositionFor(pos, false)
	return site{Line: at.Line, Column: at.Column - 1}
}

func (l *loader) definitionOf(object types.Object) (index int, inside bool) {
	at := l.fset.PositionFor(object.Pos(), false)
	path, inside := l.answers.relative(at.Filename)
	if !inside {
		return 0, false
	}
	return l.answers.define(definition{path, at.Line, at.Column - 1}), true
}

// lastName gives the `f` of `f`, `x.f` or `f[T]`.
func lastName(expr ast.Expr) *ast.Ident {
	for {
		switch e := expr.(type) {
		case *ast.Ident:
			return e
		case *ast.SelectorExpr:
			return e.Sel
		case *ast.ParenExpr:
			expr = e.X
		case *ast.IndexExpr:
			expr = e.X
		case *ast.IndexListExpr:
			expr = e.X
		default:
			return nil
		}
	}
}
