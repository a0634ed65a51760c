//! Protocol Buffers, as far as they declare routes: the methods of each service.
//!
//! Messages get no nodes. Code names only what is generated from them.

mod services;
mod tokens;

use ctxgraph_core::facts::{
    Def, DefFlags, DefKind, Facts, FactsBuilder, Registration, Span, Term, TermId,
};
use ctxgraph_core::{Extension, Language, LanguageError, Located, ModuleRequest, Policy, Tree};

pub(crate) struct Protobuf;

impl Language for Protobuf {
    fn name(&self) -> &str {
        "protobuf"
    }

    fn version(&self) -> &str {
        crate::VERSION
    }

    fn extensions(&self) -> Vec<Extension> {
        vec![Extension::new("proto", "protobuf")]
    }

    fn policy(&self) -> Policy {
        Policy::default()
    }

    fn extract(&self, _: &str, text: &str) -> Result<Facts, LanguageError> {
        let mut facts = FactsBuilder::new();
        let tokens = tokens::read(text, &mut facts);
        for method in services::methods(&tokens) {
            let span = Span {
                name: method.position,
                start_line: method.position.line,
                end_line: method.end_line,
            };
            let dot = if method.package.is_empty() { "" } else { "." };
            let path = format!("{}{dot}{}/{}", method.package, method.service, method.name);
            let mut def = Def::new(facts.name(method.name), DefKind::Function, None, span);
            let whole_name = facts.name(&path);
            def.value = Some(facts.term(Term::Text(whole_name)));
            let def = facts.define(def.with_flags(DefFlags::HIDDEN));
            let def = facts.term(Term::Def(def));
            facts.register(&Registration::route_key("RPC", &path), def);
            for (verb, path) in &method.http {
                facts.register(&Registration::route_key(verb, path), def);
            }
            let service = facts.name(method.service);
            let service = facts.term(Term::Text(service));
            facts.register(&Registration::service_key(method.service), def);
            facts.register(&Registration::procedure_key(method.name), service);
        }
        if !facts.facts().defs.is_empty() {
            facts.register(&Registration::service_key(""), TermId::NOTHING);
        }
        Ok(facts.finish())
    }

    fn locate(
        &self,
        requests: &[ModuleRequest<'_>],
        _: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        Ok(vec![Located::External; requests.len()])
    }
}
