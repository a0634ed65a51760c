//! Makes the home file's outline: its package, and its types as the names and forms of their
//! members.

use rustc_hash::FxHashSet;

use super::overloads::arity;
use super::ty::{Ty, TyId};
use super::type_hash::shape_id;
use super::{DefRef, Resolver, UnitRef};
use crate::engine::FileEntry;
use crate::engine::outline::shapes::{
    BaseShape, FileShapes, Form, MemberShape, Standing, TypeShape,
};
use crate::engine::outline::{Outline, PackageClaim};
use crate::engine::reads::{Sym, mix};
use crate::engine::unit::numbered;
use crate::facts::{Base, BaseKind, DefFlags, DefKind, Name, Term, TermId};
use crate::{Conformance, MemberOrder};

impl<'a> Resolver<'a> {
    /// `called` are the prelude's interfaces that the file calls through.
    pub(super) fn outline(&mut self, file: &FileEntry, called: Vec<DefRef<'a>>) -> Outline {
        let facts = &self.home.0.facts;
        let package = facts.place.package.as_ref().map(|package| PackageClaim {
            path: package.path.clone(),
            name: package.name.clone(),
            summary: package.summary.clone(),
            language: file.label.clone(),
            import_path: self.home.links.package.clone(),
            leading: !facts.test && facts.place.builds & 1 == 1,
        });
        Outline { package, shapes: self.shapes(called), ..Outline::default() }
    }

    fn shapes(&mut self, called: Vec<DefRef<'a>>) -> Option<FileShapes> {
        let policy = &self.dialect.policy;
        if policy.conformance == Conformance::Declared {
            return None;
        }
        let ambiguity = policy.member_order == MemberOrder::Shallowest;
        let mut shapes =
            FileShapes { conformance: policy.conformance, ambiguity, ..FileShapes::default() };
        // A prelude has no outline, so a file that embeds `io.Reader`, or calls through it, describes
        // that type too.
        let mut prelude_bases = called;
        self.shape_unit(self.home, |_| true, &mut shapes, &mut prelude_bases);
        let mut done = FxHashSet::default();
        while let Some(base) = prelude_bases.pop() {
            if done.insert(base) {
                self.shape_unit(base.unit, |def| def == base, &mut shapes, &mut prelude_bases);
            }
        }
        (!shapes.types.is_empty() || !shapes.members.is_empty()).then_some(shapes)
    }

    /// Describes the chosen types of a unit, and the members that the unit gives to them.
    fn shape_unit(
        &mut self,
        unit: UnitRef<'a>,
        chosen: impl Fn(DefRef<'a>) -> bool,
        shapes: &mut FileShapes,
        prelude_bases: &mut Vec<DefRef<'a>>,
    ) {
        for (id, row) in numbered(&unit.0.facts).filter(|(_, row)| row.name != Name::NONE) {
            self.memo.start_site();
            let def = self.def(unit, id);
            if is_shaped(def) && chosen(def) {
                let shape = self.type_shape(def, shapes, prelude_bases);
                shapes.types.push(shape);
            }
            if !row.kind.is_callable() && row.kind != DefKind::Field {
                continue;
            }
            let Some(owner) = self.owner_of(def).filter(|&owner| is_shaped(owner) && chosen(owner))
            else {
                continue;
            };
            // A field never matches a signature. It matters there only if it can hide a base's
            // method.
            let by_signatures = self.dialect.policy.conformance == Conformance::Signatures;
            if row.kind.is_callable() || !by_signatures || !owner.get().bases.is_empty() {
                shapes.members.push(self.member_shape(def, owner, by_signatures));
            }
        }
    }

    fn type_shape(
        &mut self,
        def: DefRef<'a>,
        shapes: &mut FileShapes,
        prelude_bases: &mut Vec<DefRef<'a>>,
    ) -> TypeShape {
        let id = shape_id(def);
        let rules = self.dialect.shape_rules;
        let mut bases = Vec::new();
        let mut is_abstract = def.get().kind == DefKind::Interface;
        let mut structural = def.is(DefFlags::STRUCTURAL);
        for base in def.get().bases.iter().filter(|base| base.kind != BaseKind::Meta) {
            let ty = self.type_of(def.unit, base.term);
            let base_def = self.def_of(ty).filter(|&base_def| is_shaped(base_def));
            let Some(base_def) = base_def else {
                if rules.requires_external_bases && base.kind != BaseKind::Underlying {
                    shapes.members.push(self.opaque_member(def, base, ty));
                }
                continue;
            };
            let is_interface = base_def.get().kind == DefKind::Interface;
            // `type Source io.Reader` is an interface too.
            if base.kind == BaseKind::Underlying && is_interface {
                is_abstract = true;
                structural |= base_def.is(DefFlags::STRUCTURAL);
            }
            if structural && !is_interface && rules.ignores_class_bases {
                continue;
            }
            prelude_bases.extend(base_def.unit.is_prelude().then_some(base_def));
            bases.push(BaseShape {
                id: shape_id(base_def),
                methods: base.kind != BaseKind::Underlying || is_interface,
                declared: matches!(base.kind, BaseKind::Extends | BaseKind::Implements),
            });
        }
        let is_doubtful = rules.doubts_generic_and_local
            && (def.get().parent.is_some() || !def.get().type_params.is_empty());
        let standing = match def.node() {
            None if structural && def.unit.is_prelude() => Standing::Outside,
            None => Standing::Passive,
            Some(_) if structural && rules.ignores_callbacks && self.is_callback(def) => {
                Standing::Passive
            }
            Some(_) if structural && !is_doubtful => Standing::Structural,
            Some(_) if is_abstract || structural => Standing::Passive,
            Some(_) if is_doubtful => Standing::Doubtful,
            Some(_) => Standing::Concrete,
        };
        TypeShape { id, standing, builds: def.unit.facts.place.builds, bases }
    }

    /// Whether an interface has only the call member.
    fn is_callback(&mut self, def: DefRef<'a>) -> bool {
        let members = self.listed_members(def);
        !members.is_empty() && members.iter().all(|member| member.name() == self.dialect.call)
    }

    /// The one member that stands for a base whose members are not known. Only the same external
    /// base provides it, and nothing provides that of a base that could not be resolved.
    fn opaque_member(&mut self, def: DefRef<'a>, base: &Base, ty: TyId) -> MemberShape {
        let owner = shape_id(def);
        let external = matches!(self.types.get(ty), Ty::External(_));
        let name = if external {
            self.type_hash(def.unit, unmarked(def.unit, base.term))
        } else {
            owner.bits()
        };
        MemberShape { owner, name, form: Form::Typed(0), node: None }
    }

    fn member_shape(
        &mut self,
        def: DefRef<'a>,
        owner: DefRef<'a>,
        by_signatures: bool,
    ) -> MemberShape {
        let language = self.project.scope_origin(def.unit.language, "").0;
        let reach = def.unit.scope.unwrap_or(def.unit.origin).0;
        let name = mix(if def.is(DefFlags::PRIVATE) { reach } else { language }, def.name().0);
        let form =
            if !def.get().kind.is_callable() || def.is(DefFlags::SETTER) || self.is_getter(def) {
                Form::Field
            } else if by_signatures {
                Form::Typed(self.signature_hash(def))
            } else {
                let (needs, takes) = arity(def.get());
                let small = |count: usize| u8::try_from(count).unwrap_or(u8::MAX);
                Form::Arity { needs: small(needs), takes: small(takes) }
            };
        MemberShape { owner: shape_id(owner), name, form, node: def.node() }
    }
}

fn is_shaped(def: DefRef<'_>) -> bool {
    matches!(def.get().kind, DefKind::Class | DefKind::Interface | DefKind::Type)
        && def.name() != Sym::NONE
}

/// Embedding a pointer to a type gives the same members as embedding the type.
fn unmarked(unit: UnitRef<'_>, term: TermId) -> TermId {
    match *unit.term(term) {
        Term::Marked { of, .. } => of,
        _ => term,
    }
}
