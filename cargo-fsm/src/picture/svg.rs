//! A drawing as SVG. Scripts find its parts by `data-state` and `data-transitions`.

use super::figure::{Figure, Kind, Node, NodeId, ROOT, Voice};
use super::layout::text::{
    Caption, FOLD_WIDTH, LINE_HEIGHT, NAME_HEIGHT, NAME_PADDING, PADDING, heading,
};
use super::layout::{Drawing, Label, Point, Rect, Route, Shape};
use super::shade::tone;
use html_escape::encode_text as escape;

/// Room for the half of the border that lies outside.
pub const BLEED: f64 = 2.;
/// How much of each corner a choice lacks. Arrows keep this far from the corners.
const CHAMFER: f64 = 8.;
const BEND_RADIUS: f64 = 4.;
/// From the middle of a line of text down to its baseline.
const BASELINE: f64 = 4.;

pub const STYLE: &str = include_str!("style.css");

/// What the page defines for the style. Outside browsers, few viewers know such variables.
const VARIABLES: [(&str, &str); 6] = [
    ("page", "#fff"),
    ("panel", "#eef2f9"),
    ("ink", "#1c2330"),
    ("border", "#c9cfd8"),
    ("line", "#66728a"),
    ("mono", r#""DejaVu Sans Mono", Menlo, Consolas, "Liberation Mono", monospace"#),
];

/// An element for a page that has the style.
pub fn inline(figure: &Figure, drawing: &Drawing) -> String {
    let view = view_box(drawing.shapes[ROOT].bounds);
    format!(r#"<svg id="diagram" viewBox="{view}">{}</svg>"#, parts(figure, drawing))
}

/// A file of its own, that shows `area`.
pub fn document(title: &str, area: Rect, more_style: &str, parts: &str) -> String {
    let style = VARIABLES.iter().fold(STYLE.to_owned() + more_style, |style, (name, value)| {
        style.replace(&format!("var(--{name})"), value)
    });
    let paper = area.inset(-BLEED, -BLEED);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" id="diagram" width="{:.0}" height="{:.0}" viewBox="{}">
<title>{}</title>
<style>
{style}</style>
{}
{parts}</svg>
"#,
        paper.width,
        paper.height,
        view_box(area),
        escape(title),
        rect("paper", paper, 0.),
    )
}

fn view_box(area: Rect) -> String {
    let Rect { x, y, width, height } = area.inset(-BLEED, -BLEED);
    format!("{x:.0} {y:.0} {width:.0} {height:.0}")
}

/// Parents come first, so children are painted over them, arrows over those, and labels last.
pub fn parts(figure: &Figure, drawing: &Drawing) -> String {
    let nodes = drawing.shapes.iter().enumerate().map(|(id, shape)| node(figure, id, shape));
    let arrows = drawing.routes.iter().map(|route| arrow(figure, route));
    let labels = drawing.labels.iter().map(|it| label(figure, it));
    nodes.chain(arrows).chain(labels).map(|it| it + "\n").collect()
}

/// An attribute that tells the page's script where something is.
fn data(figure: &Figure, name: &str, Rect { x, y, width, height }: Rect) -> String {
    let attribute = || format!(r#" data-{name}="{x:.1} {y:.1} {width:.1} {height:.1}""#);
    figure.is_interactive.then(attribute).unwrap_or_default()
}

fn node(figure: &Figure, id: NodeId, shape: &Shape) -> String {
    let node = &figure.nodes[id];
    let data_box = data(figure, "box", shape.bounds);
    let point = |class, radius| format!("<g{data_box}>{}</g>", rect(class, shape.bounds, radius));
    let (kind, radius) = match node.kind {
        Kind::Plain => ("plain", 6.),
        Kind::Parallel => ("parallel", 6.),
        Kind::Final => ("final", 6.),
        Kind::History => ("history", NAME_HEIGHT / 2.),
        Kind::Machine => ("machine", 0.),
        Kind::Marker => ("marker", 6.),
        Kind::Choice => return choice(node, shape, &data_box),
        Kind::Dot => return point("dot", shape.bounds.width / 2.),
        Kind::Fork => return point("fork", 1.),
        Kind::Sheet => return String::new(),
    };
    let place = match node.parent.map(|parent| figure.nodes[parent].kind) {
        None | Some(Kind::Sheet) => " body",
        Some(_) if figure.is_region(id) => " region",
        Some(_) => "",
    };
    let form = if shape.has_children { "parent" } else { "leaf" };
    let tone = tone(node.count);
    let mut svg =
        format!(r#"<g class="state {kind} {form}{place}{tone}" data-state="{id}"{data_box}"#);
    if shape.has_children {
        svg += &data(figure, "title", shape.title);
    }
    svg += &format!(">{}", rect("box", shape.bounds, radius));
    if node.kind == Kind::Final {
        svg += &rect("rim", shape.bounds.inset(2.5, 2.5), 4.);
    }
    svg += &words(node, shape);
    if shape.folds {
        svg += &fold_control(node, shape.title);
    }
    svg + "</g>"
}

fn fold_control(node: &Node, title: Rect) -> String {
    let button = Rect { x: title.x + NAME_PADDING - 1., y: title.y + 5., width: 12., height: 12. };
    let (x, y) = (button.x + 6., button.y + 6.);
    format!(
        r#"<g class="fold" role="button" tabindex="0" aria-expanded="true"><title>Fold or unfold {}</title>{}{}<path d="M{:.1} {y:.1}h6"/><path class="plus" d="M{x:.1} {:.1}v6"/></g>"#,
        escape(&node.name),
        rect("reach", button.inset(-4., -4.), 0.),
        rect("button", button, 3.),
        x - 3.,
        y - 3.,
    )
}

/// A diamond, drawn out to hold its question and its arrows.
fn choice(node: &Node, shape: &Shape, data_box: &str) -> String {
    let Rect { x, y, width, height } = shape.bounds;
    let (c, across, down) = (CHAMFER, width - 2. * CHAMFER, height - 2. * CHAMFER);
    format!(
        r#"<g class="choice" data-transitions="{}"{data_box}><title>{}</title><path class="box" d="M{x:.1} {:.1}l{c} -{c}h{across:.1}l{c} {c}v{down:.1}l-{c} {c}h{:.1}l-{c} -{c}z"/>{}</g>"#,
        indices(&node.outcomes),
        escape(&node.name),
        y + CHAMFER,
        -across,
        words(node, shape),
    )
}

/// A node's name, and what is listed under it.
fn words(node: &Node, Shape { title, listed, has_children, folds, .. }: &Shape) -> String {
    let x = match (has_children, folds) {
        (false, _) => title.x + title.width / 2.,
        (true, false) => title.x + NAME_PADDING,
        (true, true) => title.x + NAME_PADDING + FOLD_WIDTH,
    };
    let y = title.y + NAME_HEIGHT / 2. + BASELINE;
    let list = Rect { y: title.y + NAME_HEIGHT - 1., ..title.inset(NAME_PADDING - PADDING, 0.) };
    let ((sign, name), list) = (heading(node), caption(listed, list));
    let sign = if sign.is_empty() {
        String::new()
    } else {
        format!(r#"<tspan class="sign">{sign}</tspan>"#)
    };
    format!(r#"<text class="name" x="{x:.1}" y="{y:.1}">{sign}{}</text>{list}"#, escape(&name))
}

fn label(figure: &Figure, Label { bounds, caption: words, .. }: &Label) -> String {
    let data_box = data(figure, "box", *bounds);
    format!(
        r#"<g class="label"{data_box}>{}{}</g>"#,
        rect("box", *bounds, 3.),
        caption(words, *bounds)
    )
}

/// The entries go downwards from the top of `room`.
fn caption(caption: &Caption, room: Rect) -> String {
    let mut svg = String::new();
    let mut y = room.y;
    for entry in &caption.entries {
        let phrase = &entry.phrase;
        svg += &match phrase.voice {
            Voice::Run => r#"<g class="run">"#.to_owned(),
            Voice::Doc => r#"<g class="doc">"#.to_owned(),
            Voice::Rule => {
                let (tone, indices) = (tone(phrase.count), indices(&phrase.transitions));
                format!(r#"<g class="rule{tone}" data-transitions="{indices}">"#)
            }
        };
        svg += &format!("<title>{}</title>", escape(&phrase.clauses.join(" ")));
        if !phrase.transitions.is_empty() {
            let height = entry.lines.len() as f64 * LINE_HEIGHT;
            svg += &rect("back", Rect { y, height, ..room }, 3.);
        }
        for (indent, line) in entry.indented() {
            let (x, baseline) = (room.x + PADDING + indent, y + LINE_HEIGHT / 2. + BASELINE);
            svg += &format!(r#"<text x="{x:.1}" y="{baseline:.1}">{}</text>"#, escape(line));
            y += LINE_HEIGHT;
        }
        svg += "</g>";
    }
    svg
}

fn arrow(figure: &Figure, Route { from, caption, points, .. }: &Route) -> String {
    let (Some(&tail), &[.., before, head]) = (points.first(), &points[..]) else {
        return String::new();
    };
    let text = |Point { x, y }: Point| format!("{x:.1} {y:.1}");
    let mut line = format!("M{}", text(tail));
    for &[before, corner, after] in points.array_windows() {
        let [start, end] = [before, after].map(|it| text(into_bend(corner, it)));
        line += &format!("L{start}Q{} {end}", text(corner));
    }
    let angle = (head.y - before.y).atan2(head.x - before.x).to_degrees();

    let phrases = caption.entries.iter().map(|entry| &entry.phrase);
    let transitions: Vec<_> = phrases.clone().flat_map(|it| it.transitions.clone()).collect();
    let tone = tone(phrases.filter_map(|it| it.count).max());
    let role = if figure.nodes[*from].kind == Kind::History { " default" } else { "" };
    let mut svg =
        format!(r#"<g class="arrow{role}{tone}" data-transitions="{}""#, indices(&transitions));
    if figure.is_interactive {
        let points: Vec<_> = points.iter().copied().map(text).collect();
        svg += &format!(r#" data-points="{}""#, points.join(","));
    }
    let head = text(head);
    svg + &format!(
        r#"><path class="line" d="{line}L{head}"/><path class="head" d="M0 0l-7 -3.2v6.4z" transform="translate({head}) rotate({angle:.0})"/></g>"#
    )
}

/// Where a corner's rounding ends, on the way to the next point.
fn into_bend(corner: Point, next: Point) -> Point {
    let step = |from: f64, to: f64| from + ((to - from) / 2.).clamp(-BEND_RADIUS, BEND_RADIUS);
    Point { x: step(corner.x, next.x), y: step(corner.y, next.y) }
}

fn indices(transitions: &[usize]) -> String {
    transitions.iter().map(|index| index.to_string()).collect::<Vec<_>>().join(" ")
}

pub fn rect(class: &str, Rect { x, y, width, height }: Rect, radius: f64) -> String {
    format!(
        r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}"/>"#
    )
}
