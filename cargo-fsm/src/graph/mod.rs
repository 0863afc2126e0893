//! `cargo fsm graph`: machines as diagrams.

mod destination;
mod diagram;
mod dot;
mod excerpt;
mod flow;
mod labels;
mod mermaid;
mod names;
mod svg;

use crate::error::{Result, Status};
use crate::output;
use crate::picture::Direction;
use crate::source::Selection;
use diagram::Diagram;
use excerpt::Excerpt;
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
    #[command(flatten)]
    excerpt: Excerpt,
    /// Which way the diagram flows [default: down, or in SVG whatever fits a screen]
    #[arg(long, value_enum)]
    direction: Option<Direction>,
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
    /// A picture
    Svg,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let Arguments { selection, format, output, excerpt, direction: asked, no_docs } = arguments;
    let file = output.filter(|path| !output::is_standard(path));
    let format = format.or_else(|| file.as_deref().and_then(destination::format_of));
    let format = format.unwrap_or(Format::Mermaid);
    if let Some(file) = &file {
        destination::check(file, format, &selection)?;
    }
    let (machines, status) = selection.load_with_children()?;
    let selected = machines.iter().filter(|it| it.is_selected);
    let diagrams =
        excerpt.of(selected.map(|it| Diagram::new(it, &machines, !no_docs)).collect())?;
    let direction = asked.unwrap_or_default();
    let text = match (format, diagrams.as_slice()) {
        (_, []) => return Ok(status),
        (Format::Mermaid, [diagram]) => mermaid::write(diagram, direction),
        // Mermaid's own format holds one diagram.
        (Format::Mermaid | Format::Markdown, _) => markdown(&diagrams, direction),
        (Format::Dot, _) => dot::write(&diagrams, direction),
        (Format::Svg, _) => svg::write(&diagrams, asked),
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
