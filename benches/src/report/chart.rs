//! Draws the times as SVG: a panel of bars for each case, each on its own scale from zero.

use super::rounded;
use crate::case::Side;
use crate::measure::Figures;

const COLUMNS: usize = 2;
const MARGIN: usize = 16;
const PANEL_WIDTH: usize = 410;
const LABEL_WIDTH: usize = 104;
const LONGEST_BAR: f64 = 240.0;
const LINE: usize = 18;

pub fn chart(measured: &[Figures]) -> String {
    let mut panels = String::new();
    let mut top = 2 * MARGIN + 2 * LINE;
    for row in rows(measured) {
        for (column, figures) in row.iter().enumerate() {
            panels += &panel(figures, MARGIN + column * PANEL_WIDTH, top);
        }
        let bars = row.iter().map(|figures| figures.nanoseconds.len()).max().unwrap_or(0);
        top += (bars + 2) * LINE;
    }
    let (width, height) = (MARGIN + COLUMNS * PANEL_WIDTH, top - LINE);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" fill="#1f2328">
<title>Time taken by fsm, hand-written code and other crates</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="{MARGIN}" y="28" font-size="14">Nanoseconds per event, or per agent and frame. Shorter is faster; each panel has its own scale.</text>
{panels}</svg>
"##
    )
}

/// A family's panels lie side by side. Those left over share a row with the next, if all fit.
fn rows<'a>(measured: &'a [Figures<'a>]) -> Vec<Vec<&'a Figures<'a>>> {
    let families = measured.chunk_by(|a, b| family(a) == family(b));
    let mut rows: Vec<Vec<_>> = Vec::new();
    for panels in families.flat_map(|family| family.chunks(COLUMNS)) {
        match rows.last_mut() {
            Some(row) if row.len() + panels.len() <= COLUMNS => row.extend(panels),
            _ => rows.push(panels.iter().collect()),
        }
    }
    rows
}

/// The first word of the case's name.
fn family<'a>(figures: &Figures<'a>) -> Option<&'a str> {
    figures.case.name.split('-').next()
}

fn panel(figures: &Figures, left: usize, top: usize) -> String {
    let longest = figures.nanoseconds.values().copied().fold(0.0, f64::max);
    let title = &figures.case.title;
    let mut svg = format!("<text x=\"{left}\" y=\"{top}\" font-weight=\"bold\">{title}</text>\n");
    for (index, (&side, &time)) in figures.nanoseconds.iter().enumerate() {
        let (x, y) = (left + LABEL_WIDTH, top + (index + 1) * LINE);
        let length = time / longest * LONGEST_BAR;
        svg += &format!(
            "<text x=\"{}\" y=\"{y}\" text-anchor=\"end\">{side}</text>\
             <rect x=\"{x}\" y=\"{}\" width=\"{length:.1}\" height=\"13\" fill=\"{}\"/>\
             <text x=\"{:.1}\" y=\"{y}\">{}</text>\n",
            x - 6,
            y - 11,
            colour(side),
            x as f64 + length + 5.0,
            rounded(time),
        );
    }
    svg
}

fn colour(side: Side) -> &'static str {
    match side {
        Side::Fsm | Side::FsmLoop | Side::FsmRayon => "#d9580d",
        Side::Hand | Side::HandRayon => "#33526e",
        _ => "#aab4be",
    }
}
