//! Finds the methods of services, and the HTTP routes that their options give them.

use ctxgraph_core::facts::{MAX_TEXT_BYTES, Position};

use super::tokens::Token;

pub(super) struct Method<'t> {
    pub(super) package: &'t str,
    pub(super) service: &'t str,
    pub(super) name: &'t str,
    pub(super) position: Position,
    pub(super) end_line: u32,
    /// From `option (google.api.http) = { get: "/v1/books/{id}" }`.
    pub(super) http: Vec<(String, String)>,
}

pub(super) fn methods<'t>(tokens: &[Token<'t>]) -> Vec<Method<'t>> {
    let mut methods: Vec<Method<'t>> = Vec::new();
    let (mut package, mut service, mut depth, mut in_method) = ("", None, 0_usize, false);
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let name = |at: usize| Some(text(at)).filter(|name| name.len() <= MAX_TEXT_BYTES);
    for (at, token) in tokens.iter().enumerate() {
        let mut method = methods.last_mut().filter(|_| in_method);
        method.iter_mut().for_each(|method| method.end_line = token.position.line);
        match (token.text, depth, service) {
            ("{", ..) => depth += 1,
            ("}", ..) => {
                depth = depth.saturating_sub(1);
                in_method &= depth > 1;
                service = service.filter(|_| depth > 0);
            }
            (";", 1, _) => in_method = false,
            ("package", 0, _) => package = name(at + 1).unwrap_or_default(),
            ("service", 0, _) if text(at + 2) == "{" => service = name(at + 1),
            ("rpc", 1, Some(service)) if text(at + 2) == "(" => {
                let Some(name) = name(at + 1) else { continue };
                let position = tokens[at + 1].position;
                methods.push(Method {
                    package,
                    service,
                    name,
                    position,
                    end_line: position.line,
                    http: Vec::new(),
                });
                in_method = true;
            }
            (word, ..) if matches!(text(at + 1), ":" | "=") && text(at + 2).starts_with("\"/") => {
                let verb = word.trim_start_matches('.');
                if let Some(method) =
                    method.filter(|_| matches!(verb, "get" | "post" | "put" | "patch" | "delete"))
                {
                    method
                        .http
                        .push((verb.to_ascii_uppercase(), path(text(at + 2).trim_matches('"'))));
                }
            }
            _ => {}
        }
    }
    methods
}

/// `/v1/{name=shelves/*/books/*}` is served as `/v1/shelves/{shelves}/books/{name}`.
fn path(template: &str) -> String {
    let (mut path, mut rest) = (String::new(), template);
    while let Some((before, after)) = rest.split_once('{')
        && let Some((variable, after)) = after.split_once('}')
    {
        let (field, pattern) = variable.split_once('=').unwrap_or((variable, "*"));
        let field = field.rsplit('.').next().unwrap_or(field);
        let parts: Vec<&str> = pattern.split('/').collect();
        let spell = |(at, part): (usize, &&str)| match *part {
            "**" => format!("{{{field}...}}"),
            "*" if at > 0 && at + 1 < parts.len() => {
                format!("{{{}}}", parts[at - 1].replace('*', ""))
            }
            "*" => format!("{{{field}}}"),
            text => text.to_owned(),
        };
        path.push_str(before);
        path.push_str(&parts.iter().enumerate().map(spell).collect::<Vec<_>>().join("/"));
        rest = after;
    }
    path + rest
}
