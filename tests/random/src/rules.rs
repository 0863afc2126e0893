//! The transitions of a random chart, before they have any code.

use crate::dice::Dice;
use crate::features::{Events, Features};
use crate::tree::{Kind, Node, ROOT, Tree};

pub struct Rule {
    pub trigger: Trigger,
    /// The alternatives of `on`, `ignore`, `forward` or `defer`.
    pub patterns: Vec<Pattern>,
    pub is_guarded: bool,
    /// The name of its timer.
    pub label: Option<String>,
    /// There are several if it has a choice.
    pub outcomes: Vec<Outcome>,
}

pub struct Outcome {
    pub targets: Vec<Node>,
    pub external: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    On,
    Ignore,
    Forward,
    Defer,
    DeferFor,
    After,
    Every,
    When,
    WhenFor,
    Always,
    Done,
    Catch,
    Await,
}

impl Trigger {
    /// Whether anything can follow its guard.
    pub fn has_sequel(self) -> bool {
        !matches!(self, Self::Ignore | Self::Forward | Self::Defer | Self::DeferFor)
    }

    /// Whether its first stage must leave no trace. A family settles machine by machine, so it asks
    /// each `always` more or less often than one machine would.
    pub fn must_be_pure(self, features: &Features) -> bool {
        self == Self::Always && features.is_inlinable()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    Any,
    Variant(usize),
    /// A variant with just this payload.
    Exactly(usize, usize),
}

pub fn add(tree: &mut Tree, features: &Features, dice: &mut Dice) {
    let menu = menu(features);
    for source in tree.all() {
        let state = &tree.states[source];
        if state.kind == Kind::Final || source == ROOT && features.has_bare_body() {
            continue;
        }
        let count = match state.children.is_empty() {
            true => 1 + dice.below(features.transitions),
            false => dice.below(features.transitions + 1).min(dice.below(features.transitions + 2)),
        };
        let mut triggers: Vec<_> = (0..count).map(|_| dice.pick(&menu)).collect();
        if source != ROOT && can_finish(tree, source) {
            triggers.extend((0..dice.pick(&[0, 1, 1, 1, 2])).map(|_| Trigger::Done));
        }
        if features.is_child && state.children.is_empty() && tree.may_start_in(source) {
            // A child is often stopped early, so it must have something to do from the start.
            triggers.extend([Trigger::On, Trigger::After]);
            triggers.extend(features.when.then_some(Trigger::When));
        }
        if state.run.is_some() && !features.is_inlinable() {
            triggers.extend((0..dice.pick(&[1, 2, 2, 3])).map(|_| Trigger::Forward));
        }
        while features.extras.catch && dice.percent(if source == ROOT { 50 } else { 25 }) {
            triggers.push(Trigger::Catch);
        }
        if features.extras.new && tree.may_start_in(source) {
            triggers.retain(|it| !matches!(it, Trigger::Always | Trigger::Done));
        }
        let mut rules: Vec<_> =
            triggers.into_iter().map(|it| rule(tree, source, it, features, dice)).collect();
        if state.run.is_some() && dice.percent(60) {
            rules.push(staying(tree, source, features, dice));
        }
        if features.extras.resets {
            label(&mut rules, tree.base + tree.lineage(source).count(), dice);
        }
        tree.states[source].rules = rules;
        if features.goto && dice.percent(if source == ROOT { 60 } else { 20 }) {
            tree.states[source].gotos = tree.all().skip(1).filter(|_| dice.percent(25)).collect();
        }
    }
}

/// A timer that lets the state's child run on, and so gives it cause to settle with its parent.
fn staying(tree: &Tree, source: usize, features: &Features, dice: &mut Dice) -> Rule {
    let outcomes = vec![Outcome { targets: Vec::new(), external: false }];
    Rule { outcomes, ..rule(tree, source, Trigger::Every, features, dice) }
}

/// States of one depth share their labels, as they may.
fn label(rules: &mut [Rule], depth: usize, dice: &mut Dice) {
    let is_timer = |it| matches!(it, Trigger::After | Trigger::Every | Trigger::WhenFor);
    for (at, rule) in rules.iter_mut().filter(|rule| is_timer(rule.trigger)).enumerate() {
        rule.label = dice.percent(75).then(|| format!("t{depth}_{at}"));
    }
}

/// The triggers to choose from, each as often as it should be chosen.
fn menu(features: &Features) -> Vec<Trigger> {
    let has_events = features.events != Events::None;
    let weights = [
        (Trigger::On, has_events, 18),
        (Trigger::Ignore, has_events, 1),
        (Trigger::Defer, features.defer, 3),
        (Trigger::DeferFor, features.defer && features.timers, 3),
        (Trigger::After, features.timers, 4),
        (Trigger::Every, features.timers, 2),
        (Trigger::When, features.when, 3),
        (Trigger::WhenFor, features.when && features.timers, 3),
        (Trigger::Always, features.always, 3),
        (Trigger::Await, features.has_awaits(), 10),
    ];
    weights.into_iter().filter(|it| it.1).flat_map(|(it, _, weight)| vec![it; weight]).collect()
}

fn can_finish(tree: &Tree, state: usize) -> bool {
    let mut children = tree.states[state].children.iter();
    match tree.states[state].kind {
        Kind::Parallel => children.all(|&region| can_finish(tree, region)),
        _ if tree.states[state].run.as_ref().is_some_and(|it| it.features.finishes) => true,
        _ => children.any(|&child| tree.states[child].kind == Kind::Final),
    }
}

pub fn rule(
    tree: &Tree,
    source: usize,
    trigger: Trigger,
    features: &Features,
    dice: &mut Dice,
) -> Rule {
    use Trigger::*;
    let (target_chance, guard_chance) = match trigger {
        Ignore | Defer | DeferFor => (0, 25),
        Forward => (0, 40),
        On | After | Done | Catch | Await => (82, 30),
        Every => (35, 30),
        When | WhenFor => (75, 100),
        Always if features.is_inlinable() => (92, 100),
        Always => (92, 90),
    };
    let has_patterns = matches!(trigger, On | Ignore | Forward | Defer | DeferFor);
    let targets = |dice: &mut Dice| match dice.percent(target_chance) {
        true => targets(tree, source, trigger, features, dice),
        false => Vec::new(),
    };
    let outcome = |targets: Vec<Node>, dice: &mut Dice| Outcome {
        external: features.far_targets && !targets.is_empty() && dice.percent(15),
        targets,
    };
    let first = targets(dice);
    let patterns = match trigger {
        Forward if dice.percent(50) => vec![Pattern::Any],
        _ if has_patterns => patterns(features, dice),
        _ => Vec::new(),
    };
    let is_guarded = dice.percent(guard_chance);
    let mut outcomes = vec![outcome(first, dice)];
    let may_choose = trigger.has_sequel() && !trigger.must_be_pure(features);
    if features.extras.choices && may_choose && dice.percent(25) {
        for _ in 0..dice.pick(&[1, 1, 1, 2, 2, 4]) {
            outcomes.push(outcome(targets(dice), dice));
        }
    }
    Rule { trigger, patterns, is_guarded, label: None, outcomes }
}

fn targets(
    tree: &Tree,
    source: usize,
    trigger: Trigger,
    features: &Features,
    dice: &mut Dice,
) -> Vec<Node> {
    let is_polled = matches!(trigger, Trigger::Always | Trigger::When | Trigger::WhenFor);
    let can_rest = is_polled && dice.percent(50);
    let inner = dice.any(&tree.nodes_inside(source)).filter(|_| can_rest);
    let mut targets = vec![inner.unwrap_or_else(|| target(tree, source, features, dice))];
    if features.far_targets {
        tree.add_targets(&mut targets, &tree.nodes_inside(ROOT), dice);
    }
    targets
}

fn target(tree: &Tree, source: usize, features: &Features, dice: &mut Dice) -> Node {
    let parent = tree.states[source].parent.unwrap_or(ROOT);
    let runners =
        Vec::from_iter(tree.all().filter(|&it| tree.states[it].run.is_some() && it != source));
    if let Some(runner) = dice.any(&runners).filter(|_| dice.percent(30)) {
        return Node::State(runner);
    }
    if features.finishes && dice.percent(15) {
        return Node::State(tree.states.len() - 1);
    }
    let nodes = match dice.below(if features.far_targets { 10 } else { 6 }) {
        // Where each region keeps to itself, the generator can run one after another.
        0..6 if tree.is_region(source) && !features.far_targets => tree.nodes_inside(source),
        0..4 => {
            let siblings = tree.states[parent].children.iter().filter(|&&it| it != source);
            siblings.map(|&it| Node::State(it)).collect()
        }
        4 => tree.nodes_inside(source),
        5 => tree.nodes_inside(parent),
        6 => tree.lineage(source).filter(|&it| it != ROOT).map(Node::State).collect(),
        7 if !tree.histories.is_empty() => (0..tree.histories.len()).map(Node::History).collect(),
        _ => tree.nodes_inside(ROOT),
    };
    let chosen = dice.any(&nodes).filter(|&node| !tree.finishes(node) || dice.percent(50));
    chosen.unwrap_or(Node::State(source.max(1)))
}

fn patterns(features: &Features, dice: &mut Dice) -> Vec<Pattern> {
    if dice.percent(4) {
        return vec![Pattern::Any];
    }
    let mut variants: Vec<_> =
        (0..dice.pick(&[1, 1, 1, 1, 2, 3])).map(|_| dice.pick(&features.variants)).collect();
    variants.sort_unstable();
    variants.dedup();
    let patterns = variants.into_iter().map(|variant| {
        if features.events.has_payload(variant) && dice.percent(25) {
            Pattern::Exactly(variant, dice.below(3))
        } else {
            Pattern::Variant(variant)
        }
    });
    patterns.collect()
}
