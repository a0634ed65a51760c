//! `lsp`, spoken to message by message. `.ci/vscode` drives it with VS Code and Neovim.

mod buffers;
pub mod editor;
mod navigation;
mod protocol;
mod routes;
