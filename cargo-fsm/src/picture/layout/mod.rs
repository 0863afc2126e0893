//! Where each state, arrow and label of a chart goes.
//!
//! Every state with children is a layered drawing of its own, made from the inside out. Its layers
//! hold labels and children by turns. An arrow runs from top to bottom, whichever way it points, and
//! is cut into a strand for each state that it runs inside. A strand has a slot in every layer that
//! it passes, and bends only between layers, so no arrow crosses a label or an unrelated state.

mod frame;
mod graph;
mod layers;
mod legs;
mod order;
mod place;
mod rank;
#[cfg(test)]
mod tests;
mod text;

pub use graph::{Arrow, Role};
pub use text::{Caption, Entry, LINE_HEIGHT, NAME_HEIGHT, PADDING, heading};

use crate::recording::{BODY, Chart};
use frame::Frame;
use graph::Graph;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

pub struct Diagram {
    /// The chart's nodes by their ids, then the dots that mark initial states.
    pub shapes: Vec<Shape>,
    pub routes: Vec<Route>,
}

pub struct Shape {
    pub bounds: Rect,
    /// The room of its name and of the transitions that are listed under it.
    pub title: Rect,
    pub listed: Caption,
    pub has_children: bool,
}

pub struct Route {
    pub arrow: Arrow,
    /// From tail to head. The line is vertical at each of them.
    pub points: Vec<Point>,
    pub label: Option<Rect>,
}

impl Point {
    fn within(self, origin: Rect) -> Self {
        Self { x: origin.x + self.x, y: origin.y + self.y }
    }
}

impl Rect {
    fn within(self, origin: Self) -> Self {
        Self { x: origin.x + self.x, y: origin.y + self.y, ..self }
    }
}

pub fn draw(chart: &Chart) -> Diagram {
    let graph = Graph::new(chart);
    let mut frames: Vec<_> = graph.nodes.iter().map(|_| Frame::default()).collect();
    // Children follow their parents, so this goes from the inside out.
    for node in (0..frames.len()).rev() {
        frames[node] = Frame::new(&graph, node, &frames);
    }

    let mut bounds = vec![Rect::default(); frames.len()];
    bounds[BODY] = Rect { x: 0., y: 0., width: frames[BODY].width, height: frames[BODY].height };
    let mut routes: Vec<_> = graph
        .arrows
        .into_iter()
        .map(|arrow| Route { arrow, points: vec![], label: None })
        .collect();
    for (node, frame) in frames.iter().enumerate() {
        let origin = bounds[node];
        for &(child, rect) in &frame.children {
            bounds[child] = rect.within(origin);
        }
        for &(arrow, rect) in &frame.labels {
            routes[arrow].label = Some(rect.within(origin));
        }
        for &(arrow, point) in &frame.points {
            routes[arrow].points.push(point.within(origin));
        }
    }
    for route in &mut routes {
        route.points.sort_by(|a, b| a.y.total_cmp(&b.y));
        if route.arrow.points_up {
            route.points.reverse();
        }
    }

    let shapes = graph.nodes.into_iter().zip(frames).zip(bounds);
    let shapes = shapes.map(|((node, frame), bounds)| Shape {
        bounds,
        title: frame.title.within(bounds),
        listed: node.listed,
        has_children: !node.children.is_empty(),
    });
    Diagram { shapes: shapes.collect(), routes }
}
