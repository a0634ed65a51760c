//! Routes that a framework makes from the path of a file.
//!
//! | File | Exports | Framework |
//! |---|---|---|
//! | `app/users/[id]/route.ts` | `GET`, `POST`, … | Next.js |
//! | `pages/api/users/[id].ts` | The default, for any method | Next.js |
//! | `pages/users/[id].json.ts` | `GET`, `POST`, … | Astro |
//! | `routes/users/[id]/+server.ts` | `GET`, `POST`, … | SvelteKit |
//! | `server/api/users/[id].get.ts`, `server/routes/…` | The default, an event handler | Nuxt, Nitro |

use ctxgraph_core::facts::{DefKind, Registration, Site, Term, TermId};

use super::{Extractor, idioms};

const METHODS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

/// Which exports of a file are routes.
#[derive(PartialEq)]
enum Exports {
    Methods,
    MethodsOrDefault,
    /// The default, if an `eventHandler` makes it; for this method.
    EventHandler(&'static str),
}

impl Extractor<'_> {
    pub(super) fn file_routes(&mut self, file: &str) {
        let Some((path, exports)) = served(file).filter(|_| !self.is_test) else { return };
        for export in self.facts.facts().exports.clone() {
            let method = match (self.facts.text(export.name), &exports) {
                ("default", &Exports::EventHandler(method))
                    if self.is_event_handler(export.term) =>
                {
                    method
                }
                (_, Exports::EventHandler(_)) => continue,
                ("default", Exports::MethodsOrDefault) if self.may_be_handler(export.term) => "ANY",
                ("fallback" | "ALL", _) => "ANY",
                (name, _) => match METHODS.iter().find(|method| **method == name) {
                    Some(method) => method,
                    None => continue,
                },
            };
            self.facts.register(&Registration::route_key(method, &path), export.term);
        }
    }

    /// Not a component, an object or a class, which other frameworks keep in such folders.
    fn may_be_handler(&self, exported: TermId) -> bool {
        let Term::Def(def) = *self.facts.get(exported) else { return true };
        let def = self.facts.def(def);
        match def.kind {
            DefKind::Function => {
                def.params.len() > 1 || !idioms::is_capitalized(self.facts.text(def.name))
            }
            kind => kind == DefKind::Variable,
        }
    }

    /// Other servers have a folder `server/routes` too, and export a router from it.
    fn is_event_handler(&self, exported: TermId) -> bool {
        let is_maker = |site: &Site| match *self.facts.get(site.term) {
            Term::Free(name) | Term::Member { name, .. } => {
                self.facts.text(name).to_ascii_lowercase().ends_with("eventhandler")
                    || site.within.is_none() && self.facts.text(name).starts_with("define")
            }
            _ => false,
        };
        exported != TermId::UNKNOWN
            && self.facts.facts().sites.iter().any(|it| it.call.is_some() && is_maker(it))
    }
}

/// The path that a file is served at, if it lies where a framework looks for routes.
fn served(file: &str) -> Option<(String, Exports)> {
    let (stem, extension) = file.rsplit_once('.')?;
    if stem.ends_with(".d") || matches!(extension, "vue" | "svelte") {
        return None;
    }
    let mut parts: Vec<&str> = stem.split('/').collect();
    // The folder `src/app` goes before an `app` that only holds the project.
    let after = |parts: &[&str], folder: &str| {
        let in_source = parts.windows(2).position(|pair| pair == ["src", folder]).map(|at| at + 2);
        in_source.or_else(|| parts.iter().position(|part| *part == folder).map(|at| at + 1))
    };
    let last = parts.pop()?;
    let nitro = parts
        .windows(2)
        .position(|pair| pair[0] == "server" && matches!(pair[1], "api" | "routes"));
    let (start, exports) = match (last, after(&parts, "app"), after(&parts, "pages"), nitro) {
        ("+server", ..) => (after(&parts, "routes")?, Exports::Methods),
        ("route", Some(start), ..) => (start, Exports::Methods),
        (_, _, Some(start), _) => {
            let is_api = parts.get(start) == Some(&"api");
            parts.extend(Some(last).filter(|last| *last != "index"));
            (start, if is_api { Exports::MethodsOrDefault } else { Exports::Methods })
        }
        (.., Some(server)) => {
            let (name, suffix) = last.rsplit_once('.').unwrap_or((last, ""));
            let method = METHODS.iter().find(|method| method.eq_ignore_ascii_case(suffix));
            parts.extend(
                Some(if method.is_some() { name } else { last }).filter(|it| *it != "index"),
            );
            let start = server + if parts[server + 1] == "api" { 1 } else { 2 };
            (start, Exports::EventHandler(method.unwrap_or(&"ANY")))
        }
        _ => return None,
    };
    // A group, `(shop)`, and a slot, `@modal`, only order the files.
    let is_group = |part: &&&str| {
        part.starts_with('(') && part.ends_with(')') || part.starts_with('@') && last == "route"
    };
    let segments: Vec<String> =
        parts[start..].iter().filter(|it| !is_group(it)).map(|it| segment(it)).collect();
    Some((format!("/{}", segments.join("/")), exports))
}

/// `[id]`, `[id=integer]`, `[[lang]]`, `[...path]` and `[[...path]]`, with braces.
fn segment(written: &str) -> String {
    let (mut text, mut rest) = (String::new(), written);
    while let Some((before, after)) = rest.split_once('[')
        && let Some((inside, after)) = after.split_once(']')
    {
        let name = inside.trim_start_matches('[');
        let is_optional = name.len() < inside.len();
        let name = name.split('=').next().unwrap_or(name);
        text.push_str(before);
        text.push_str(&match name.strip_prefix("...") {
            Some(name) => format!("{{{name}...}}"),
            None if is_optional => format!("{{{name}?}}"),
            None => format!("{{{name}}}"),
        });
        rest = after.strip_prefix(']').filter(|_| is_optional).unwrap_or(after);
    }
    text + rest
}
