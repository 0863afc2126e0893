//! A picture shaded by how often each state was entered and each transition taken.

use super::figure::{Kind, Phrase, ROOT};
use super::layout::{self, Rect};
use super::{recorded, svg};
use crate::recording::Chart;

/// The least count of each shade, its class, and its words in the legend.
const SHADES: [(u64, &str, &str); 5] = [
    (0, "never", "never"),
    (1, "ones", "1–9"),
    (10, "tens", "10–99"),
    (100, "hundreds", "100–999"),
    (1000, "thousands", "1000+"),
];
const LEGEND: &str = "× times entered or taken:";
const LEGEND_WIDTH: f64 = 200.;
const SWATCH: Rect = Rect { x: 0., y: 0., width: 70., height: 20. };
const SPACING: f64 = 6.;

/// `states` goes by node, and `transitions` by index.
pub fn shaded(chart: &Chart, states: &[u64], transitions: &[u64]) -> String {
    let mut figure = recorded::figure(chart);
    for (node, &count) in figure.nodes.iter_mut().zip(states).skip(ROOT + 1) {
        node.count =
            matches!(node.kind, Kind::Plain | Kind::Parallel | Kind::Final).then_some(count);
    }
    // An older recording does not tell of deferrals.
    let is_told = |&&index: &&usize| chart.guards || !chart.transitions[index].is_defer();
    let count = |phrase: &mut Phrase| {
        let counts =
            phrase.transitions.iter().filter(is_told).filter_map(|&it| transitions.get(it));
        phrase.count = counts.copied().reduce(u64::saturating_add);
    };
    figure.nodes.iter_mut().flat_map(|node| &mut node.listed).for_each(count);
    figure.arrows.iter_mut().flat_map(|arrow| &mut arrow.phrases).for_each(count);

    let drawing = layout::draw(&figure, None);
    let picture = drawing.shapes[ROOT].bounds;
    let (legend, end) = legend(picture.height + SPACING);
    let area =
        Rect { width: picture.width.max(end.x + end.width), height: end.y + end.height, ..picture };
    let title = format!("Coverage of {}", figure.nodes[ROOT].name);
    svg::document(
        &title,
        area,
        include_str!("shade.css"),
        &(svg::parts(&figure, &drawing) + &legend),
    )
}

/// The class of a count's shade, after a space.
pub(super) fn tone(count: Option<u64>) -> String {
    let shade = count.and_then(|count| SHADES.iter().rfind(|(least, ..)| count >= *least));
    shade.map(|(_, class, _)| format!(" {class}")).unwrap_or_default()
}

/// A row of swatches, and the room of the last.
fn legend(y: f64) -> (String, Rect) {
    let baseline = y + SWATCH.height - 6.;
    let mut legend = format!(r#"<g class="legend"><text x="4" y="{baseline:.1}">{LEGEND}</text>"#);
    let mut swatch = Rect { y, ..SWATCH };
    for (at, (_, class, words)) in SHADES.into_iter().enumerate() {
        swatch.x = LEGEND_WIDTH + at as f64 * (SWATCH.width + SPACING);
        legend += &format!(
            r#"<g class="leaf {class}">{}<text x="{:.1}" y="{baseline:.1}" text-anchor="middle">{words}</text></g>"#,
            svg::rect("box", swatch, 6.),
            swatch.x + swatch.width / 2.,
        );
    }
    (legend + "</g>\n", swatch)
}

#[cfg(test)]
mod tests {
    use super::shaded;
    use crate::recording;
    use serde_json::json;

    #[test]
    fn each_state_and_transition_has_its_count_and_its_shade() {
        let state = |name| json!({ "name": name, "kind": "plain", "initial": [] });
        let go =
            |from, to| json!({ "source": from, "targets": [to], "kind": "on", "subject": "<Go>" });
        let line = json!({
            "format": "fsm-recording", "version": 1, "machine": "M", "initial": [], "histories": [],
            "states": [state("A"), state("B"), state("C")],
            "transitions": [go("A", "B"), go("C", "B")],
        });
        let chart = recording::read(line.to_string().as_bytes()).unwrap().chart;
        let svg = shaded(&chart, &[1, 12, 3000, 0], &[7, 0]);
        let svg = roxmltree::Document::parse(&svg).unwrap();
        let texts = svg.descendants().filter(|it| it.has_tag_name("text")).map(|text| {
            let classes = text.parent().unwrap().attribute("class").unwrap();
            format!("{} ({})", text.text().unwrap(), classes.rsplit(' ').next().unwrap())
        });
        let expected = "M (body), A ×12 (tens), B ×3000 (thousands), C ×0 (never), \
            on <Go> ×7 (ones), on <Go> ×0 (never), × times entered or taken: (legend), never (never), \
            1–9 (ones), 10–99 (tens), 100–999 (hundreds), 1000+ (thousands)";
        assert_eq!(texts.collect::<Vec<_>>().join(", "), expected);
    }
}
