//! Seeded random charts with every feature of the language, as the input of an `fsm!`.
//!
//! A seed fixes the [`Features`], the states and the transitions. A [`Dressing`] then says how much
//! user code goes with them. That code is made of [`Snippet`]s, which a test can also interpret,
//! and it calls the few helpers that `fsm-properties` defines. [`Sample::with_extras`] mixes in
//! bindings, choices, errors and the other [`Extras`].
//!
//! The machine is named `M`, and the state at place `n` in written order, counting from 1, is `Sn`.
//! Every chart is free of errors. It allows all lints, which many charts would set off.

mod binding;
mod dice;
mod extras;
mod features;
mod fields;
mod rules;
mod snippet;
mod tailor;
mod transition;
mod tree;
mod work;
mod write;

pub use binding::{Clause, Escape, Mould, Offer, Roll, Variable, Wrapping};
pub use extras::{Extras, Piece};
pub use features::{Events, Features, PHASES, Shape, Signal, VARIANTS};
pub use snippet::{Note, Read, Snippet, Statement, Test};
pub use tailor::Dressing;

use dice::Dice;

/// One random chart.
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

    fn of(seed: u64, dressing: Dressing, extras: Extras) -> Self {
        let mut dice = Dice::new(seed);
        let features = Features::new(seed, extras, &mut dice);
        let mut tree = tree::Tree::grow(&features, &mut dice);
        rules::add(&mut tree, &features, &mut dice);
        if features.fields && dressing != Dressing::Bare {
            fields::add(&mut tree, &mut dice);
        }
        let mut tailor = tailor::Tailor::new(&tree, &features, dressing, dice);
        let source = write::machine(&mut tailor);
        let snippets = tailor.snippets;
        let has_goto = tree.states.iter().any(|state| !state.gotos.is_empty());
        let parameters = tree.states.iter().map(|state| {
            state.fields.iter().filter(|it| !it.has_default).map(|it| it.is_counted).collect()
        });
        Self { source, snippets, has_goto, parameters: parameters.collect(), features }
    }
}
