//! The members that Lombok's annotations give to a class.
//!
//! Node ids must follow from a file's own text, so an annotation counts by the file's imports, and
//! a `lombok.config` is not read.

use ctxgraph_core::facts::{Base, BaseKind, Def, DefFlags, DefId, DefKind, Term};
use tree_sitter::Node;

use super::declare::{Class, Member, has_modifier};
use super::file::{File, children, dotted, field};
use super::implied::{Gives, Implied, Property, Wish};
use super::overloads::Parameter;
use crate::syntax;

const PACKAGES: [&str; 2] = ["lombok", "lombok.experimental"];
const SUMMARY: &str = "Made by Lombok.";

/// A field of the class.
struct Field<'a> {
    property: Property<'a>,
    is_static: bool,
    is_final: bool,
    has_value: bool,
}

impl<'a> File<'a> {
    pub(crate) fn is_from_lombok(&self, name: &str) -> bool {
        match self.imports.packages.get(name) {
            Some(package) => PACKAGES.contains(&package.as_str()),
            None => PACKAGES.iter().any(|&package| self.imports.open_packages.contains(package)),
        }
    }

    pub(crate) fn lombok(&mut self, class: &mut Class<'a>) {
        if !self.imports.mentions_lombok {
            return;
        }
        let (fields, mut made) = (self.fields_of(class), Vec::new());
        fields.iter().for_each(|field| self.accessors(class, field, &mut made));
        let of_instances: Vec<_> = fields.iter().filter(|it| !it.is_static).collect();
        self.constructors(class, &of_instances, &mut made);

        let settable =
            of_instances.iter().filter(|it| !(it.is_final && it.has_value) || self.is_default(it));
        let settable: Vec<_> = settable.map(|it| it.property.clone()).collect();
        if let Some(annotation) = self.any_of(class.node, &["Builder", "SuperBuilder"]) {
            let takes_all = |it: &&Implied<'a>| {
                it.params.len() == settable.len()
                    && self.facts.def(it.def).flags.contains(DefFlags::CONSTRUCTOR)
            };
            let callee = made.iter().find(takes_all).map_or(class.def, |it| it.def);
            self.builder(class, annotation, settable, callee, &mut made);
        }
        let methods = class.members.iter().filter_map(|member| match *member {
            Member::Method(node, def) => Some((node, def, self.any_of(node, &["Builder"])?)),
            _ => None,
        });
        for (node, def, annotation) in methods.collect::<Vec<_>>() {
            let is_compact = node.kind() == "compact_constructor_declaration";
            let params =
                Parameter::all_of(if is_compact { class.node } else { node }).into_iter().zip(0..);
            let params =
                params.map(|(written, at)| Property { written, def, index: Some(at), part: None });
            self.builder(class, annotation, params.collect(), def, &mut made);
        }
        class.implied.extend(made);
    }

    /// The first of these annotations of Lombok that a declaration has.
    fn any_of(&self, node: Node<'a>, names: &[&str]) -> Option<Node<'a>> {
        names.iter().find_map(|name| {
            let annotation = self.annotation_named(node, name)?;
            let is_qualified = self.text(field(annotation, "name")?).starts_with("lombok.");
            (is_qualified || self.is_from_lombok(name)).then_some(annotation)
        })
    }

    fn fields_of(&self, class: &Class<'a>) -> Vec<Field<'a>> {
        let are_final = self.any_of(class.node, &["Value"]).is_some()
            || self
                .any_of(class.node, &["FieldDefaults"])
                .is_some_and(|it| self.is_set(it, "makeFinal"));
        let mut all = Vec::new();
        for member in &class.members {
            match *member {
                Member::Fields(node, ref variables) => {
                    for &(declarator, def) in variables {
                        let Some(name) = field(declarator, "name") else { continue };
                        let (ty, dimensions) =
                            (field(node, "type"), field(declarator, "dimensions"));
                        let written = Parameter { node, name, ty, dimensions, is_rest: false };
                        all.push(Field {
                            property: Property::of_field(written, def),
                            is_static: has_modifier(node, "static"),
                            is_final: has_modifier(node, "final")
                                || are_final && self.any_of(node, &["NonFinal"]).is_none(),
                            has_value: field(declarator, "value").is_some(),
                        });
                    }
                }
                Member::Component(written, def) => {
                    let property = Property::of_field(written, def);
                    all.push(Field {
                        property,
                        is_static: false,
                        is_final: true,
                        has_value: false,
                    });
                }
                _ => {}
            }
        }
        all
    }

    fn accessors(&mut self, class: &Class<'a>, field: &Field<'a>, made: &mut Vec<Implied<'a>>) {
        let Parameter { node, name: at, ty, .. } = field.property.written;
        let wanted = |own: &[&str], of_class: &[&str]| {
            let of_class = self.any_of(class.node, of_class).filter(|_| !field.is_static);
            self.any_of(node, own).or(of_class).is_some_and(|it| !self.is_turned_off(it))
        };
        let gets = wanted(&["Getter"], &["Getter", "Data", "Value"]);
        let sets = wanted(&["Setter"], &["Setter", "Data"]) && !field.is_final;
        let copies = wanted(&["With", "Wither"], &["With", "Wither"]);
        let style = self.any_of(node, &["Accessors"]).or(self.any_of(class.node, &["Accessors"]));
        let is_fluent = style.is_some_and(|it| self.is_set(it, "fluent"));
        let chains = style
            .and_then(|it| self.element(it, "chain"))
            .map_or(is_fluent, |it| self.text(it) == "true");

        // A `boolean isOpen` has `isOpen` and `setOpen`.
        let (name, is_flag) = (self.text(at), ty.is_some_and(|ty| ty.kind() == "boolean_type"));
        let bare =
            name.strip_prefix("is").filter(|it| is_flag && it.starts_with(char::is_uppercase));
        let named = |verb: &str| format!("{verb}{}", capitalized(bare.unwrap_or(name)));
        let accessor = |verb: &str| if is_fluent { name.to_owned() } else { named(verb) };
        let (property, given) = (&field.property, vec![field.property.clone()]);
        let set_gives = if chains { Gives::Instance(class.def) } else { Gives::Nothing };
        let all = [
            (
                gets,
                accessor(if is_flag { "is" } else { "get" }),
                Vec::new(),
                Gives::Value(property.clone()),
            ),
            (sets, accessor("set"), given.clone(), set_gives),
            (copies, named("with"), given, Gives::Instance(class.def)),
        ];
        let flags = if field.is_static { DefFlags::STATIC } else { DefFlags::empty() };
        for (_, name, params, gives) in all.into_iter().filter(|it| it.0) {
            let class = class.def;
            self.imply(
                Wish { class, name: &name, at, flags, summary: SUMMARY, params, gives },
                made,
            );
        }
    }

    fn constructors(
        &mut self,
        class: &Class<'a>,
        fields: &[&Field<'a>],
        made: &mut Vec<Implied<'a>>,
    ) {
        let those = |test: &dyn Fn(&Field<'a>) -> bool| -> Vec<_> {
            fields.iter().filter(|it| test(it)).map(|it| it.property.clone()).collect()
        };
        let all = those(&|it| !(it.is_final && it.has_value) || self.is_default(it));
        let required = those(&|it| {
            !it.has_value
                && (it.is_final || self.any_of(it.property.written.node, &["NonNull"]).is_some())
        });
        let mut wanted = vec![
            (self.any_of(class.node, &["NoArgsConstructor"]), Vec::new()),
            (self.any_of(class.node, &["RequiredArgsConstructor"]), required.clone()),
            (self.any_of(class.node, &["AllArgsConstructor"]), all.clone()),
        ];
        let own = self.facts.def(class.def).name;
        if wanted.iter().all(|it| it.0.is_none())
            && self.methods.of(class.def, own).next().is_none()
        {
            wanted = vec![match self.any_of(class.node, &["Value", "Builder"]) {
                Some(annotation) => (Some(annotation), all),
                None => (self.any_of(class.node, &["Data"]), required),
            }];
        }
        for (at, params) in wanted {
            let Some(at) = at else { continue };
            let factory =
                ["staticName", "staticConstructor"].iter().find_map(|it| self.string(at, it));
            let factory = factory.map(|name| (name, DefFlags::STATIC));
            for (name, flags) in [(class.name, DefFlags::CONSTRUCTOR)].into_iter().chain(factory) {
                let (params, gives) = (params.clone(), Gives::Instance(class.def));
                self.imply(
                    Wish { class: class.def, name, at, flags, summary: SUMMARY, params, gives },
                    made,
                );
            }
        }
    }

    /// `callee` is what `build()` calls.
    fn builder(
        &mut self,
        class: &mut Class<'a>,
        at: Node<'a>,
        properties: Vec<Property<'a>>,
        callee: DefId,
        made: &mut Vec<Implied<'a>>,
    ) {
        let builder = self.builder_class(class, at);
        let mut wishes = Vec::new();
        let named = |key, usual: &str| self.string(at, key).unwrap_or(usual).to_owned();
        let (plain, start) = (DefFlags::empty(), Gives::Instance(builder));
        wishes.push((
            class.def,
            named("builderMethodName", "builder"),
            at,
            DefFlags::STATIC,
            vec![],
            start.clone(),
        ));
        if self.is_set(at, "toBuilder") {
            wishes.push((class.def, "toBuilder".into(), at, plain, vec![], start));
        }
        wishes.push((
            builder,
            named("buildMethodName", "build"),
            at,
            plain,
            vec![],
            Gives::Call(callee),
        ));
        let prefix = named("setterPrefix", "");
        for property in properties {
            let Parameter { node, name: at, ty, .. } = property.written;
            let mut add = |verb: &str, name: &str, params| {
                let name = if verb.is_empty() {
                    name.into()
                } else {
                    format!("{verb}{}", capitalized(name))
                };
                wishes.push((builder, name, at, plain, params, Gives::Receiver));
            };
            let name = self.text(at);
            add(&prefix, name, vec![property.clone()]);
            let Some(annotation) = self.any_of(node, &["Singular"]) else { continue };
            let is_map = ty.is_some_and(|ty| {
                self.text(ty).split('<').next().is_some_and(|it| it.ends_with("Map"))
            });
            let parts = (0..=usize::from(is_map))
                .map(|part| Property { part: Some(part), ..property.clone() });
            let one =
                self.string(annotation, "value").map_or_else(|| singular(name), str::to_owned);
            add(&prefix, &one, parts.collect());
            add("clear", name, Vec::new());
        }
        for (class, name, at, flags, params, gives) in
            wishes.into_iter().filter(|it| !it.1.is_empty())
        {
            self.imply(
                Wish { class, name: &name, at, flags, summary: SUMMARY, params, gives },
                made,
            );
        }
    }

    /// A class may write a part of its builder itself.
    fn builder_class(&mut self, class: &mut Class<'a>, annotation: Node<'a>) -> DefId {
        let name = self.string(annotation, "builderClassName");
        let name = name.map_or_else(|| format!("{}Builder", class.name), str::to_owned);
        if let Some(&Term::Def(written)) =
            class.scope.types.get(&*name).map(|&it| self.facts.get(it))
        {
            return written;
        }
        let span = syntax::span(annotation, annotation);
        let mut def = Def::new(self.facts.name(&name), DefKind::Class, Some(class.def), span);
        def.flags = DefFlags::MEMBER | DefFlags::STATIC;
        (def.signature, def.summary) = (format!("public static class {name}"), SUMMARY.into());
        let is_inherited = self.any_of(class.node, &["SuperBuilder"]).is_some();
        let above = field(class.node, "superclass")
            .filter(|_| is_inherited)
            .and_then(|it| children(it).pop());
        let above = above.map(|it| {
            if it.kind() == "generic_type" {
                children(it).first().copied().unwrap_or(it)
            } else {
                it
            }
        });
        let path = self.texts(&above.map(dotted).unwrap_or_default());
        let base = match path.last() {
            Some(last) => {
                let holder = self.qualified(&path);
                self.select(holder, &format!("{last}Builder"))
            }
            None => self.facts.builtin("Object", &[]),
        };
        def.bases.push(Base::new(BaseKind::Includes, base, span.name.line));
        // The class can name its builder as it names what it inherits.
        class.scope.inherits = true;
        self.facts.define(def)
    }

    fn is_default(&self, field: &Field<'a>) -> bool {
        self.annotation_named(field.property.written.node, "Default").is_some()
    }

    fn is_set(&self, annotation: Node<'a>, key: &str) -> bool {
        self.element(annotation, key).is_some_and(|value| self.text(value) == "true")
    }

    /// `@Getter(AccessLevel.NONE)`
    fn is_turned_off(&self, annotation: Node<'a>) -> bool {
        self.element(annotation, "value").is_some_and(|level| self.text(level).ends_with("NONE"))
    }

    fn string(&self, annotation: Node<'a>, key: &str) -> Option<&'a str> {
        self.text(self.element(annotation, key)?).strip_prefix('"')?.strip_suffix('"')
    }
}

fn capitalized(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn singular(plural: &str) -> String {
    const ENDINGS: [(&str, &str); 8] = [
        ("ies", "y"),
        ("sses", "ss"),
        ("tuses", "tus"),
        ("xes", "x"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("hildren", "hild"),
        ("s", ""),
    ];
    let replaced =
        |(ending, one): &(&str, &str)| Some(format!("{}{one}", plural.strip_suffix(ending)?));
    ENDINGS.iter().find_map(replaced).unwrap_or_else(|| plural.to_owned())
}
