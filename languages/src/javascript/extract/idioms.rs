//! Recognises the calls that are part of how JavaScript declares things. The names of packages'
//! functions among them are data: see [`Spelling`].

use crate::javascript::libraries::Spelling;
use crate::javascript::tree::{Field, Kind, Mark, Node};

/// How far through wrappers and parentheses a definition is sought.
const MAX_LAYERS: usize = 32;

/// The function, class or object that binding `value` to `name` defines, and whether a cast gives
/// it a type.
pub(super) fn definable<'t>(mut value: Node<'t>, name: &str) -> Option<(Node<'t>, bool)> {
    let mut cast = false;
    for _ in 0..MAX_LAYERS {
        cast |= cast_type(value).is_some();
        value = match value.kind() {
            Kind::Function | Kind::Arrow | Kind::Class | Kind::Object => {
                return Some((value, cast));
            }
            Kind::Call if is_call_of(value, "Object", &["create"]) => return Some((value, cast)),
            Kind::Call => wrapped(value).or_else(|| namesake(value, name))?,
            Kind::Assignment => value.field(Field::Right)?,
            Kind::Binary if value.has(Mark::Or) => {
                // `var app = app || {}` makes a namespace.
                let again = value.first()?.last_name().is_some_and(|left| left.word() == name);
                value.last().filter(|_| again)?
            }
            _ => value.inner()?,
        };
    }
    None
}

/// The type that a cast or a JSDoc comment asserts.
pub(super) fn cast_type(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        Kind::As => node.first()?.next(),
        Kind::Assertion => node.first()?.first().filter(|name| name.text() != "const"),
        Kind::Parenthesized => {
            let declared = node.doc().unwrap_or(node).field(Field::Type);
            declared.filter(|name| name.text() != "const")
        }
        _ => None,
    }
}

/// The argument that may hold the function or object which a call declares. What a wrapper does to
/// a function that has a name of its own is a library's role.
pub(super) fn wrapped(call: Node<'_>) -> Option<Node<'_>> {
    let callee = call.first()?;
    if let Some((function, name)) = callee.access()
        && name.word() == "bind"
    {
        return function.bare().is_function().then_some(function);
    }
    let argument = arguments(call).next()?;
    (!matches!(argument.kind(), Kind::Identifier | Kind::Member | Kind::String)).then_some(())?;
    let name = callee.last_name()?.word();
    // A method of `this` or of some result is the repository's own, whatever its name.
    callee.first().is_none_or(|library| library.is(Kind::Identifier)).then_some(())?;
    let freezes = matches!(name, "freeze" | "seal") && argument.is(Kind::Object);
    let passes = Spelling::Wrapper.has(name)
        || (Spelling::BareWrapper.has(name)
            && callee.is(Kind::Identifier)
            && argument.is_function())
        || (freezes && is_call_of(call, "Object", &[name]));
    passes.then_some(argument)
}

/// Whether the result of a wrapper is kept, rather than used on the spot as a value of its own type.
pub(super) fn is_bound(call: Node<'_>) -> bool {
    match call.parent().kind() {
        Kind::Member => false,
        Kind::Arguments => {
            wrapped(call.parent().parent()).is_some() || wrapped(call) != arguments(call).next()
        }
        _ => true,
    }
}

/// `const Page = track(function Page() {})`: a wrapper of any name, told by what it is given.
pub(super) fn namesake<'t>(call: Node<'t>, name: &str) -> Option<Node<'t>> {
    let argument = arguments(call).next().filter(|argument| argument.is_function())?;
    let same_name = argument.field(Field::Name).is_some_and(|own| own.text() == name);
    (same_name || (is_capitalized(name) && renders(argument))).then_some(argument)
}

/// Whether a function ends by returning JSX.
fn renders(function: Node<'_>) -> bool {
    let result = function.field(Field::Body).and_then(|body| match body.kind() {
        Kind::Block => body.last().filter(|last| last.is(Kind::Return))?.first(),
        _ => Some(body),
    });
    result.is_some_and(|result| matches!(result.bare().kind(), Kind::JsxElement | Kind::JsxTag))
}

pub(super) fn is_capitalized(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

pub(super) fn arguments(call: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let list = call.field(Field::Arguments).filter(|list| list.is(Kind::Arguments));
    list.into_iter().flat_map(Node::children)
}

/// Whether a call is `object.method(…)`, for one of these methods.
pub(super) fn is_call_of(call: Node<'_>, object: &str, methods: &[&str]) -> bool {
    let access = call.first().and_then(Node::access);
    access.is_some_and(|(of, name)| of.text() == object && methods.contains(&name.word()))
}

/// The string in `require("m")` or `import("m")`.
pub(super) fn specifier(call: Node<'_>) -> Option<Node<'_>> {
    let callee = call.first().filter(|_| call.is(Kind::Call))?;
    let imports = callee.is(Kind::ImportKeyword) || callee.text() == "require";
    imports.then(|| arguments(call).next().filter(|argument| argument.literal().is_some()))?
}

/// The `require` inside a compiler's interoperability helper.
pub(super) fn interop(call: Node<'_>) -> Option<Node<'_>> {
    let helper = call.first()?.last_name()?.word();
    Spelling::Interop.has(helper).then(|| arguments(call).next())?
}

/// Whether an expression is a module or something in one, so that binding it is an import.
pub(super) fn is_import(mut value: Node<'_>) -> bool {
    for _ in 0..MAX_LAYERS {
        let inner = match value.kind() {
            Kind::Call if specifier(value).is_some() => return true,
            Kind::Call => interop(value),
            Kind::Member | Kind::Await => value.first(),
            _ => value.inner(),
        };
        let Some(inner) = inner else { break };
        value = inner;
    }
    false
}

/// The `A` of `A.prototype`.
pub(super) fn prototype_of(node: Node<'_>) -> Option<Node<'_>> {
    node.access().filter(|(_, name)| name.word() == "prototype").map(|(class, _)| class)
}

/// Whether a function expression is given the `this` of the code around it.
pub(super) fn shares_this(function: Node<'_>) -> bool {
    let is_this = |node: Option<Node<'_>>| node.is_some_and(|node| node.is(Kind::This));
    let outer =
        if function.parent().is(Kind::Parenthesized) { function.parent() } else { function };
    let (parent, call) = (outer.parent(), outer.parent().parent());
    match parent.kind() {
        Kind::Member => {
            let binds =
                parent.last().is_some_and(|name| matches!(name.text(), "apply" | "bind" | "call"));
            binds && is_this(arguments(call).next())
        }
        Kind::Arguments => {
            let callee = call.first().and_then(Node::last_name).map_or("", Node::word);
            let iterates =
                matches!(callee, "every" | "filter" | "find" | "forEach" | "map" | "some");
            (iterates && is_this(outer.next()))
                || (callee == "__awaiter" && is_this(parent.first()))
        }
        _ => false,
    }
}

/// Whether an object literal has a method or a function among its own members.
pub(super) fn has_functions(object: Node<'_>) -> bool {
    let holds_function =
        |member: Node<'_>| member.last().is_some_and(|value| value.bare().is_function());
    object.children().any(|member| member.is(Kind::Method) || holds_function(member))
}
