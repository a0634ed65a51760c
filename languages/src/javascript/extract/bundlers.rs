//! The imports that bundlers find by their syntax: URLs of workers, and patterns of files.

use ctxgraph_core::facts::{SiteKind, TermId};

use super::{Extractor, idioms};
use crate::javascript::modules::globs;
use crate::javascript::tree::{Field, Kind, Node};

impl<'t> Extractor<'t> {
    /// Makes the import that a call stands for, and gives the call's value if that is known.
    pub(super) fn bundler_import(&mut self, call: Node<'t>) -> Option<TermId> {
        let (callee, first) = (call.first()?, idioms::arguments(call).next()?);
        match callee.text() {
            "URL" if call.is(Kind::New) => self.script_url(call, first),
            "import" => {
                let module = self.glob_site(&[template_pattern(first)?], first);
                Some(self.container("Promise", &[module]))
            }
            "import.meta.glob" | "import.meta.globEager" => self.vite_glob(callee, first),
            "require.context" => {
                self.glob_site(&[context_pattern(first)?], first);
                None
            }
            _ => None,
        }
    }

    /// `import Resize from "./resize?worker"` runs that file, but gives none of its exports.
    pub(super) fn worker_import(&mut self, specifier: Node<'t>) {
        let text = specifier.word();
        let queried = text.split_once('?').filter(|(_, query)| {
            query.split('&').any(|flag| matches!(flag, "worker" | "sharedworker"))
        });
        let loaded = text.rsplit_once('!').filter(|(loaders, _)| loaders.contains("worker"));
        if let Some(file) = queried.map(|(file, _)| file).or(loaded.map(|(_, file)| file)) {
            self.bundled_site(file, specifier);
        }
    }

    /// `new URL("./resize.ts", import.meta.url)`. A picture's URL is no import.
    fn script_url(&mut self, call: Node<'t>, url: Node<'t>) -> Option<TermId> {
        let path = url.literal()?.split('?').next()?;
        url.next().filter(|base| base.text() == "import.meta.url")?;
        let taker = call.parent().parent().first().filter(|_| call.parent().is(Kind::Arguments));
        let starts_worker = taker.is_some_and(|class| class.text().ends_with("Worker"));
        if (starts_worker || globs::is_script(path)) && !path.contains(':') {
            let is_specifier = path.starts_with(['.', '/', '@', '~', '$']);
            self.bundled_site(
                &if is_specifier { path.to_owned() } else { format!("./{path}") },
                url,
            );
        }
        None
    }

    /// `import.meta.glob(["./pages/*.ts", "!**/draft.ts"], { eager: true })`
    fn vite_glob(&mut self, callee: Node<'t>, listed: Node<'t>) -> Option<TermId> {
        let patterns: Vec<String> = match listed.kind() {
            Kind::Array => listed.children().filter_map(Node::literal).map(str::to_owned).collect(),
            _ => vec![listed.literal()?.to_owned()],
        };
        let options = listed.next();
        // These make text or a URL of each file.
        if option(options, "query").or(option(options, "as")).is_some() {
            return None;
        }
        let mut value = self.glob_site(&patterns, listed);
        if let Some(export) = option(options, "import").and_then(Node::literal) {
            value = self.facts.member(value, export);
            self.facts.site(SiteKind::Value, value, self.within, listed.position());
        }
        let is_eager = callee.text().ends_with("Eager")
            || option(options, "eager").is_some_and(|eager| eager.text() == "true");
        if !is_eager {
            value = self.container("__Loader", &[value]);
        }
        Some(self.container("Record", &[TermId::UNKNOWN, value]))
    }

    fn glob_site(&mut self, patterns: &[String], at: Node<'t>) -> TermId {
        self.bundled_site(&globs::specifier(patterns), at)
    }

    fn bundled_site(&mut self, specifier: &str, at: Node<'t>) -> TermId {
        let module = self.facts.module(specifier);
        self.facts.site(SiteKind::Import, module, self.within, at.position());
        module
    }
}

fn option<'t>(options: Option<Node<'t>>, name: &str) -> Option<Node<'t>> {
    let is_named = |pair: &Node<'_>| pair.first().is_some_and(|key| key.word() == name);
    options?.children().filter(|pair| pair.is(Kind::Pair)).find(is_named)?.field(Field::Value)
}

/// ``import(`./locales/${name}.ts`)`` may load any of `./locales/*.ts`. As for bundlers, the text
/// must begin with a folder and say something of the file's name.
fn template_pattern(template: Node<'_>) -> Option<String> {
    template.first().filter(|_| template.is(Kind::Template))?;
    let (text, offset) = (template.text(), template.start());
    let (mut pattern, mut start) = (String::new(), 1);
    for substitution in template.children() {
        pattern += &globset::escape(text.get(start..substitution.start() - offset)?);
        if !pattern.ends_with('*') {
            pattern.push('*');
        }
        start = substitution.end() - offset;
    }
    pattern += &globset::escape(text.get(start..text.len() - 1)?);
    let head = pattern.split('*').next()?;
    let folder = head.rsplit_once('/')?.0;
    if matches!(folder, "." | "..") && pattern[folder.len()..] == *"/*" {
        return None;
    }
    let has_extension = pattern.rsplit('/').next()?.contains('.');
    Some(if has_extension { pattern } else { format!("{pattern}.*") })
}

/// `require.context("./icons", false, /\.tsx?$/)`. Of the expression, only the forms that say how a
/// name ends are understood.
fn context_pattern(folder: Node<'_>) -> Option<String> {
    let is_flat = folder.next().is_some_and(|deep| deep.text() == "false");
    let ending = match folder.next().and_then(Node::next) {
        Some(expression) => ending_pattern(expression.text())?,
        None => String::new(),
    };
    let folder = globset::escape(folder.literal()?.trim_end_matches('/'));
    Some(format!("{folder}/{}*{ending}", if is_flat { "" } else { "**/" }))
}

/// `/\.stories\.(js|tsx?)$/` gives `.stories.{js,ts{x,}}`.
fn ending_pattern(expression: &str) -> Option<String> {
    let body = expression.strip_prefix('/')?.rsplit_once("$/")?.0;
    let body = body.trim_start_matches('^').trim_start_matches("\\.\\/");
    let body = body.trim_start_matches(".*").trim_start_matches(".+").replace("(?:", "(");
    let (mut pattern, mut rest) = (String::new(), body.chars());
    while let Some(next) = rest.next() {
        match next {
            '\\' => pattern.push(rest.next().filter(|&escaped| escaped == '.')?),
            '(' => pattern.push('{'),
            '|' => pattern.push(','),
            ')' => pattern.push('}'),
            '?' => {
                let optional = pattern.pop().filter(char::is_ascii_alphanumeric)?;
                pattern.extend(['{', optional, ',', '}']);
            }
            '[' | ']' | '-' | '_' => pattern.push(next),
            _ => pattern.push(Some(next).filter(char::is_ascii_alphanumeric)?),
        }
    }
    Some(pattern)
}
