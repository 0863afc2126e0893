//! A picture shaded by how often each state was entered and each transition taken.

use super::layout::{self, Rect};
use super::svg;
use crate::recording::{BODY, Chart};

const NEVER: &str = "#fecaca";
const LEGEND_HEIGHT: f64 = 30.;

/// `states` goes by node, and `transitions` by index.
#[allow(dead_code)]
pub fn shaded(chart: &Chart, states: &[u64], transitions: &[u64]) -> String {
    let diagram = layout::draw(chart);
    let most = states.iter().chain(transitions).copied().max().unwrap_or(0);
    let fill = |count: u64| match count {
        0 => NEVER.to_owned(),
        _ => format!("hsl(140,55%,{:.0}%)", 94. - 24. * (count as f64 / most as f64).sqrt()),
    };
    let count_at = |Rect { x, y, width, .. }: Rect, count: u64| {
        format!(
            r#"<text x="{:.1}" y="{y:.1}" font-size="10" text-anchor="end">×{count}</text>"#,
            x + width
        )
    };
    let (mut style, mut counts) = (include_str!("style.css").to_owned(), String::new());
    for (id, (shape, &count)) in diagram.shapes.iter().zip(states).enumerate().skip(1) {
        style += &format!(r#".state[data-state="{id}"] > .box {{ fill: {} }}"#, fill(count));
        counts += &count_at(shape.bounds, count);
    }
    for (index, &count) in transitions.iter().enumerate() {
        style +=
            &format!(r#".rule[data-transitions="{index}"] > rect {{ fill: {} }}"#, fill(count));
    }
    for route in &diagram.routes {
        let taken = route.arrow.caption.entries.iter().flat_map(|it| it.transitions.clone());
        let count = taken.filter_map(|index| transitions.get(index)).sum();
        counts.extend(route.label.map(|label| count_at(label, count)));
    }
    let Rect { width, height, .. } = diagram.shapes[BODY].bounds;
    let (width, legend_y) = (width.max(400.), height + 20.);
    let picture = svg::render(chart, &diagram);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0} {:.0}" font-family="monospace">
<style>svg {{ --page: #fff; --panel: #f5f6f8; --ink: #1c2330; --border: #c9cfd8; --line: #778294; --mono: monospace }}{style}</style>
<svg width="{:.0}" height="{height:.0}">{picture}{counts}</svg>
<text x="8" y="{legend_y:.0}" font-size="12">Red: never. Green: darker the more often.</text></svg>
"#,
        height + LEGEND_HEIGHT,
        diagram.shapes[BODY].bounds.width,
    )
}
