//! Random charts are drawn with nothing on top of anything else.

use super::{Diagram, Point, Rect, Role, draw};
use crate::recording::{self, Chart, NodeId};
use serde_json::{Value, json};
use std::collections::HashSet;

fn chart(states: Vec<Value>, histories: Vec<Value>, transitions: Vec<Value>) -> Chart {
    let line = json!({
        "format": "fsm-recording", "version": 1, "machine": "M", "initial": [],
        "states": states, "histories": histories, "transitions": transitions,
    });
    recording::read(line.to_string().as_bytes()).unwrap().chart
}

/// It need not be a chart that the macro accepts, as a file may hold anything.
fn random_chart(seed: u64) -> Chart {
    let mut random = fastrand::Rng::with_seed(seed);
    let count = random.usize(1..16);
    let name = |at: usize| format!("S{at}{}", "long".repeat(at % 4));
    let among =
        |random: &mut fastrand::Rng, count: usize| random.usize(..=count).checked_sub(1).map(name);
    let some = |random: &mut fastrand::Rng, sizes: &[usize]| -> Vec<_> {
        (0..sizes[random.usize(..sizes.len())]).map(|_| name(random.usize(..count + 1))).collect()
    };
    let states = (0..count).map(|at| {
        let parent = if random.bool() { among(&mut random, at) } else { among(&mut random, at.min(2)) };
        let kind = ["plain", "plain", "parallel", "final"][random.usize(..4)];
        json!({ "name": name(at), "parent": parent, "kind": kind, "initial": some(&mut random, &[0, 0, 1, 2]) })
    });
    let states = states.collect();
    let (parent, default) = (among(&mut random, count), some(&mut random, &[0, 1]));
    let history =
        json!({ "name": name(count), "parent": parent, "deep": true, "default": default });
    let transitions = (0..random.usize(..2 * count)).map(|_| {
        let (source, targets) = (among(&mut random, count), some(&mut random, &[0, 1, 1, 1, 2]));
        json!({ "source": source, "targets": targets, "kind": "on", "subject": "Ev ".repeat(random.usize(1..14)) })
    });
    let mut transitions: Vec<_> = transitions.collect();
    for _ in 0..random.usize(..3) {
        let (first, source) = (transitions.len(), among(&mut random, count));
        let question = format!("match {}", "x".repeat(random.usize(1..40)));
        for answer in 0..random.usize(1..5) {
            let arm = json!({ "first": first, "question": question, "answer": answer.to_string() });
            let targets = some(&mut random, &[0, 1, 1, 1, 2]);
            transitions
                .push(json!({ "source": source, "targets": targets, "kind": "done", "arm": arm }));
        }
    }
    chart(states, vec![history], transitions)
}

const SLACK: f64 = 0.01;

fn overlap(a: Rect, b: Rect) -> bool {
    let across = a.x + SLACK < b.x + b.width && b.x + SLACK < a.x + a.width;
    across && a.y + SLACK < b.y + b.height && b.y + SLACK < a.y + a.height
}

fn encloses(outer: Rect, inner: Rect) -> bool {
    let across =
        outer.x <= inner.x + SLACK && inner.x + inner.width <= outer.x + outer.width + SLACK;
    across && outer.y <= inner.y + SLACK && inner.y + inner.height <= outer.y + outer.height + SLACK
}

/// A curve between two points stays within this.
fn spanned(a: Point, b: Point) -> Rect {
    Rect { x: a.x.min(b.x), y: a.y.min(b.y), width: (a.x - b.x).abs(), height: (a.y - b.y).abs() }
}

fn holds(chart: &Chart, outer: NodeId, inner: NodeId) -> bool {
    std::iter::successors(Some(inner), |&node| chart.nodes[node].parent).any(|node| node == outer)
}

fn for_random_diagrams(check: impl Fn(u64, &Chart, &Diagram)) {
    for seed in 0..60 {
        let chart = random_chart(seed);
        check(seed, &chart, &draw(&chart));
    }
}

#[test]
fn states_lie_within_their_parents_and_apart_from_the_rest() {
    for_random_diagrams(|seed, chart, diagram| {
        for (a, outer) in diagram.shapes[..chart.nodes.len()].iter().enumerate() {
            assert!(encloses(outer.bounds, outer.title), "seed {seed}");
            for (b, inner) in diagram.shapes[..chart.nodes.len()].iter().enumerate().skip(a + 1) {
                assert_eq!(overlap(outer.bounds, inner.bounds), holds(chart, a, b), "seed {seed}");
                assert_eq!(encloses(outer.bounds, inner.bounds), holds(chart, a, b), "seed {seed}");
                assert!(!overlap(outer.title, inner.bounds), "seed {seed}");
            }
        }
    });
}

#[test]
fn no_arrow_or_label_covers_any_text_or_an_unrelated_state() {
    for_random_diagrams(|seed, chart, diagram| {
        for (at, route) in diagram.routes.iter().enumerate() {
            let others = diagram.routes.iter().enumerate().filter(|(other, _)| *other != at);
            let mut forbidden: Vec<_> = others.filter_map(|(_, other)| other.label).collect();
            for (node, shape) in diagram.shapes[..chart.nodes.len()].iter().enumerate() {
                let ends = [route.arrow.from, route.arrow.to];
                let related =
                    ends.iter().any(|&end| end < chart.nodes.len() && holds(chart, node, end));
                forbidden.push(if related { shape.title } else { shape.bounds });
            }
            let pieces = route.points.array_windows().map(|&[a, b]| spanned(a, b));
            for piece in pieces.chain(route.label) {
                assert!(!forbidden.iter().any(|&it| overlap(piece, it)), "seed {seed}: {piece:?}");
            }
        }
    });
}

#[test]
fn arrows_run_from_their_sources_to_their_targets() {
    for_random_diagrams(|seed, _, diagram| {
        for route in &diagram.routes {
            let (tail, head) = (route.points[0], route.points[route.points.len() - 1]);
            for (point, node) in [(tail, route.arrow.from), (head, route.arrow.to)] {
                let (bounds, title) = (diagram.shapes[node].bounds, diagram.shapes[node].title);
                let lines = [bounds.y, title.y + title.height, bounds.y + bounds.height];
                assert!(encloses(bounds, spanned(point, point)), "seed {seed}");
                assert!(lines.iter().any(|y| (y - point.y).abs() < SLACK), "seed {seed}");
            }
            assert_eq!(route.label.is_some(), route.arrow.role == Role::Transitions, "seed {seed}");
        }
    });
}

#[test]
fn every_transition_is_drawn_or_listed() {
    for_random_diagrams(|seed, chart, diagram| {
        let labels = diagram.routes.iter().map(|route| &route.arrow.caption);
        let captions = labels.chain(diagram.shapes.iter().map(|shape| &shape.listed));
        let shown: HashSet<_> =
            captions.flat_map(|it| &it.entries).map(|entry| entry.transitions.clone()).collect();
        let alone = (0..chart.transitions.len()).map(|index| index..index + 1);
        let together = chart.choices.iter().map(|choice| choice.outcomes.clone());
        assert_eq!(shown, alone.chain(together).collect(), "seed {seed}");
    });
}

#[test]
fn far_transitions_are_listed_so_that_a_long_chain_stays_narrow() {
    let name = |at: usize| format!("S{at}");
    let states = (0..300).map(|at| json!({ "name": name(at), "kind": "plain", "initial": [] }));
    let ends = (1..300).flat_map(|at| [(at - 1, at), (at, 0)]);
    let arrow =
        |(from, to)| json!({ "source": name(from), "targets": [name(to)], "kind": "always" });
    let diagram = draw(&chart(states.collect(), vec![], ends.map(arrow).collect()));
    assert!(diagram.shapes[0].bounds.width < 1000., "{:?}", diagram.shapes[0].bounds);
    assert_eq!(diagram.shapes[300].listed.entries[0].lines, ["always => S0"]);
}
