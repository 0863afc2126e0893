//! `cargo fsm graph`: machines as diagrams.

mod destination;
mod diagram;
mod dot;
mod flow;
mod graphviz;
mod labels;
mod mermaid;
mod names;

use crate::error::{Result, Status};
use crate::output;
use crate::source::Selection;
use diagram::Diagram;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// What to write [default: by the extension of --output, or else mermaid]
    #[arg(short, long, value_enum)]
    format: Option<Format>,
    /// Write to this file, or with `-` to standard output [default: -]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Which way the diagram flows
    #[arg(long, value_enum, default_value_t = Direction::Down)]
    direction: Direction,
    /// Leave out doc comments
    #[arg(long)]
    no_docs: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A Mermaid state diagram; for several machines, as `markdown`
    Mermaid,
    /// A heading and a Mermaid block for each machine
    Markdown,
    /// Graphviz's language
    Dot,
    /// A picture, drawn by Graphviz
    Svg,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Direction {
    Down,
    Right,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let Arguments { selection, format, output, direction, no_docs } = arguments;
    let file = output.filter(|path| !output::is_standard(path));
    let format = format.or_else(|| file.as_deref().and_then(destination::format_of));
    let format = format.unwrap_or(Format::Mermaid);
    if let Some(file) = &file {
        destination::check(file, format, &selection)?;
    }
    let (machines, status) = selection.load_with_children()?;
    let selected = machines.iter().filter(|it| it.is_selected);
    let diagrams: Vec<_> = selected.map(|it| Diagram::new(it, &machines, !no_docs)).collect();
    let text = match (format, diagrams.as_slice()) {
        (_, []) => return Ok(status),
        (Format::Mermaid, [diagram]) => mermaid::write(diagram, direction),
        // Mermaid's own format holds one diagram.
        (Format::Mermaid | Format::Markdown, _) => markdown(&diagrams, direction),
        (Format::Dot, _) => dot::write(&diagrams, direction),
        (Format::Svg, _) => graphviz::svg(&dot::write(&diagrams, direction))?,
    };
    output::until_closed(output::write(file.as_deref(), &text))?;
    Ok(status)
}

fn markdown(diagrams: &[Diagram], direction: Direction) -> String {
    let sections = diagrams.iter().map(|diagram| {
        let heading = diagram[Diagram::ROOT].name.replace('_', "\\_");
        format!("### {heading}\n\n```mermaid\n{}```\n", mermaid::write(diagram, direction))
    });
    sections.collect::<Vec<_>>().join("\n")
}
