//! `graph`: its flags. Its answer is always JSON.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ctxgraph_core::query::Reach;

use super::SYMBOL_HELP;
use crate::output;
use crate::session::Session;

/// Print the subgraph around a symbol or file as JSON
///
/// The subgraph is complete, never trimmed. A class or file at the centre brings its members.
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP)]
pub struct Args {
    /// The symbol or file at the centre
    query: String,

    /// Follow what it uses, what uses it, or both
    #[arg(long, default_value = "both", value_parser = reaches())]
    direction: Reach,

    /// The number of steps from the centre, 1 to 4
    #[arg(long, value_name = "N", default_value = "2")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=4))]
    depth: u32,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let view = session.view()?;
    let question = view.question(&args.query).direction(args.direction.direction());
    output::print_json(&view.graph.graph(&question.depth(args.depth))?)
}

fn reaches() -> impl TypedValueParser<Value = Reach> {
    PossibleValuesParser::new(["deps", "callers", "both"])
        .try_map(|name| Reach::parse(&name).ok_or("not a direction"))
}
