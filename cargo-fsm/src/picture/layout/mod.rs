//! Where each state, arrow and label of a figure goes.
//!
//! Every state with children is a layered drawing of its own, made from the inside out. Its layers
//! hold labels and children by turns, and follow each other downwards or to the right, whichever
//! makes the whole fit a screen. An arrow is cut into a strand for each state that it runs inside. A
//! strand has a slot in every layer that it passes, and bends only between layers, so no arrow
//! crosses a label or an unrelated state.

mod contents;
mod fit;
mod frame;
mod geometry;
mod graph;
mod layers;
mod order;
mod place;
mod rank;
mod score;
#[cfg(test)]
mod tests;
pub mod text;
mod tracks;
mod tree;

pub use geometry::{Direction, Point, Rect};

use super::figure::{Figure, NodeId, ROOT};
use fit::{Search, Style};
use frame::Frame;
use graph::Graph;
use score::{SMALL_ENOUGH, score, share_of_screen};
use std::collections::BTreeMap;
use text::Caption;
use tree::Tree;

/// A figure with more nodes and arrows than this is drawn once, and not in several ways to compare.
const MOST_TO_COMPARE: usize = 500;
/// How much better a drawing has to be than one that is less wound.
const MARGIN_OF_MERIT: f64 = 0.98;

pub struct Drawing {
    /// By node.
    pub shapes: Vec<Shape>,
    pub routes: Vec<Route>,
    pub labels: Vec<Label>,
}

pub struct Shape {
    pub bounds: Rect,
    /// The room of its name and of what is listed under it.
    pub title: Rect,
    pub listed: Caption,
    pub has_children: bool,
    pub folds: bool,
}

pub struct Route {
    pub from: NodeId,
    #[cfg(test)]
    pub to: NodeId,
    pub caption: Caption,
    /// Its ends and corners, from tail to head. Each piece is level or upright.
    pub points: Vec<Point>,
}

/// Arrows that join share one.
pub struct Label {
    pub bounds: Rect,
    pub caption: Caption,
    /// Indices into [`Drawing::routes`].
    pub routes: Vec<usize>,
}

/// Without a direction, each frame has the one that suits the whole.
pub fn draw(figure: &Figure, direction: Option<Direction>) -> Drawing {
    let tree = Tree::new(figure);
    let search = Search::new(&tree);
    let preferred = [direction.unwrap_or_default()];
    let allowed =
        if direction.is_some() { &preferred[..] } else { &[Direction::Down, Direction::Right] };
    if figure.nodes.len() + figure.arrows.len() > MOST_TO_COMPARE {
        return arrange(figure, search.styles(allowed, usize::MAX));
    }
    let plain = arrange(figure, search.styles(&preferred, 0));
    if share_of_screen(plain.shapes[ROOT].bounds.size()) <= SMALL_ENOUGH {
        return plain;
    }
    let mut styles: Vec<_> = (0..=search.windings()).map(|it| search.styles(allowed, it)).collect();
    styles.dedup();
    let drawings = styles.into_iter().map(|styles| arrange(figure, styles));
    let scored = drawings.map(|drawing| (score(&drawing), drawing));
    let better = |best: (f64, _), next: (f64, _)| {
        if next.0 < best.0 * MARGIN_OF_MERIT { next } else { best }
    };
    scored.fold((score(&plain), plain), better).1
}

fn arrange(figure: &Figure, styles: Vec<Style>) -> Drawing {
    let graph = Graph::new(Tree::new(figure), styles);
    let mut frames: Vec<_> = figure.nodes.iter().map(|_| Frame::default()).collect();
    // Children follow their parents, so this goes from the inside out.
    for node in (0..frames.len()).rev() {
        frames[node] = Frame::new(&graph, node, &frames);
    }

    let mut bounds = vec![frames[ROOT].size.at(Point::default()); frames.len()];
    let mut label_bounds = BTreeMap::new();
    for (node, Frame { contents, .. }) in frames.iter_mut().enumerate() {
        contents.shift(bounds[node].corner());
        contents.children.iter().for_each(|&(child, rect)| bounds[child] = rect);
        label_bounds.extend(contents.labels.iter().copied());
    }
    let routes = graph.lines.iter().map(|line| {
        let way = &graph.tree.ways[line.way];
        let points = line.strands.iter().flat_map(|&(node, at)| &frames[node].contents.lines[at]);
        Route {
            from: way.from,
            #[cfg(test)]
            to: way.to,
            caption: way.caption.clone(),
            points: corners(points.copied()),
        }
    });
    let shapes = graph.tree.branches.iter().enumerate().map(|(node, branch)| Shape {
        bounds: bounds[node],
        title: frames[node].title.moved(bounds[node].corner()),
        listed: branch.listed.clone(),
        has_children: !branch.children.is_empty(),
        folds: graph.tree.folds(node),
    });
    Drawing {
        shapes: shapes.collect(),
        routes: routes.collect(),
        labels: labels(&graph, &label_bounds),
    }
}

/// `bounds` goes by the first way of each net.
fn labels(graph: &Graph, bounds: &BTreeMap<usize, Rect>) -> Vec<Label> {
    let mut labels = Vec::new();
    let mut by_net = BTreeMap::new();
    for (route, line) in graph.lines.iter().enumerate() {
        let caption = &graph.tree.ways[line.way].caption;
        if let Some(&bounds) = bounds.get(&line.way) {
            by_net.insert(line.net, labels.len());
            labels.push(Label { bounds, caption: caption.clone(), routes: vec![route] });
        } else if let Some(&shared) = by_net.get(&line.net) {
            let label = &mut labels[shared];
            label.routes.push(route);
            for (entry, own) in label.caption.entries.iter_mut().zip(&caption.entries) {
                entry.phrase.transitions.extend(&own.phrase.transitions);
            }
        }
    }
    labels
}

/// Leaves out the points at which a line goes straight on, and any spur that it comes back from.
fn corners(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let same = |a: f64, b: f64| (a - b).abs() < 0.05;
    let mut corners: Vec<Point> = Vec::new();
    for point in points {
        while let [.., before, last] = corners[..]
            && (same(before.x, last.x) && same(last.x, point.x)
                || same(before.y, last.y) && same(last.y, point.y))
        {
            corners.pop();
        }
        corners.push(point);
    }
    corners
}
