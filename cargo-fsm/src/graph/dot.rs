//! Diagrams in Graphviz's DOT.

use super::diagram::{Arrow, Diagram, Kind, Shape, ShapeId};
use super::flow::Flow;
use super::names::Names;
use crate::picture::{Direction, wrap};
use std::collections::HashSet;

/// The most columns in a line of an arrow's label, and of the small print in a state.
const WIDTH: usize = 28;
const SMALL_WIDTH: usize = 42;

/// Square corners and a tint tell a machine from a state.
const CHILD_STYLE: &str = r##"style=filled, fillcolor="#f1f7ee""##;

const DEFAULTS: &str = r##"    graph [compound=true, newrank=true, fontname="Helvetica", fontsize=13, labelloc=t, nodesep=0.45, ranksep=0.35, pad=0.15]
    node [shape=box, style="rounded,filled", color="#4a5a78", fillcolor="#e8eefb", fontname="Helvetica", fontsize=13, margin="0.16,0.07", height=0.4]
    edge [color="#4a5a78", fontname="Helvetica", fontsize=11, arrowsize=0.8]
"##;

/// One graph, in which each of several machines has a frame.
pub fn write(diagrams: &[Diagram], direction: Direction) -> String {
    let titles: Vec<_> = diagrams.iter().map(|it| it[Diagram::ROOT].name.as_str()).collect();
    let mut text = format!("digraph \"{}\" {{\n{DEFAULTS}", titles.join(", "));
    if direction == Direction::Right {
        text += "    rankdir=LR\n";
    }
    let mut names = Names::default();
    for diagram in diagrams {
        let mut ids: Vec<_> = diagram.shapes[1..].iter().map(|it| names.claim(&it.name)).collect();
        ids.insert(0, names.claim(&diagram[Diagram::ROOT].name));
        let flow = Flow::new(diagram);
        let anchors = HashSet::new();
        let is_framed = diagrams.len() > 1;
        let mut writer = Writer { diagram, flow, ids, anchors, is_framed, text: &mut text };
        if is_framed {
            writer.declare(Diagram::ROOT, 1);
        } else {
            writer.contents(Diagram::ROOT, 1);
        }
        bundle(diagram).iter().for_each(|arrow| writer.arrow(arrow));
    }
    text + "}\n"
}

/// Makes one of the arrows with the same ends that meet a frame, whose labels would overlap.
fn bundle(diagram: &Diagram) -> Vec<Arrow> {
    let mut bundles: Vec<Arrow> = Vec::new();
    for arrow in &diagram.arrows {
        let is_twin = |it: &&mut Arrow| (it.from, it.to) == (arrow.from, arrow.to);
        match meets_frame(diagram, arrow).then(|| bundles.iter_mut().find(is_twin)).flatten() {
            Some(bundle) => bundle.labels.extend_from_slice(&arrow.labels),
            None => bundles.push(arrow.clone()),
        }
    }
    bundles
}

fn meets_frame(diagram: &Diagram, arrow: &Arrow) -> bool {
    let (from, to) = (&diagram[arrow.from], &diagram[arrow.to]);
    from.parent != to.parent || from.kind.is_frame() || to.kind.is_frame()
}

struct Writer<'a> {
    diagram: &'a Diagram,
    flow: Flow,
    ids: Vec<String>,
    /// The frames' anchors written so far.
    anchors: HashSet<String>,
    /// Whether the machine's body has a frame.
    is_framed: bool,
    text: &'a mut String,
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, line: &str) {
        *self.text += &format!("{}{line}\n", "    ".repeat(depth));
    }

    fn contents(&mut self, frame: ShapeId, depth: usize) {
        let diagram = self.diagram;
        self.line(depth, &format!("label={}", label(&diagram[frame])));
        // Graphviz breaks cycles in the order of declaration, so the flow begins at the start.
        let mut children = diagram[frame].children.clone();
        children.sort_by_key(|&it| diagram[it].kind != Kind::Start);
        children.into_iter().for_each(|child| self.declare(child, depth));
    }

    fn declare(&mut self, at: ShapeId, depth: usize) {
        let (shape, id) = (&self.diagram[at], &self.ids[at.0]);
        let is_region = shape.kind.is_state()
            && shape.parent.is_some_and(|parent| self.diagram[parent].kind == Kind::Parallel);
        if shape.kind.is_frame() {
            let style = match shape.kind {
                Kind::Child => CHILD_STYLE,
                _ if is_region => r#"style="rounded,dashed""#,
                _ => r#"style="rounded""#,
            };
            self.line(depth, &format!("subgraph \"cluster_{id}\" {{"));
            let look = format!("graph [{style}, color=\"#8793ab\", labeljust=l, margin=12]");
            self.line(depth + 1, &look);
            self.contents(at, depth + 1);
            return self.line(depth, "}");
        }
        let label = format!("label={}", label(shape));
        let look = match shape.kind {
            Kind::Start => {
                r##"shape=point, width=0.14, height=0.14, fillcolor="#4a5a78""##.to_owned()
            }
            Kind::Fork => {
                r##"label="", style=filled, width=0.5, height=0.06, fillcolor="#4a5a78""##
                    .to_owned()
            }
            Kind::Choice => {
                r#"label="", shape=diamond, style=filled, width=0.32, height=0.32"#.to_owned()
            }
            Kind::ClosedChild => format!("{label}, {CHILD_STYLE}"),
            Kind::Final => label + ", peripheries=2",
            Kind::History => label + r##", shape=ellipse, margin=0.03, fillcolor="#fdf3d7""##,
            kind if kind.is_marker() => label + r#", style="rounded,dashed", fontsize=11"#,
            _ if is_region => label + r#", style="rounded,filled,dashed""#,
            _ => label,
        };
        self.line(depth, &format!("\"{id}\" [{look}]"));
    }

    /// Arrows join only nodes, and are cut off at a frame. To keep its label out of the frame, an
    /// arrow is written downward, from the bottom of the upper end to the top of the lower.
    fn arrow(&mut self, arrow: &Arrow) {
        let diagram = self.diagram;
        let (mut upper, mut lower) = (arrow.from, arrow.to);
        let mut attributes = Vec::new();
        if !arrow.labels.is_empty() {
            let bullet = if arrow.labels.len() > 1 { "• " } else { "" };
            let labels: Vec<_> = arrow.labels.iter().map(|it| format!("{bullet}{it}")).collect();
            let lines = labels.iter().flat_map(|label| wrap(label, WIDTH));
            // The spaces keep the words off the line.
            let lines: Vec<_> = lines.map(|line| format!(" {} ", escape_quoted(&line))).collect();
            attributes.push(format!("label=\"{}\"", lines.join("\\n")));
        }
        if meets_frame(diagram, arrow) && self.flow.leads_back(diagram, arrow) {
            (upper, lower) = (lower, upper);
            attributes.push("dir=back".to_owned());
        }
        for (end, attribute) in [(upper, "ltail"), (lower, "lhead")] {
            if diagram[end].kind.is_frame() {
                attributes.push(format!("{attribute}=\"cluster_{}\"", self.ids[end.0]));
            }
        }
        // Both ends are cut short, which would leave no room for the line beside its label.
        if diagram[upper].kind.is_frame() && diagram[lower].kind.is_frame() {
            attributes.push("minlen=2".to_owned());
        }
        let tail = self.anchor(upper, Side::Bottom);
        let head = self.anchor(lower, Side::Top);
        let ends = format!("\"{tail}\" -> \"{head}\"");
        match attributes[..] {
            [] => self.line(1, &ends),
            _ => self.line(1, &format!("{ends} [{}]", attributes.join(", "))),
        }
    }

    /// The node for an arrow to join. For a frame it is kept above or below all that the frame
    /// holds, and is unseen unless it is the start.
    fn anchor(&mut self, shape: ShapeId, side: Side) -> String {
        let (diagram, id) = (self.diagram, self.ids[shape.0].clone());
        if !diagram[shape].kind.is_frame() {
            return id;
        }
        let start = diagram.child_of_kind(shape, Kind::Start).filter(|_| side == Side::Top);
        let anchor = start.map_or_else(|| format!("{id} {side:?}"), |it| self.ids[it.0].clone());
        if !self.anchors.insert(anchor.clone()) {
            return anchor;
        }
        if start.is_none() {
            let mut node = format!("\"{anchor}\" [shape=point, style=invis, width=0, height=0]");
            for frame in diagram.lineage(shape).filter(|&it| it != Diagram::ROOT || self.is_framed)
            {
                node = format!("subgraph \"cluster_{}\" {{ {node} }}", self.ids[frame.0]);
            }
            self.line(1, &node);
        }
        let is_led_to = |inner| {
            diagram.arrows.iter().any(|arrow| arrow.to == inner && diagram.holds(shape, arrow.from))
        };
        for inner in (0..diagram.shapes.len()).map(ShapeId) {
            if !diagram.holds(shape, inner) || diagram[inner].kind.is_frame() {
                continue;
            }
            let (upper, lower) = match side {
                Side::Top if start == Some(inner) || is_led_to(inner) => continue,
                Side::Top => (&anchor, &self.ids[inner.0]),
                Side::Bottom => (&self.ids[inner.0], &anchor),
            };
            self.line(1, &format!("\"{upper}\" -> \"{lower}\" [style=invis, weight=0]"));
        }
        anchor
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    Top,
    Bottom,
}

fn label(shape: &Shape) -> String {
    let mut lines = vec![escape(&shape.title)];
    if shape.kind.is_frame() {
        let remark = if shape.kind == Kind::Parallel { " (parallel)" } else { "" };
        lines[0] = format!("<b>{}</b>{remark}", lines[0]);
    }
    let doc = shape.doc.iter().flat_map(|doc| wrap(doc, SMALL_WIDTH));
    let details = shape.details.iter().flat_map(|detail| wrap(detail, SMALL_WIDTH));
    let small = doc.map(|line| format!("<i>{}</i>", escape(&line)));
    let small = small.chain(details.map(|line| escape(&line)));
    lines.extend(small.map(|line| format!("<font point-size=\"10\">{line}</font>")));
    if lines.len() == 1 {
        return format!("<{}>", lines[0]);
    }
    let rows: String = lines.iter().map(|line| format!("<tr><td>{line}</td></tr>")).collect();
    format!("<<table border=\"0\" cellspacing=\"0\" cellpadding=\"1\">{rows}</table>>")
}

/// For a label in quotes, in which Graphviz still decodes the likes of `&amp;`.
fn escape_quoted(text: &str) -> String {
    let text = if text.contains(';') { text.replace('&', "&amp;") } else { text.to_owned() };
    text.replace('\\', "\\\\").replace('"', "\\\"")
}

/// For an HTML-like label, in which Graphviz still replaces the likes of `\N`.
fn escape(text: &str) -> String {
    [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("]", "&#93;"), ("\\", "\\\\")]
        .into_iter()
        .fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
}
