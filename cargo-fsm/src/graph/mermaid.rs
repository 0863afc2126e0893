//! A diagram in Mermaid's `stateDiagram-v2`.
//!
//! Mermaid puts a state in the last block that mentions it, and the top level counts as no block. So
//! an arrow between siblings stands in their parent's block, and any other at the end.

use super::diagram::{Arrow, Diagram, Kind, Shape, ShapeId};
use super::names::Names;
use crate::picture::{Direction, wrap};

/// Words that Mermaid, in any case, takes for its own or finds on every JavaScript object.
const RESERVED: &str = "accdescr acctitle as class classdef click constructor default direction end \
    hasownproperty hide href isprototypeof note propertyisenumerable root scale state statediagram \
    style tolocalestring tostring valueof";

const MARKER_STYLE: &str = "fill:none,stroke-dasharray:4 3";
const DOC_WIDTH: usize = 32;
const DETAIL_WIDTH: usize = 48;

pub fn write(diagram: &Diagram, direction: Direction) -> String {
    let mut names = Names::default();
    let mut ids = vec![String::new(); diagram.shapes.len()];
    // The users' own names have the first claim, and the body needs none.
    let mut wanted: Vec<_> = diagram.shapes.iter().map(wanted_id).enumerate().skip(1).collect();
    wanted.sort_by_key(|(at, id)| *id != diagram.shapes[*at].name);
    for (at, id) in wanted {
        ids[at] = names.claim(&id);
    }
    let mut writer =
        Writer { diagram, direction, ids, names, markers: Vec::new(), text: String::new() };
    writer.line(0, "stateDiagram-v2");
    writer.contents(Diagram::ROOT, 1);
    for arrow in diagram.arrows.iter().filter(|arrow| home(diagram, arrow).is_none()) {
        writer.arrow(arrow, 1);
    }
    if !writer.markers.is_empty() {
        writer.line(1, &format!("classDef pseudo {MARKER_STYLE}"));
        writer.line(1, &format!("class {} pseudo", writer.markers.join(",")));
    }
    writer.text
}

/// The frame in whose block an arrow stands.
fn home(diagram: &Diagram, arrow: &Arrow) -> Option<ShapeId> {
    let (from, to) = (&diagram[arrow.from], &diagram[arrow.to]);
    from.parent.filter(|&parent| {
        from.kind == Kind::Start
            || to.parent == Some(parent) && diagram[parent].kind != Kind::Parallel
    })
}

/// Whether a frame's regions can have `--` between them.
///
/// Mermaid 11 fails on deep frames unless each begins with a plain shape, which a frame cut by `--`
/// cannot. So where the regions hold frames, their parent begins with a caption instead.
fn is_divided(diagram: &Diagram, frame: ShapeId) -> bool {
    let is_flat = |&region: &ShapeId| {
        diagram[region].kind != Kind::Parallel
            && diagram[region].children.iter().all(|&it| !diagram[it].kind.is_frame())
    };
    diagram[frame].kind == Kind::Parallel && diagram[frame].children.iter().all(is_flat)
}

struct Writer<'a> {
    diagram: &'a Diagram,
    direction: Direction,
    ids: Vec<String>,
    names: Names,
    markers: Vec<String>,
    text: String,
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, line: &str) {
        // Mermaid looks for `direction LR` across line breaks, whatever else the lines hold.
        let last_line = self.text.trim_end().rsplit('\n').next().unwrap_or_default();
        if last_line.to_lowercase().ends_with("direction") && starts_like_direction(line) {
            self.line(depth, "hide empty description");
        }
        self.text += &format!("{}{line}\n", "    ".repeat(depth));
    }

    fn contents(&mut self, frame: ShapeId, depth: usize) {
        let diagram = self.diagram;
        let shape = &diagram[frame];
        let (states, others): (Vec<_>, Vec<_>) =
            shape.children.iter().partition(|&&it| diagram[it].kind.is_state());
        let (starts, arrows): (Vec<_>, Vec<_>) = (diagram.arrows.iter())
            .filter(|arrow| home(diagram, arrow) == Some(frame))
            .partition(|arrow| diagram[arrow.from].kind == Kind::Start);

        if self.direction == Direction::Right && matches!(shape.kind, Kind::Compound | Kind::Child)
        {
            self.line(depth, "direction LR");
        }
        let is_divided = is_divided(diagram, frame);
        let mut caption = if frame == Diagram::ROOT { Vec::new() } else { self.description(frame) };
        // Mermaid lays shapes out in the order that it meets them.
        let has_start = !starts.is_empty();
        starts.into_iter().for_each(|arrow| self.arrow(arrow, depth));
        if shape.kind == Kind::Parallel && !is_divided {
            caption.insert(0, "all regions run at once".to_owned());
        }
        // These have no start to be the plain shape that Mermaid needs first.
        if matches!(shape.kind, Kind::Parallel | Kind::Runner) && !is_divided {
            self.caption(frame, &std::mem::take(&mut caption), depth);
        }
        for (at, &state) in states.iter().enumerate() {
            if is_divided && (has_start || at > 0) {
                self.line(depth, "--");
            }
            self.declare(state, depth);
            if diagram[state].kind == Kind::Final {
                self.line(depth, &format!("{} --> [*]", self.ids[state.0]));
            }
        }
        if is_divided && (others.len() > usize::from(has_start) || !caption.is_empty()) {
            self.line(depth, "--");
        }
        others.into_iter().for_each(|other| self.declare(other, depth));
        self.caption(frame, &caption, depth);
        arrows.into_iter().for_each(|arrow| self.arrow(arrow, depth));
    }

    /// A frame's title has room for one short line, so the rest goes in a box inside it.
    fn caption(&mut self, frame: ShapeId, lines: &[String], depth: usize) {
        if !lines.is_empty() {
            let id = self.names.claim(&marker_id(&format!("{}_about", self.ids[frame.0])));
            self.line(depth, &format!("state \"{}\" as {id}", lines.join("<br>")));
            self.markers.push(id);
        }
    }

    /// Mermaid wraps an arrow's label, but not these.
    fn description(&self, id: ShapeId) -> Vec<String> {
        let shape = &self.diagram[id];
        let doc = shape.doc.iter().flat_map(|doc| wrap(doc, DOC_WIDTH));
        let details = shape.details.iter().flat_map(|detail| wrap(detail, DETAIL_WIDTH));
        let doc = doc.map(|line| format!("<i>{}</i>", escape(&line)));
        doc.chain(details.map(|line| escape(&line))).collect()
    }

    fn declare(&mut self, at: ShapeId, depth: usize) {
        let (shape, id) = (&self.diagram[at], self.ids[at.0].clone());
        let title = escape(&shape.title);
        let titled = format!("state \"{title}\" as {id}");
        match shape.kind {
            Kind::Start => {}
            Kind::Fork => self.line(depth, &format!("state {id} <<fork>>")),
            Kind::Choice => self.line(depth, &format!("state {id} <<choice>>")),
            kind if kind.is_frame() => {
                let remark = if shape.kind == Kind::Parallel { " (parallel)" } else { "" };
                let head = if title == id {
                    format!("state {id}")
                } else {
                    format!("state \"{title}{remark}\" as {id}")
                };
                self.line(depth, &format!("{head} {{"));
                self.contents(at, depth + 1);
                self.line(depth, "}");
                // The lines between regions are not always there to say so.
                if shape.kind == Kind::Parallel && title == id {
                    self.line(depth, &format!("{id}: {title}{remark}"));
                }
            }
            _ => {
                let lines = self.description(at);
                self.line(depth, if title == id && lines.is_empty() { &id } else { &titled });
                if !lines.is_empty() {
                    self.line(depth, &format!("{id}: {}", lines.join("<br>")));
                }
                if shape.kind.is_marker() {
                    self.markers.push(id);
                }
            }
        }
    }

    fn arrow(&mut self, arrow: &Arrow, depth: usize) {
        let is_start = self.diagram[arrow.from].kind == Kind::Start;
        let from = if is_start { "[*]" } else { &self.ids[arrow.from.0] };
        let labels: Vec<_> = arrow.labels.iter().map(|label| escape(label)).collect();
        let colon = if labels.is_empty() { "" } else { ": " };
        let line = format!("{from} --> {}{colon}{}", self.ids[arrow.to.0], labels.join("<br>"));
        self.line(depth, &line);
    }
}

fn wanted_id(shape: &Shape) -> String {
    let id = format!("{}{}", if is_reserved(&shape.name) { "s_" } else { "" }, shape.name);
    if shape.kind.is_marker() { marker_id(&id) } else { id }
}

/// `class` takes only ASCII names.
fn marker_id(name: &str) -> String {
    name.replace(|it: char| !it.is_ascii(), "x")
}

fn is_reserved(name: &str) -> bool {
    let name = name.to_lowercase();
    // To Mermaid's lexer, a word ends where ASCII does.
    let word = name.split(|it: char| !it.is_ascii()).next().unwrap_or_default();
    RESERVED.split(' ').any(|reserved| reserved == word)
        || name.starts_with('_')
        // These are its names for `[*]`.
        || name.ends_with("_start")
        || name.ends_with("_end")
}

fn starts_like_direction(text: &str) -> bool {
    let start = text.trim_start().get(..2).unwrap_or_default();
    ["tb", "bt", "lr", "rl"].iter().any(|direction| start.eq_ignore_ascii_case(direction))
}

/// Writes as `#code;` whatever Mermaid's grammar, Markdown or HTML would act on.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let (previous, next) = (before.chars().next_back(), after.chars().next());
        let is_plain = match character {
            ' ' => {
                let word = before.trim_end().rsplit(' ').next().unwrap_or_default();
                !(word.to_lowercase().ends_with("direction") && starts_like_direction(after))
            }
            '_' => [previous, next].iter().all(|it| it.is_some_and(char::is_alphanumeric)),
            '&' => matches!(next, Some(' ' | '&')),
            '*' => at > 0 && next == Some(' '),
            '<' => at > 0 && matches!(next, Some(' ' | '=')),
            // At the start of a line, these begin a quotation, a list or a heading.
            '>' | '-' | '+' | '=' => at > 0,
            '.' | ')' => !before.bytes().all(|it| it.is_ascii_digit()) && !before.ends_with("www"),
            '(' | ',' | '!' | '?' | '\'' | '/' | '|' | '^' | '{' | '}' => true,
            // Mermaid marks its own escapes with these.
            '\u{fb02}' | '\u{b6}' => false,
            _ => character.is_alphanumeric() || !character.is_ascii() && !character.is_whitespace(),
        };
        if is_plain {
            escaped.push(character);
        } else {
            escaped += &format!("#{};", u32::from(character));
        }
        // Escaped or not, `fa:fa-car` would become an icon.
        if character == ':' && after.starts_with("fa-") {
            escaped += "<wbr>";
        }
    }
    escaped
}
