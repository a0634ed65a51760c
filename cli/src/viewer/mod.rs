//! The `view` command: writes the graph as one page that needs no network and no server.

mod data;
mod html;
mod layout;
mod pack;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;

use crate::commands::{Max, tree};
use crate::output::{self, Answer, Text};
use crate::session::Session;

/// See the graph in a browser, or as a text tree
///
/// Writes one self-contained page, .ctxgraph/graph.html, prints its path and opens it.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Open on this symbol, file or folder
    symbol: Option<String>,

    /// Only write the page
    #[arg(long)]
    no_open: bool,

    /// Write the page to this file
    #[arg(long, short, value_name = "FILE", conflicts_with = "tree")]
    output: Option<PathBuf>,

    /// Print a text tree of folders, files, symbols and edges
    #[arg(long)]
    tree: bool,

    #[command(flatten)]
    max: Max,
}

#[derive(Serialize)]
struct Written {
    path: String,
}

impl Answer for Written {
    fn write(&self, text: &mut Text) {
        text.path(&self.path).end();
    }
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    if args.tree {
        return tree::run(args.symbol.as_deref(), args.max, session);
    }
    let view = session.view()?;
    let root = view.graph.root();
    let atlas = view.graph.atlas()?;
    let focus = args.symbol.as_deref().map(|text| atlas.find(&view.graph, &view.question(text)));
    let title = root.file_name().unwrap_or_default().to_string_lossy();
    let focus = focus.transpose()?;
    let page = html::render(&data::Data::new(&title, &atlas, &layout::arrange(&atlas), focus))?;
    let path = match &args.output {
        Some(path) => write_chosen(path, &page)?,
        None => write_default(root, &page)
            .context("cannot write .ctxgraph/graph.html (--output FILE names another place)")?,
    };
    session.print(&Written { path: path.display().to_string() })?;
    if !args.no_open && !open_in_browser(&path) {
        output::note("found no browser to start; open that file in one");
    }
    Ok(())
}

fn write_chosen(path: &Path, page: &str) -> Result<PathBuf> {
    if path.is_dir() {
        bail!("{} is a folder; --output takes the name of a file", path.display());
    }
    std::fs::write(path, page).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(std::path::absolute(path)?)
}

/// Renames the page into place, so that a symlink which came with a clone is not followed.
fn write_default(root: &Path, page: &str) -> Result<PathBuf> {
    let folder = ctxgraph_index::own_folder(root)?;
    let path = folder.join("graph.html");
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(page.as_bytes())?;
    draft.persist(&path)?;
    Ok(path)
}

fn open_in_browser(page: &Path) -> bool {
    let setting = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    if let Some(browser) = setting("BROWSER") {
        return open::with_detached(page, browser).is_ok();
    }
    // Without a display, xdg-open would start a text browser, which cannot show a canvas.
    let has_display = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"].iter().any(|it| setting(it).is_some());
    has_display && open::that_detached(page).is_ok()
}
