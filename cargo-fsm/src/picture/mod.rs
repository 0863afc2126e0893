//! A chart as a picture.

mod layout;
mod shade;
mod svg;

#[allow(unused_imports)]
pub use shade::shaded;

use crate::recording::Chart;

/// A picture for a page to hold.
pub struct Embedded {
    pub svg: String,
    pub style: String,
    pub script: String,
}

pub fn embedded(chart: &Chart) -> Embedded {
    let svg = svg::render(chart, &layout::draw(chart));
    Embedded { svg, style: include_str!("style.css").to_owned(), script: String::new() }
}
