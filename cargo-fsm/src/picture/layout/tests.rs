//! Random charts are drawn with nothing on top of anything else.

use super::{Direction, Drawing, Point, Rect, Route, draw};
use crate::picture::figure::{Figure, NodeId};
use crate::picture::recorded;
use crate::recording::{self, Chart};
use serde_json::{Value, json};
use std::collections::BTreeSet;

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
    let count = random.usize(1..if seed.is_multiple_of(4) { 40 } else { 16 });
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
        json!({ "source": source, "targets": targets, "kind": "on", "subject": "Ev ".repeat([1, 1, 1, 4, 13][random.usize(..5)]) })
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

const SLACK: f64 = 0.1;

fn overlap(a: Rect, b: Rect) -> bool {
    let across = a.x + SLACK < b.x + b.width && b.x + SLACK < a.x + a.width;
    across && a.y + SLACK < b.y + b.height && b.y + SLACK < a.y + a.height
}

fn encloses(outer: Rect, inner: Rect) -> bool {
    let across =
        outer.x <= inner.x + SLACK && inner.x + inner.width <= outer.x + outer.width + SLACK;
    across && outer.y <= inner.y + SLACK && inner.y + inner.height <= outer.y + outer.height + SLACK
}

fn spanned(a: Point, b: Point) -> Rect {
    Rect { x: a.x.min(b.x), y: a.y.min(b.y), width: (a.x - b.x).abs(), height: (a.y - b.y).abs() }
}

fn holds(figure: &Figure, outer: NodeId, inner: NodeId) -> bool {
    figure.lineage(inner).any(|node| node == outer)
}

fn states_lie_within_their_parents_and_apart_from_the_rest(figure: &Figure, drawing: &Drawing) {
    for (a, outer) in drawing.shapes.iter().enumerate() {
        assert!(encloses(outer.bounds, outer.title));
        for (b, inner) in drawing.shapes.iter().enumerate().skip(a + 1) {
            assert_eq!(overlap(outer.bounds, inner.bounds), holds(figure, a, b));
            assert_eq!(encloses(outer.bounds, inner.bounds), holds(figure, a, b));
            assert!(!overlap(outer.title, inner.bounds));
        }
    }
}

fn no_arrow_or_label_covers_any_text_or_an_unrelated_state(figure: &Figure, drawing: &Drawing) {
    for (at, route) in drawing.routes.iter().enumerate() {
        let (own, others): (Vec<_>, Vec<_>) =
            drawing.labels.iter().partition(|it| it.routes.contains(&at));
        let mut forbidden: Vec<_> = others.iter().map(|label| label.bounds).collect();
        for (node, shape) in drawing.shapes.iter().enumerate() {
            let is_related = [route.from, route.to].iter().any(|&end| holds(figure, node, end));
            forbidden.push(if is_related && shape.has_children {
                shape.title
            } else {
                shape.bounds
            });
        }
        let pieces: Vec<_> = route.points.array_windows().map(|&[a, b]| spanned(a, b)).collect();
        for &piece in pieces.iter().chain(own.iter().map(|label| &label.bounds)) {
            assert!(!forbidden.iter().any(|&it| overlap(piece, it)), "{piece:?}");
        }
        assert!(pieces.iter().all(|piece| piece.width.min(piece.height) < SLACK), "{pieces:?}");
        assert_eq!(own.len(), usize::from(!route.caption.entries.is_empty()));
        assert!(own.iter().all(|label| pieces.iter().any(|&it| overlap(it, label.bounds))));
    }
}

fn arrows_run_from_their_sources_to_their_targets(drawing: &Drawing) {
    for route in &drawing.routes {
        let (tail, head) = (route.points[0], route.points[route.points.len() - 1]);
        for (point, node) in [(tail, route.from), (head, route.to)] {
            let (bounds, point) = (drawing.shapes[node].bounds, spanned(point, point));
            assert!(encloses(bounds, point) && !overlap(bounds, point), "{point:?} {bounds:?}");
        }
    }
}

fn only_arrows_with_an_end_in_common_run_together(drawing: &Drawing) {
    let pieces =
        |route: &Route| Vec::from_iter(route.points.array_windows().map(|&[a, b]| spanned(a, b)));
    let run_together = |a: &Rect, b: &Rect| {
        let across = (a.x + a.width).min(b.x + b.width) - a.x.max(b.x);
        let down = (a.y + a.height).min(b.y + b.height) - a.y.max(b.y);
        across.min(down) > -1. && across.max(down) > 1.
    };
    let all: Vec<_> = drawing.routes.iter().map(|route| (route, pieces(route))).collect();
    for (at, (a, own)) in all.iter().enumerate() {
        for (_, other) in all[..at].iter().filter(|(b, _)| a.from != b.from && a.to != b.to) {
            for piece in own {
                assert!(!other.iter().any(|it| run_together(piece, it)), "{piece:?} {other:?}");
            }
        }
    }
}

fn regions_are_in_written_order(figure: &Figure, drawing: &Drawing) {
    for parent in 0..figure.nodes.len() {
        let children =
            (0..figure.nodes.len()).filter(|&it| figure.nodes[it].parent == Some(parent));
        let regions = children.filter(|&it| figure.is_region(it));
        let all: Vec<_> = regions.map(|it| drawing.shapes[it].bounds).collect();
        let is_one_row = all.is_sorted_by(|a, b| a.x + a.width < b.x);
        let follows =
            |a: &Rect, b: &Rect| a.y + a.height < b.y || a.y == b.y && a.x + a.width < b.x;
        assert!(is_one_row || all.is_sorted_by(follows), "{all:?}");
    }
}

fn every_transition_is_drawn_or_listed(chart: &Chart, drawing: &Drawing) {
    let labels = drawing.labels.iter().map(|label| &label.caption);
    let captions = labels.chain(drawing.shapes.iter().map(|shape| &shape.listed));
    let shown = captions.flat_map(|it| &it.entries).flat_map(|it| it.phrase.transitions.clone());
    assert_eq!(shown.collect::<BTreeSet<_>>(), (0..chart.transitions.len()).collect());
}

fn checked_drawing(chart: &Chart, direction: Option<Direction>) -> Drawing {
    let figure = recorded::figure(chart);
    let drawing = draw(&figure, direction);
    states_lie_within_their_parents_and_apart_from_the_rest(&figure, &drawing);
    no_arrow_or_label_covers_any_text_or_an_unrelated_state(&figure, &drawing);
    arrows_run_from_their_sources_to_their_targets(&drawing);
    only_arrows_with_an_end_in_common_run_together(&drawing);
    regions_are_in_written_order(&figure, &drawing);
    every_transition_is_drawn_or_listed(chart, &drawing);
    drawing
}

#[test]
fn nothing_lies_on_anything_else_in_random_charts() {
    for seed in 0..120 {
        println!("seed {seed}");
        let direction = [None, None, None, Some(Direction::Down), Some(Direction::Right)];
        checked_drawing(&random_chart(seed), direction[seed as usize % direction.len()]);
    }
}

/// States in groups of this size, or with 1 in no groups, with arrows between these of them.
fn numbered(
    count: usize,
    group: usize,
    ends: impl Iterator<Item = (usize, usize, usize)>,
) -> Chart {
    let name = |at: usize| format!("State{at}");
    let state = |at: usize| {
        let parent = (!at.is_multiple_of(group)).then(|| name(at - at % group));
        json!({ "name": name(at), "parent": parent, "kind": "plain", "initial": [] })
    };
    let arrow = |(from, to, event)| json!({ "source": name(from), "targets": [name(to)], "kind": "on", "subject": format!("Event{event}") });
    chart((0..count).map(state).collect(), vec![], ends.map(arrow).collect())
}

#[test]
fn forty_states_fit_a_screen_at_full_size() {
    let mut random = fastrand::Rng::with_seed(1);
    for (group, more_arrows) in [(1, 0), (1, 30), (8, 0), (8, 20), (40, 10)] {
        let ring = (0..40).map(|at| (at, (at + 1) % 40, at));
        let more = (0..more_arrows).map(|at| (random.usize(..40), random.usize(..40), at));
        let chart = numbered(40, group, ring.chain(more));
        let Rect { width, height, .. } = checked_drawing(&chart, None).shapes[0].bounds;
        assert!(width <= 1600. && height <= 900., "{group}, {more_arrows}: {width} by {height}");
    }
}

#[test]
fn arrows_that_say_the_same_share_a_label() {
    let ends = (1..6).flat_map(|at| [(at - 1, at, at), (at, 0, 0)]);
    let drawing = checked_drawing(&numbered(6, 1, ends), None);
    let shared = drawing.labels.iter().map(|label| &label.caption.entries[0].phrase.transitions);
    assert_eq!(shared.filter(|it| it.len() > 1).collect::<Vec<_>>(), [&[1, 3, 5, 7, 9]]);
}

#[test]
fn far_transitions_are_listed_so_that_a_long_chain_stays_narrow() {
    let ends = (1..300).flat_map(|at| [(at - 1, at, 0), (at, 0, at)]);
    let figure = recorded::figure(&numbered(300, 1, ends));
    let tree = super::Tree::new(&figure);
    let drawing = super::arrange(&figure, super::Search::new(&tree).styles(&[Direction::Down], 0));
    assert!(drawing.shapes[0].bounds.width < 1000., "{:?}", drawing.shapes[0].bounds);
    assert_eq!(drawing.shapes[300].listed.entries[0].lines, ["on Event299 => State0"]);
}
