//! One call on a snapshot for each command. The value is what the command prints, and it serialises
//! to the command's JSON.

mod census;
mod codebase;

use ctxgraph_core::answer::{self, AnswerError, Question, RouteListing, Task};
use ctxgraph_core::export::atlas::Atlas;
use ctxgraph_core::export::{self, Export};
use ctxgraph_core::graph::EdgeKind;
use ctxgraph_core::rank::Request;

use crate::Snapshot;
pub use census::{Census, DamagedFile, Gaps, SkippedFile};

type Result<T> = std::result::Result<T, AnswerError>;

impl Snapshot {
    /// The calls of a function, method or class.
    pub fn callers(&self, question: &Question) -> Result<answer::Callers> {
        answer::callers(self, question)
    }

    /// The calls that a function, class or file makes.
    pub fn callees(&self, question: &Question) -> Result<answer::Callees> {
        answer::callees(self, question)
    }

    /// Every use of a symbol, or the files that use a file or folder.
    pub fn usedby(&self, question: &Question) -> Result<answer::UsedBy> {
        answer::usedby(self, question)
    }

    /// All relationships of a file, folder or symbol.
    pub fn deps(&self, question: &Question) -> Result<answer::Deps> {
        answer::deps(self, question)
    }

    /// What implements, extends or overrides a type or method, and the reverse.
    pub fn implementations(&self, question: &Question) -> Result<answer::Implementations> {
        answer::implementations(self, question)
    }

    /// What may break if a symbol changes.
    pub fn impact(&self, question: &Question) -> Result<answer::Impact<answer::Subject>> {
        answer::impact(self, question)
    }

    /// The routes with their handlers and requests, or the requests that reach none.
    pub fn routes(&self, question: &Question, listing: RouteListing) -> Result<answer::Routes> {
        answer::routes(self, question, listing)
    }

    /// The shortest chains of calls from the question's target to another symbol.
    pub fn path(&self, question: &Question, to: &str) -> Result<answer::Paths> {
        answer::path(self, question, to)
    }

    /// The definitions in a file or folder that nothing uses; with `public`, exported ones too.
    pub fn unused(&self, question: &Question, public: bool) -> Result<answer::Unused> {
        answer::unused(self, question, public)
    }

    /// The import cycles through a file or folder; with `all`, those too that cannot bite as a
    /// program loads.
    pub fn cycles(&self, question: &Question, all: bool) -> Result<answer::Cycles> {
        answer::cycles(self, question, all)
    }

    /// The definitions of a file, or of the files below a folder.
    pub fn symbols(&self, question: &Question) -> Result<answer::Symbols> {
        answer::symbols(self, question)
    }

    /// Files, their symbols, and the edges that leave them.
    pub fn tree(&self, question: &Question) -> Result<answer::Tree> {
        answer::tree(self, question)
    }

    /// A folder's files, with their summaries and top-level symbols.
    pub fn overview(&self, question: &Question) -> Result<answer::Overview> {
        answer::overview(self, question)
    }

    /// The complete subgraph around a symbol or file.
    pub fn graph(&self, question: &Question) -> Result<answer::GraphJson> {
        answer::graph(self, question)
    }

    /// The source of symbols, files or ranges of lines.
    pub fn show(&self, questions: &[Question]) -> Result<answer::Sources> {
        answer::show(self, questions)
    }

    /// The results of [`Self::search`], each with the reason why it is there.
    pub fn query(&self, request: &Request) -> Result<answer::SearchResults> {
        answer::search(self, request)
    }

    /// What a task needs to be read, within its budget.
    pub fn context(&self, task: &Task) -> Result<answer::Context> {
        answer::context(self, task)
    }

    /// The whole graph or a part of it, ready to be written in any format.
    pub fn export(&self, around: Option<&Question>, kinds: &[EdgeKind]) -> Result<Export> {
        export::export(self, around, kinds)
    }

    /// The whole graph as a tree of what holds what, which is what `view` draws.
    pub fn atlas(&self) -> Result<Atlas> {
        Ok(Atlas::read(self)?)
    }
}
