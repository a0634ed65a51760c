// Decides which types implement which interfaces.
//
// types.Implements is of no use here: to avoid follow-on errors it accepts whatever involves a
// type that failed to load. A pair that depends on such a type is left undecided instead.

package main

import (
	"go/types"
	"math"
)

// noGap is the depth of the first unknown member of a type that has none.
const noGap = math.MaxInt

type namedType struct {
	*types.Named
	definition int
	unit       *unit
	// methods is the method set of the pointer to a concrete type, by Id.
	methods map[string]*types.Selection
	gap     int
}

func (l *loader) implementations(own []*pkg) {
	var interfaces []*namedType
	holders := map[string][]*namedType{}
	for _, p := range own {
		for _, t := range l.namedTypes(p) {
			if body, ok := t.Underlying().(*types.Interface); ok {
				if t.gap == noGap && body.NumMethods() > 0 && body.IsMethodSet() {
					interfaces = append(interfaces, t)
					l.judge(t, body.NumExplicitMethods(), body.ExplicitMethod)
				}
				continue
			}
			set := types.NewMethodSet(types.NewPointer(t.Named))
			for i := 0; i < set.Len(); i++ {
				id := set.At(i).Obj().Id()
				t.methods[id] = set.At(i)
				holders[id] = append(holders[id], t)
			}
			if t.gap == noGap && !l.variesByBuild(t.Named) {
				l.judge(t, t.NumMethods(), t.Method)
			}
		}
	}
	for _, i := range interfaces {
		body := i.Underlying().(*types.Interface)
		fewest := holders[body.Method(0).Id()]
		for m := 1; m < body.NumMethods(); m++ {
			if candidates := holders[body.Method(m).Id()]; len(candidates) < len(fewest) {
				fewest = candidates
			}
		}
		for _, t := range fewest {
			l.compare(t, i, body)
		}
	}
}

// namedTypes gives a package's top-level types, without aliases and generic types.
func (l *loader) namedTypes(p *pkg) (found []*namedType) {
	for _, checked := range []*types.Package{p.types, p.external} {
		if checked == nil || p.ambiguous {
			continue
		}
		for _, name := range checked.Scope().Names() {
			object := checked.Scope().Lookup(name)
			named, ok := object.Type().(*types.Named)
			if !ok || named.Obj() != object || named.TypeParams().Len() > 0 {
				continue
			}
			if definition, inside := l.definitionOf(object); inside {
				methods := map[string]*types.Selection{}
				found = append(found, &namedType{named, definition, p.testUnit, methods, l.gapDepth(named)})
			}
		}
	}
	return found
}

func (l *loader) judge(t *namedType, count int, method func(int) *types.Func) {
	entry := judged{Definition: t.definition}
	for i := 0; i < count; i++ {
		if definition, inside := l.definitionOf(method(i)); inside {
			entry.Methods = append(entry.Methods, definition)
		}
	}
	t.unit.Types = append(t.unit.Types, entry)
}

func (l *loader) compare(t, i *namedType, body *types.Interface) {
	found := implementation{Type: t.definition, Interface: i.definition}
	found.Units = [2]int{t.unit.index, i.unit.index}
	certain := true
	for m := 0; m < body.NumMethods(); m++ {
		want := body.Method(m)
		have := t.methods[want.Id()]
		if have == nil {
			return
		}
		switch {
		case t.gap < len(have.Index())-1 || !isValid(want.Type()) || !isValid(have.Obj().Type()):
			certain = false
		case !types.Identical(have.Obj().Type(), want.Type()):
			return
		}
		from, ownFrom := l.definitionOf(have.Obj())
		to, ownTo := l.definitionOf(want)
		if ownFrom && ownTo && !isAbstract(have.Obj()) {
			found.Methods = append(found.Methods, [2]int{from, to})
		}
	}
	if certain {
		l.answers.Implementations = append(l.answers.Implementations, found)
	} else {
		l.answers.Undecided = append(l.answers.Undecided, [2]int{t.definition, i.definition})
	}
}

func isAbstract(method types.Object) bool {
	receiver := method.Type().(*types.Signature).Recv()
	return receiver == nil || types.IsInterface(receiver.Type())
}

// walkEmbedded visits a type and all that it embeds, by rising depth, until visit says true.
// It gives the depth at which it stopped.
func walkEmbedded(root types.Type, visit func(types.Type) bool) int {
	seen := map[types.Type]bool{}
	for depth, level := 0, []types.Type{root}; len(level) > 0; depth++ {
		var next []types.Type
		for ; len(level) > 0; level = level[1:] {
			t := level[0]
			if pointer, ok := t.Underlying().(*types.Pointer); ok {
				t = pointer.Elem()
			}
			key := t
			if named, ok := t.(*types.Named); ok {
				key = named.Origin()
			}
			if seen[key] {
				continue
			}
			seen[key] = true
			if visit(t) {
				return depth
			}
			switch body := t.Underlying().(type) {
			case *types.Interface:
				for i := 0; i < body.NumEmbeddeds(); i++ {
					level = append(level, body.EmbeddedType(i))
				}
			case *types.Struct:
				for i := 0; i < body.NumFields(); i++ {
					if body.Field(i).Embedded() {
						next = append(next, body.Field(i).Type())
					}
				}
			}
		}
		level = next
	}
	return noGap
}

// gapDepth gives the least depth of embedding at which a type may have members that the checker
// does not know. Such a member would hide any deeper one of its name.
func (l *loader) gapDepth(root types.Type) int {
	return walkEmbedded(root, func(t types.Type) bool {
		p := l.packageOf(t)
		return t.Underlying() == types.Typ[types.Invalid] || p != nil && p.broken && l.isWatched(p.dir)
	})
}

func (l *loader) variesByBuild(root types.Type) bool {
	return noGap != walkEmbedded(root, func(t types.Type) bool {
		p := l.packageOf(t)
		return p != nil && p.elsewhere[t.(*types.Named).Obj().Name()]
	})
}

func (l *loader) packageOf(t types.Type) *pkg {
	if named, ok := t.(*types.Named); ok {
		return l.byTypes[named.Obj().Pkg()]
	}
	return nil
}

// isValid tells whether all that a type's identity depends on was loaded.
func isValid(t types.Type) bool {
	all := func(count int, part func(int) types.Type) bool {
		for i := 0; i < count; i++ {
			if !isValid(part(i)) {
				return false
			}
		}
		return true
	}
	switch t := t.(type) {
	case *types.Basic:
		return t.Kind() != types.Invalid
	case *types.Named:
		return all(t.TypeArgs().Len(), t.TypeArgs().At)
	case *types.Map:
		return isValid(t.Key()) && isValid(t.Elem())
	case *types.Array:
		return t.Len() >= 0 && isValid(t.Elem())
	case interface{ Elem() types.Type }:
		return isValid(t.Elem())
	case *types.Signature:
		return isValid(t.Params()) && isValid(t.Results())
	case *types.Tuple:
		return all(t.Len(), func(i int) types.Type { return t.At(i).Type() })
	case *types.Struct:
		return all(t.NumFields(), func(i int) types.Type { return t.Field(i).Type() })
	case *types.Interface:
		return all(t.NumEmbeddeds(), t.EmbeddedType) &&
			all(t.NumExplicitMethods(), func(i int) types.Type { return t.ExplicitMethod(i).Type() })
	case interface{ Rhs() types.Type }:
		// An alias. Older releases have no such type.
		return isValid(t.Rhs())
	}
	return t.Underlying() != types.Typ[types.Invalid]
}
