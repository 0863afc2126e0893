//! Machines as pictures.

pub mod figure;
mod layout;
mod recorded;
mod shade;
mod svg;

pub use layout::Direction;
pub use layout::text::wrap;
pub use shade::shaded;

use crate::recording::Chart;
use figure::{Figure, ROOT};

/// A picture for a page to hold.
pub struct Embedded {
    pub svg: String,
    pub style: String,
    /// It folds states, and then sends the event `redrawn` to the `svg`.
    pub script: String,
}

pub fn embedded(chart: &Chart) -> Embedded {
    let figure = Figure { is_interactive: true, ..recorded::figure(chart) };
    Embedded {
        svg: svg::inline(&figure, &layout::draw(&figure, None)),
        style: svg::STYLE.to_owned() + include_str!("page.css"),
        // The block keeps its names apart from the page's.
        script: format!("\n{{\n{}\n{}}}\n", include_str!("squeeze.js"), include_str!("fold.js")),
    }
}

/// An SVG file.
pub fn standalone(figure: &Figure, direction: Option<Direction>) -> String {
    let drawing = layout::draw(figure, direction);
    let parts = svg::parts(figure, &drawing);
    svg::document(&figure.nodes[ROOT].name, drawing.shapes[ROOT].bounds, "", &parts)
}
