//! The diagram as SVG. The script finds its parts by `data-state` and `data-transitions`.

use super::layout::{
    Caption, Diagram, Entry, LINE_HEIGHT, NAME_HEIGHT, PADDING, Point, Rect, Role, Route, Shape,
    heading,
};
use crate::recording::{BODY, Chart, Choice, Kind, Node, NodeId};
use html_escape::encode_text as escape;

/// How far the side corners of a choice point stand out. Arrows keep further than this from the ends.
const TIP: f64 = 10.;

pub fn render(chart: &Chart, diagram: &Diagram) -> String {
    let Rect { width, height, .. } = diagram.shapes[BODY].bounds;
    // With room for the half of the border that lies outside.
    let (width, height) = (width + 4., height + 4.);
    let mut svg = format!(r#"<svg id="diagram" viewBox="-2 -2 {width:.0} {height:.0}">"#);
    // Parents come first, so children are painted over them, arrows over those, and labels last.
    let (nodes, dots) = diagram.shapes.split_at(chart.nodes.len());
    svg.extend(nodes.iter().enumerate().filter_map(|(id, shape)| state(chart, id, shape)));
    svg.extend(chart.choices.iter().map(|it| choice_point(chart, it, &nodes[it.point])));
    svg.extend(dots.iter().map(|shape| dot(shape.bounds)));
    svg.extend(diagram.routes.iter().map(arrow));
    for Route { arrow, label, .. } in &diagram.routes {
        if let Some(label) = *label {
            let top = Rect { y: label.y + PADDING / 2., ..label };
            svg += &format!(r#"<g class="label">{}"#, rect("", label, 5.));
            svg += &format!("{}</g>\n", caption(&arrow.caption, top));
        }
    }
    svg + "</svg>"
}

/// The body, a state or a history.
fn state(chart: &Chart, id: NodeId, shape: &Shape) -> Option<String> {
    let node = &chart.nodes[id];
    let bounds = shape.bounds;
    let title = shape.title;
    let kind = match node.kind {
        Kind::Plain => "plain",
        Kind::Parallel => "parallel",
        Kind::Final => "final",
        Kind::History | Kind::DeepHistory => "history",
        Kind::Choice => return None,
    };
    let place = match node.parent {
        None => " body",
        Some(parent) if chart.nodes[parent].kind == Kind::Parallel => " region",
        Some(_) => "",
    };
    let shape_class = if shape.has_children { "parent" } else { "leaf" };
    let mut svg = format!(r#"<g class="state {kind} {shape_class}{place}" data-state="{id}">"#);
    svg += &rect("box", bounds, if node.kind.is_history() { NAME_HEIGHT / 2. } else { 8. });
    if node.kind == Kind::Final {
        svg += &rect("rim", inset(bounds, 3., 3.), 5.);
    }
    let name_x = if shape.has_children {
        let Rect { x, width, .. } = bounds;
        svg +=
            &format!(r#"<path class="rim" d="M{x:.1} {:.1}h{width:.1}"/>"#, title.y + title.height);
        title.x + 2. * PADDING
    } else {
        title.x + title.width / 2.
    };
    Some(svg + &words(node, shape, name_x) + "</g>\n")
}

/// A diamond, drawn out wide enough to hold its question.
fn choice_point(chart: &Chart, Choice { point, outcomes }: &Choice, shape: &Shape) -> String {
    let (node, Rect { x, y, width, height }) = (&chart.nodes[*point], shape.bounds);
    let (side, half) = (width - 2. * TIP, height / 2.);
    format!(
        r#"<g class="choice" data-transitions="{}"><title>{}</title><path class="box" d="M{x:.1} {:.1}l{TIP} -{half:.1}h{side:.1}l{TIP} {half:.1}l-{TIP} {half:.1}h-{side:.1}z"/>{}</g>"#,
        indices(outcomes.clone()),
        escape(&node.name),
        y + half,
        words(node, shape, x + width / 2.),
    ) + "\n"
}

/// A node's name, and the transitions that are listed under it.
fn words(node: &Node, Shape { title, listed, .. }: &Shape, name_x: f64) -> String {
    let (mark, name) = heading(node);
    let list = Rect { y: title.y + NAME_HEIGHT - 2., ..inset(*title, PADDING, 0.) };
    format!(
        r#"<text class="name" x="{name_x:.1}" y="{:.1}"><tspan class="mark">{mark}</tspan>{}</text>{}"#,
        title.y + NAME_HEIGHT / 2.,
        escape(&name),
        caption(listed, list),
    )
}

fn indices(transitions: impl Iterator<Item = usize>) -> String {
    transitions.map(|index| index.to_string()).collect::<Vec<_>>().join(" ")
}

fn dot(Rect { x, y, width, .. }: Rect) -> String {
    let radius = width / 2.;
    format!(r#"<circle class="dot" cx="{:.1}" cy="{:.1}" r="{radius}"/>"#, x + radius, y + radius)
}

/// The entries go downwards from the top of `room`.
fn caption(caption: &Caption, room: Rect) -> String {
    let mut svg = String::new();
    let mut y = room.y;
    for Entry { transitions, whole, lines } in &caption.entries {
        let (indices, whole) = (indices(transitions.clone()), escape(whole));
        let entry = Rect { y, height: lines.len() as f64 * LINE_HEIGHT, ..inset(room, 2., 0.) };
        if transitions.is_empty() {
            svg += &format!(r#"<g class="run"><title>{whole}</title>"#);
        } else {
            svg +=
                &format!(r#"<g class="rule" data-transitions="{indices}"><title>{whole}</title>"#);
            svg += &rect("", entry, 3.);
        }
        for line in lines {
            let (x, middle) = (room.x + PADDING, y + LINE_HEIGHT / 2.);
            svg += &format!(r#"<text x="{x:.1}" y="{middle:.1}">{}</text>"#, escape(line));
            y += LINE_HEIGHT;
        }
        svg += "</g>";
    }
    svg
}

fn arrow(Route { arrow, points, .. }: &Route) -> String {
    let (Some(tail), Some(head)) = (points.first(), points.last()) else { return String::new() };
    let mut line = format!("M{:.1} {:.1}", tail.x, tail.y);
    for &[from, Point { x, y }] in points.array_windows() {
        if (from.x - x).abs() < 0.05 {
            line += &format!("V{y:.1}");
        } else {
            let middle = f64::midpoint(from.y, y);
            line += &format!("C{:.1} {middle:.1} {x:.1} {middle:.1} {x:.1} {y:.1}", from.x);
        }
    }
    let back = 8_f64.copysign(tail.y - head.y);
    let class = if arrow.role == Role::HistoryDefault { "arrow default" } else { "arrow" };
    let transitions = arrow.caption.entries.iter().flat_map(|it| it.transitions.clone());
    format!(
        r#"<g class="{class}" data-transitions="{}"><path class="line" d="{line}"/><path class="head" d="M{:.1} {:.1}l-4 {back}h8z"/></g>"#,
        indices(transitions),
        head.x,
        head.y,
    ) + "\n"
}

fn rect(class: &str, Rect { x, y, width, height }: Rect, radius: f64) -> String {
    format!(
        r#"<rect class="{class}" x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius}"/>"#
    )
}

fn inset(Rect { x, y, width, height }: Rect, across: f64, down: f64) -> Rect {
    Rect { x: x + across, y: y + down, width: width - 2. * across, height: height - 2. * down }
}
