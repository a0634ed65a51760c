//! Describes the home file's types by their members, so that they can be compared with interfaces.

use rustc_hash::FxHashSet;

use super::overloads::arity;
use super::ty::{Ty, TyId};
use super::{DefRef, Hit, Resolver, UnitRef};
use crate::engine::FileEntry;
use crate::engine::outline::{
    BaseShape, Form, MemberShape, Outline, PackageClaim, Role, ShapeId, TypeShape,
};
use crate::engine::reads::{Sym, mix};
use crate::engine::unit::numbered;
use crate::facts::{Base, BaseKind, DefFlags, DefKind, Name, Space, Term, TermId};
use crate::graph::NodeKey;
use crate::{Conformance, MemberOrder};

impl<'a> Resolver<'a> {
    pub(super) fn outline(&mut self, file: &FileEntry) -> Outline {
        let facts = &self.home.0.facts;
        let package = facts.place.package.as_ref().map(|package| PackageClaim {
            path: package.path.clone(),
            name: package.name.clone(),
            summary: package.summary.clone(),
            language: file.label.clone(),
            import_path: self.home.links.package.clone(),
            leading: !facts.test && facts.place.builds & 1 == 1,
        });
        let policy = &self.dialect.policy;
        let mut outline = Outline { package, ..Outline::default() };
        if policy.conformance == Conformance::Declared {
            return outline;
        }
        // The types of preludes have no file to describe them, so whoever builds on one does.
        let mut borrowed: Vec<DefRef<'a>> = Vec::new();
        self.shape_unit(self.home, |_| true, &mut outline, &mut borrowed);
        let mut done = FxHashSet::default();
        while let Some(base) = borrowed.pop() {
            if done.insert(base) {
                self.shape_unit(base.unit, |def| def == base, &mut outline, &mut borrowed);
            }
        }
        if !outline.types.is_empty() || !outline.members.is_empty() {
            outline.conformance = policy.conformance;
            outline.ambiguity = policy.member_order == MemberOrder::Shallowest;
        }
        outline
    }

    /// Describes the chosen types of a unit, and the members that the unit gives to them.
    fn shape_unit(
        &mut self,
        unit: UnitRef<'a>,
        chosen: impl Fn(DefRef<'a>) -> bool,
        outline: &mut Outline,
        borrowed: &mut Vec<DefRef<'a>>,
    ) {
        for (id, row) in numbered(&unit.0.facts).filter(|(_, row)| row.name != Name::NONE) {
            self.memo.start_site();
            let def = self.def(unit, id);
            if is_shaped(def) && chosen(def) {
                let shape = self.type_shape(def, outline, borrowed);
                outline.types.push(shape);
            }
            if !row.kind.is_callable() && row.kind != DefKind::Field {
                continue;
            }
            let Some(owner) = self.owner_of(def).filter(|&owner| is_shaped(owner) && chosen(owner))
            else {
                continue;
            };
            // With signatures, a field matters only where it hides an embedded method.
            let typed = self.dialect.policy.conformance == Conformance::Signatures;
            if row.kind.is_callable() || !typed || !owner.get().bases.is_empty() {
                outline.members.push(self.member_shape(def, owner, typed));
            }
        }
    }

    fn type_shape(
        &mut self,
        def: DefRef<'a>,
        outline: &mut Outline,
        borrowed: &mut Vec<DefRef<'a>>,
    ) -> TypeShape {
        let id = shape_id(def);
        let mut bases = Vec::new();
        let mut abstracted = def.get().kind == DefKind::Interface;
        let mut structural = def.is(DefFlags::STRUCTURAL);
        for base in def.get().bases.iter().filter(|base| base.kind != BaseKind::Meta) {
            let ty = self.type_of(def.unit, base.term);
            let held = self.def_of(ty).filter(|&held| is_shaped(held));
            let Some(held) = held else {
                if base.kind != BaseKind::Underlying {
                    outline.members.extend(self.opaque_member(def, base, ty));
                }
                continue;
            };
            let is_interface = held.get().kind == DefKind::Interface;
            if base.kind == BaseKind::Underlying && is_interface {
                abstracted = true;
                structural |= held.is(DefFlags::STRUCTURAL);
            }
            if structural && !is_interface && self.dialect.policy.conformance == Conformance::Names
            {
                continue;
            }
            borrowed.extend(held.unit.is_prelude().then_some(held));
            bases.push(BaseShape {
                id: shape_id(held),
                methods: base.kind != BaseKind::Underlying || is_interface,
                declared: matches!(base.kind, BaseKind::Extends | BaseKind::Implements),
            });
        }
        let typed = self.dialect.policy.conformance == Conformance::Signatures;
        let special = typed && (def.get().parent.is_some() || !def.get().type_params.is_empty());
        let role = match def.node() {
            None => Role::Passive,
            Some(_) if structural && !typed && self.is_callback(def) => Role::Passive,
            Some(_) if structural && !special => Role::Structural,
            Some(_) if abstracted || structural => Role::Passive,
            Some(_) if special => Role::Doubtful,
            Some(_) => Role::Concrete,
        };
        TypeShape { id, role, builds: def.unit.facts.place.builds, bases }
    }

    /// Whether an interface only describes a function. Its name alone would fit every callable.
    fn is_callback(&mut self, def: DefRef<'a>) -> bool {
        let members = self.listed_members(def);
        !members.is_empty() && members.iter().all(|member| member.name() == self.dialect.call)
    }

    /// A base from outside the repository counts as one member that only the same base provides.
    fn opaque_member(&mut self, def: DefRef<'a>, base: &Base, ty: TyId) -> Option<MemberShape> {
        if self.dialect.policy.conformance != Conformance::Signatures {
            return None;
        }
        let owner = shape_id(def);
        let external = matches!(self.types.get(ty), Ty::External(_));
        let name = if external {
            self.type_hash(def.unit, unmarked(def.unit, base.term))
        } else {
            owner.bits()
        };
        Some(MemberShape { owner, name, form: Form::Typed(0), node: None })
    }

    fn member_shape(&mut self, def: DefRef<'a>, owner: DefRef<'a>, typed: bool) -> MemberShape {
        let language = self.project.scope_origin(def.unit.language, "").0;
        let reach = def.unit.scope.unwrap_or(def.unit.origin).0;
        let name = mix(if def.is(DefFlags::PRIVATE) { reach } else { language }, def.name().0);
        let form = if !def.get().kind.is_callable() || def.is(DefFlags::GETTER | DefFlags::SETTER) {
            Form::Field
        } else if typed {
            Form::Typed(self.signature_hash(def))
        } else {
            let (needs, takes) = arity(def.get());
            let small = |count: usize| u8::try_from(count).unwrap_or(u8::MAX);
            Form::Arity { needs: small(needs), takes: small(takes) }
        };
        MemberShape { owner: shape_id(owner), name, form, node: def.node() }
    }

    fn signature_hash(&mut self, function: DefRef<'a>) -> u64 {
        let mut hash_of =
            |term: Option<TermId>| self.type_hash(function.unit, term.unwrap_or(TermId::NOTHING));
        let result = hash_of(function.get().declared);
        let params = function.get().params.iter();
        params
            .fold(result, |hash, param| mix(mix(hash, param.kind as u64), hash_of(param.declared)))
    }

    /// A hash that is equal for two ways of writing one type.
    fn type_hash(&mut self, unit: UnitRef<'a>, term: TermId) -> u64 {
        if let Some(&known) = self.type_hashes.get(&(unit, term)) {
            return known;
        }
        self.type_hashes.insert((unit, term), 0);
        let hash = self.step(unit, |this| this.hash_written(unit, term)).unwrap_or(0);
        self.type_hashes.insert((unit, term), hash);
        hash
    }

    fn hash_written(&mut self, unit: UnitRef<'a>, term: TermId) -> u64 {
        let all = |this: &mut Self, seed: u64, terms: &[TermId]| {
            terms.iter().fold(seed, |hash, &term| mix(hash, this.type_hash(unit, term)))
        };
        match *unit.0.term(term) {
            Term::Def(id) => {
                let def = self.def(unit, id);
                self.def_hash(def)
            }
            Term::Binding(id) => {
                let value = self.binding(unit, id);
                self.type_hash(unit, value)
            }
            Term::Marked { mark, of } => all(self, unit.sym(mark).0, &[of]),
            Term::Apply { of, ref args } => {
                let generic = self.type_hash(unit, of);
                all(self, generic, args)
            }
            Term::Tuple(ref terms) => all(self, 1, terms),
            Term::Union(ref terms) => all(self, 2, terms),
            Term::Text(text) => unit.sym(text).0,
            Term::Nothing => 3,
            Term::Member { name, .. } | Term::Free(name) | Term::Builtin(name) => {
                let found = self.lookup(unit, term, Space::Type).unwrap_or_default();
                match found.hits.first() {
                    Some(&Hit::Term(unit, term)) => self.type_hash(unit, term),
                    Some(&Hit::Member(member)) => self.def_hash(member.def),
                    Some(&Hit::Value(ty)) if let Ty::External(path) = self.types.get(ty) => path,
                    _ => unit.sym(name).0,
                }
            }
            _ => 4,
        }
    }

    fn def_hash(&mut self, def: DefRef<'a>) -> u64 {
        match (def.get().kind, def.get().declared) {
            (DefKind::Alias | DefKind::Field, Some(target)) => self.type_hash(def.unit, target),
            (DefKind::Function | DefKind::Method, _) => self.signature_hash(def),
            _ if def.name() != Sym::NONE => shape_id(def).bits(),
            (kind, _) => {
                let mut hash = kind as u64;
                for member in self.listed_members(def) {
                    let ty = self.type_step(|this| this.def_hash(member)).unwrap_or(0);
                    hash = hash.wrapping_add(mix(member.name().0, ty));
                }
                let bases = def.get().bases.iter();
                bases
                    .fold(hash, |hash, base| hash.wrapping_add(self.type_hash(def.unit, base.term)))
            }
        }
    }
}

fn is_shaped(def: DefRef<'_>) -> bool {
    matches!(def.get().kind, DefKind::Class | DefKind::Interface | DefKind::Type)
        && def.name() != Sym::NONE
}

fn shape_id(def: DefRef<'_>) -> ShapeId {
    def.node().unwrap_or_else(|| NodeKey::from_bits(mix(def.unit.origin.0, def.name().0)))
}

/// Embedding a pointer to a type gives the same members as embedding the type.
fn unmarked(unit: UnitRef<'_>, term: TermId) -> TermId {
    match *unit.term(term) {
        Term::Marked { of, .. } => of,
        _ => term,
    }
}
