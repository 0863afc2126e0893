//! Diagrams in our own layout.

use super::diagram::{Diagram, Kind, Shape};
use crate::picture::figure::{self, Arrow, Figure, NodeId, Phrase, Voice};
use crate::picture::{self, Direction};

/// One picture, in which each of several machines has a frame.
pub fn write(diagrams: &[Diagram], direction: Option<Direction>) -> String {
    let mut figure = Figure::default();
    let sheet = (diagrams.len() > 1).then(|| {
        let names: Vec<_> = diagrams.iter().map(|it| it[Diagram::ROOT].name.as_str()).collect();
        figure.add(figure::Kind::Sheet, names.join(", "), None)
    });
    diagrams.iter().for_each(|diagram| add(&mut figure, diagram, sheet));
    picture::standalone(&figure, direction)
}

fn add(figure: &mut Figure, diagram: &Diagram, sheet: Option<NodeId>) {
    let rule = |text: &String| Phrase::new(Voice::Rule, text.clone());
    let mut nodes: Vec<NodeId> = Vec::new();
    for Shape { kind, title, doc, details, parent, .. } in &diagram.shapes {
        let parent = parent.map(|parent| nodes[parent.0]).or(sheet);
        let node = match kind_of(*kind) {
            Some(kind) => figure.add(kind, title.clone(), parent),
            None => parent.unwrap_or(figure::ROOT),
        };
        let doc = doc.iter().map(|doc| Phrase::new(Voice::Doc, doc.clone()));
        figure.nodes[node].listed.extend(doc.chain(details.iter().map(rule)));
        nodes.push(node);
    }
    figure.arrows.extend(diagram.arrows.iter().map(|arrow| Arrow {
        from: nodes[arrow.from.0],
        to: nodes[arrow.to.0],
        phrases: arrow.labels.iter().map(rule).collect(),
    }));
}

/// Here an arrow can join a frame to what it holds, so nothing has to stand in for the frame.
fn kind_of(kind: Kind) -> Option<figure::Kind> {
    Some(match kind {
        Kind::Any | Kind::Again => return None,
        Kind::Leaf | Kind::Compound | Kind::Runner => figure::Kind::Plain,
        Kind::Final => figure::Kind::Final,
        Kind::Parallel => figure::Kind::Parallel,
        Kind::Child | Kind::ClosedChild => figure::Kind::Machine,
        Kind::History => figure::Kind::History,
        Kind::Start => figure::Kind::Dot,
        Kind::Fork => figure::Kind::Fork,
        Kind::Choice => figure::Kind::Choice,
        Kind::Stay | Kind::Elsewhere => figure::Kind::Marker,
    })
}
