//! Translates the templates of Vue, Svelte and Angular into JavaScript, so that the one extractor
//! reads them with all its rules for scopes, patterns and narrowing.
//!
//! Whatever is not script is blanked, so that positions stay, and the templates are appended:
//!
//! ```text
//! <li v-for="job in jobs">          __template.view(0, () => {
//!   <job-card :job="job" />           const __template1 = __template.item((jobs));
//! </li>                               { const job = __template1;
//!                                       const __template2 = __template.component(JobCard);
//!                                       __template.prop(__template2, "job", (job)); } });
//! ```
//!
//! `extract::components` knows the functions of `__template`, and [`Translation::relocate`] then
//! takes every position back to the file as it was saved.

mod angular;
mod items;
mod names;
mod parser;
mod parts;
mod svelte;
#[cfg(test)]
mod tests;
mod tokens;
mod translation;
mod vue;
mod writer;

pub(super) use angular::{Embedded, EmbeddedKind, translate_embedded};
pub(super) use names::{camel_case, pascal_case};
pub(super) use parts::ComponentFile;
pub(super) use translation::Translation;
pub(super) use writer::Check;

/// Byte offsets in a file.
pub(super) type Bytes = std::ops::Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Framework {
    Vue,
    Svelte,
    Angular,
}

/// The extensions of the files that Angular reads templates from.
pub(super) const TEMPLATE_SUFFIXES: [&str; 3] = ["html", "htm", "svg"];

impl Framework {
    /// Whose files have this extension.
    pub(super) fn of(suffix: &str) -> Option<Self> {
        match suffix {
            "vue" => Some(Self::Vue),
            "svelte" => Some(Self::Svelte),
            _ => TEMPLATE_SUFFIXES.contains(&suffix).then_some(Self::Angular),
        }
    }
}

/// Translates a file that is markup as a whole.
pub(super) fn translate(
    text: &str,
    framework: Framework,
    check: Option<Check<'_>>,
) -> (ComponentFile, Translation) {
    let markup = parser::parse(text, 0..text.len(), framework);
    let file = ComponentFile::of(text, &markup.items, framework);
    let mut out = writer::Writer::new(text, file.blank_all_but_scripts(text), check);
    let items = out.absorb(markup);
    out.glue("export {};\n");
    match framework {
        Framework::Vue => vue::translate(&mut out, &items),
        Framework::Svelte => svelte::translate(&mut out, &items),
        Framework::Angular => out.view(0, |out| angular::translate(out, &items)),
    }
    (file, out.finish())
}
