//! The tool that changes files. A patch is shown, then confirmed, then applied whole or not at all.
//!
//! Every new text is written beside its file before any file is replaced, and a replacement that
//! fails puts the earlier ones back.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use tempfile::TempPath;

use super::text::read_line;
use super::workspace::{Place, Workspace};
use crate::output::{self, Text, count};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Patch {
    edits: Vec<Edit>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    path: String,
    old_text: Option<String>,
    new_text: Option<String>,
    delete: Option<bool>,
}

/// `None` stands for no file.
struct Change {
    before: Option<String>,
    after: Option<String>,
}

type Plan = BTreeMap<Place, Change>;

pub(super) fn apply(workspace: &Workspace, patch: &Patch, is_trusted: bool) -> Result<String> {
    let plan = plan(workspace, patch).context("nothing was changed")?;
    output::report(|text| plan.iter().for_each(|(place, change)| show(place, change, text)));
    if !is_trusted {
        match read_line("Apply this patch? [y/N] ")?.map(|line| line.to_lowercase()).as_deref() {
            Some("y" | "yes") => {}
            Some(_) => bail!("the user declined the patch; nothing was changed"),
            None => {
                bail!("nobody confirmed the patch, and --yes was not given; nothing was changed")
            }
        }
    }
    commit(&plan)?;
    output::note(format_args!("changed {}", count(plan.len(), "file")));
    let names: Vec<_> = plan.keys().map(|place| place.name.as_str()).collect();
    Ok(format!("Applied to {}.", names.join(", ")))
}

fn plan(workspace: &Workspace, patch: &Patch) -> Result<Plan> {
    let mut plan = Plan::new();
    for (number, edit) in (1..).zip(&patch.edits) {
        add(&mut plan, workspace, edit).with_context(|| format!("edit {number}, {}", edit.path))?;
    }
    plan.retain(|_, change| change.before != change.after);
    if plan.is_empty() {
        bail!("the edits leave every file as it is");
    }
    Ok(plan)
}

fn add(plan: &mut Plan, workspace: &Workspace, edit: &Edit) -> Result<()> {
    let place = workspace.place(&edit.path)?;
    let name = place.name.rsplit('/').next().unwrap_or_default().to_lowercase();
    if matches!(name.as_str(), ".gitignore" | ".ignore" | "pyvenv.cfg") {
        bail!("this file decides what is off limits, so only the user may change it");
    }
    if place.full.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
        bail!("the file is read-only");
    }
    let change = match plan.entry(place) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => {
            let before = entry.key().read()?.map(String::from_utf8).transpose();
            let before = before.ok().context("the file is not UTF-8")?;
            entry.insert(Change { after: before.clone(), before })
        }
    };
    change.after = edited(change.after.as_deref(), edit)?;
    Ok(())
}

fn edited(text: Option<&str>, edit: &Edit) -> Result<Option<String>> {
    let old = edit.old_text.as_deref().unwrap_or_default();
    match (text, edit.new_text.as_deref(), edit.delete == Some(true)) {
        (Some(_), None | Some(""), true) => Ok(None),
        (Some(_), Some(_), true) => bail!("give either `new_text` or `delete`"),
        (_, None, false) => bail!("`new_text` is missing"),
        (None | Some(""), Some(new), false) if old.is_empty() => Ok(Some(new.to_owned())),
        (None, ..) => bail!("there is no such file"),
        (Some(_), Some(_), false) if old.is_empty() => bail!("the file exists, so give `old_text`"),
        (Some(text), Some(new), false) => replaced(text, old, new).map(Some),
    }
}

/// The model has read the file with `\n` for line ends, whatever they are.
fn replaced(text: &str, old: &str, new: &str) -> Result<String> {
    let with_crlf = |part: &str| part.replace("\r\n", "\n").replace('\n', "\r\n");
    let is_crlf = text.contains("\r\n") && text.contains(&with_crlf(old));
    let [old, new] = [old, new].map(|it| if is_crlf { with_crlf(it) } else { it.to_owned() });
    match (text.find(&old), text.rfind(&old)) {
        (None, _) => bail!("`old_text` is not in the file; copy it exactly, without line numbers"),
        (first, last) if first != last => {
            bail!("`old_text` occurs more than once; add the lines around it")
        }
        _ => Ok(text.replacen(&old, &new, 1)),
    }
}

fn show(place: &Place, change: &Change, text: &mut Text) {
    let verb = match change {
        Change { before: None, .. } => "create",
        Change { after: None, .. } => "delete",
        _ => "change",
    };
    text.name(verb).plain(' ').path(&place.name).end();
    let [before, after] = [&change.before, &change.after].map(|it| it.as_deref().unwrap_or(""));
    for hunk in diffy::create_patch(before, after).hunks() {
        text.dim(format_args!("@@ -{} +{} @@", hunk.old_range(), hunk.new_range())).end();
        for line in hunk.lines() {
            let bare = |line: &'_ str| line.lines().next().unwrap_or_default().to_owned();
            match line {
                diffy::Line::Context(line) => text.plain(' ').plain(bare(line)),
                diffy::Line::Delete(line) => text.error(format_args!("-{}", bare(line))),
                diffy::Line::Insert(line) => text.number(format_args!("+{}", bare(line))),
            }
            .end();
        }
    }
}

/// A change that needs only a rename, and its undoing likewise.
struct Staged<'a> {
    place: &'a Place,
    before: Option<TempPath>,
    after: Option<TempPath>,
}

fn commit(plan: &Plan) -> Result<()> {
    let mut made_folders = Vec::new();
    let staged: Result<Vec<_>> =
        plan.iter().map(|(place, change)| stage(place, change, &mut made_folders)).collect();
    let outcome = staged.context("nothing was changed").and_then(swap_in);
    if outcome.is_err() {
        made_folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
    outcome
}

fn stage<'a>(place: &'a Place, change: &Change, made: &mut Vec<PathBuf>) -> Result<Staged<'a>> {
    if place.read()?.as_deref() != change.before.as_ref().map(String::as_bytes) {
        bail!("`{}` changed while the patch was waiting", place.name);
    }
    let folder = place.full.parent().context("the root is no file")?;
    let missing: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)
            .with_context(|| format!("cannot make a folder for `{}`", place.name))?;
        made.push(folder.to_owned());
    }
    let write = |text: &Option<String>| {
        let draft = text.as_ref().map(|text| draft(folder, &place.full, text)).transpose();
        draft.with_context(|| format!("cannot write `{}`", place.name))
    };
    Ok(Staged { place, before: write(&change.before)?, after: write(&change.after)? })
}

/// A temporary file with the permissions of `like`, or of any new file.
fn draft(folder: &Path, like: &Path, text: &str) -> std::io::Result<TempPath> {
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(metadata) = like.metadata() {
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    Ok(file.into_temp_path())
}

fn swap_in(staged: Vec<Staged>) -> Result<()> {
    let put = |place: &Place, draft: Option<TempPath>| match draft {
        Some(draft) => draft.persist(&place.full).map_err(|failed| failed.error),
        None => fs::remove_file(&place.full),
    };
    let mut done = Vec::new();
    for Staged { place, before, after } in staged {
        if let Err(error) = put(place, after) {
            let stuck = done.into_iter().filter_map(|(place, before)| {
                put(place, before).err().map(|_| place.name.as_str())
            });
            let state = match stuck.collect::<Vec<_>>().join(", ") {
                none if none.is_empty() => "nothing was changed".to_owned(),
                names => format!("the changes to {names} could not be undone"),
            };
            bail!("{state}: cannot write `{}`: {error}", place.name);
        }
        done.push((place, before));
    }
    Ok(())
}
