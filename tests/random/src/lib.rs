//! Seeded random charts with every feature of the language, as the input of an `fsm!`.
//!
//! A seed fixes the [`Features`], the states and the transitions. A [`Dressing`] then says how much
//! user code goes with them. That code is made of [`Snippet`]s, which a test can also interpret,
//! and it calls the few helpers that `fsm-properties` defines. [`Sample::with_extras`] mixes in
//! bindings, choices, errors and the other [`Extras`].
//!
//! The machine is named `M`, and the state at place `n` in written order, counting from 1, is `Sn`.
//! The children of [`Sample::with_children`] count on from a multiple of [`PLACES`].
//! Every chart is free of errors. It allows all lints, which many charts would set off.

mod binding;
mod dice;
mod extras;
mod family;
mod features;
mod fields;
mod keep;
mod outline;
mod patch;
mod rules;
mod snippet;
mod tailor;
mod transition;
mod tree;
mod work;
mod write;

pub use binding::{Clause, Escape, Mould, Offer, Roll, Variable, Wrapping};
pub use extras::{Extras, Piece};
pub use family::{Family, PLACES};
pub use features::{Events, Features, PHASES, Shape, Signal, VARIANTS};
pub use patch::Patch;
pub use snippet::{Note, Read, Snippet, Statement, Test};
pub use tailor::Dressing;

use dice::Dice;

/// One random chart.
#[derive(Clone)]
pub struct Sample {
    /// What goes between the braces of `fsm!`.
    pub source: String,
    /// What it may use.
    pub features: Features,
    /// Each piece of user code in the source.
    pub snippets: Vec<Snippet>,
    /// Whether it has a `goto` item.
    pub has_goto: bool,
    /// For the body and each state, whether each field without a default is a `Token`.
    pub parameters: Vec<Vec<bool>>,
    /// The machines that it runs, in written order.
    pub children: Vec<Child>,
    base: usize,
    outline: outline::Outline,
}

/// A machine that a random chart runs.
#[derive(Clone)]
pub struct Child {
    /// The place of the state that runs it.
    pub state: usize,
    /// Its name there.
    pub name: String,
    /// Its chart.
    pub sample: Sample,
    /// The text of the `run`.
    item: String,
}

impl Sample {
    /// The chart of a seed, which is the same on every platform. It has no [`Extras`].
    pub fn new(seed: u64, dressing: Dressing) -> Self {
        Self::of(seed, dressing, Extras::default())
    }

    /// The same with a mix of [`Extras`], which differs between dressings and is sometimes empty.
    pub fn with_extras(seed: u64, dressing: Dressing) -> Self {
        Self::of(seed, dressing, Extras::new(seed.wrapping_mul(3).wrapping_add(dressing as u64)))
    }

    /// A parent with one or two children, which may each have one more.
    pub fn with_children(seed: u64, family: Family) -> Self {
        let mut dice = Dice::new(seed.wrapping_mul(2).wrapping_add(family as u64));
        let features = family::head(seed, family, &mut dice);
        Self::grow(features, 0, Vec::new(), dice.pick(family.dressings()), dice)
    }

    /// The machine's name.
    pub fn name(&self) -> String {
        write::name(self.base)
    }

    /// It, and all machines that run below it.
    pub fn members(&self) -> Vec<&Self> {
        let below = self.children.iter().flat_map(|child| child.sample.members());
        [self].into_iter().chain(below).collect()
    }

    /// What goes between the braces of an `fsm!` for the whole family.
    pub fn whole_source(&self) -> String {
        self.members().iter().map(|it| it.source.as_str()).collect()
    }

    /// The same with the states of each child in place of its `run`, if the family is inlinable.
    pub fn inlined(&self) -> Option<Self> {
        self.features.is_inlinable().then(|| Self {
            source: self.inline(&self.source),
            snippets: self.members().iter().flat_map(|it| it.snippets.clone()).collect(),
            children: Vec::new(),
            ..self.clone()
        })
    }

    fn inline(&self, text: &str) -> String {
        let mut lines = Vec::new();
        for line in text.lines().filter(|line| line.trim() != write::FORWARD_ALL) {
            match self.children.iter().find(|child| child.item == line.trim()) {
                None => lines.push(line.to_owned()),
                Some(Child { item, sample, .. }) => {
                    let states = sample.inline(&sample.outline.body.text());
                    lines.extend(states.lines().map(|it| line.replace(item, it)));
                }
            }
        }
        lines.join("\n") + "\n"
    }

    fn of(seed: u64, dressing: Dressing, extras: Extras) -> Self {
        let mut dice = Dice::new(seed);
        Self::grow(Features::new(seed, extras, &mut dice), 0, Vec::new(), dressing, dice)
    }

    fn grow(
        features: Features,
        base: usize,
        lent: Vec<fields::Field>,
        dressing: Dressing,
        mut dice: Dice,
    ) -> Self {
        let mut tree = tree::Tree::grow(&features, base, &mut dice);
        while !family::suits(&tree, &features) {
            tree = tree::Tree::grow(&features, base, &mut dice);
        }
        tree.states[tree::ROOT].fields = lent;
        family::adopt(&mut tree, &features, &mut dice);
        if features.extras.keep {
            keep::add(&mut tree, &mut dice);
        }
        rules::add(&mut tree, &features, &mut dice);
        keep::add_round_trips(&mut tree, &features, &mut dice);
        if features.fields && dressing != Dressing::Bare {
            fields::add(&mut tree, &mut dice);
        }
        family::lend(&mut tree, &mut dice);
        let children = tree.states.iter().enumerate().filter_map(|(id, state)| {
            let run = state.run.as_ref()?;
            let sample =
                Self::grow(run.features.clone(), run.base, run.lent.clone(), dressing, dice.fork());
            Some(Child { state: base + id, name: run.name(), item: write::run(run), sample })
        });
        let children = children.collect();
        let mut tailor = tailor::Tailor::new(&tree, &features, dressing, dice);
        let outline = write::machine(&mut tailor);
        let source = outline.text();
        let snippets = tailor.snippets;
        let has_goto = tree.states.iter().any(|state| !state.gotos.is_empty());
        let parameters = tree.states.iter().map(|state| {
            state.fields.iter().filter(|it| !it.has_default).map(|it| it.is_counted).collect()
        });
        let parameters = parameters.collect();
        Self { source, snippets, has_goto, parameters, features, children, base, outline }
    }
}
