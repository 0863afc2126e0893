//! The ways to get a machine, and whether each gives the one that was asked for.

use crate::case::{Trial, assert_same, for_each_chart};
use crate::context::{Cx, Token};
use crate::script::Failure;
use fsm_chart::chart::StateId;
use fsm_chart::interpret::Flaw;
use fsm_random::Sample;

/// The method that makes a machine.
#[derive(Clone, Debug, PartialEq)]
pub enum Opening {
    Start,
    New,
    StartIn(Vec<Goal>),
    PlaceIn(Vec<Goal>),
}

/// A target of `start_in` or `place_in`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// The state's place in written order.
    pub state: usize,
    /// Its first argument. Each further one is greater by 1.
    pub number: Option<u32>,
}

impl Opening {
    /// One that the machine has, though perhaps with bad targets.
    pub fn any(sample: &Sample, dice: &mut fastrand::Rng) -> Self {
        let extras = &sample.features.extras;
        match dice.u8(..4) {
            0 if extras.new => Self::New,
            1 if extras.start_in => Self::StartIn(goals(sample, dice)),
            2 if extras.start_in => Self::PlaceIn(goals(sample, dice)),
            _ => Self::Start,
        }
    }

    pub fn goals(&self) -> &[Goal] {
        match self {
            Self::Start | Self::New => &[],
            Self::StartIn(goals) | Self::PlaceIn(goals) => goals,
        }
    }
}

fn goals(sample: &Sample, dice: &mut fastrand::Rng) -> Vec<Goal> {
    let count = [0, 1, 1, 1, 2, 2, 2, 3, 3, 4][usize::from(dice.u8(..10))];
    let goal = |_| {
        let state = dice.u32(1..sample.parameters.len() as u32) as usize;
        let has_arguments = !sample.parameters[state].is_empty() && dice.u8(..5) > 0;
        Goal { state, number: has_arguments.then(|| dice.u32(..100)) }
    };
    (0..count).map(goal).collect()
}

/// Whether a message names this flaw, and no other state.
fn blames(message: &str, flaw: Flaw) -> bool {
    let (phrase, states) = match flaw {
        Flaw::Exclusive(first, second) => ("both", vec![first, second]),
        Flaw::LacksArguments(state) => ("without its arguments", vec![state]),
        Flaw::ArgumentsTwice(state) => ("twice", vec![state]),
    };
    let words = message.split(|it: char| !it.is_alphanumeric());
    let places = words.filter_map(|word| word.strip_prefix('S')?.parse().ok());
    let mut named = Vec::from_iter(places.map(StateId));
    named.sort();
    named.dedup();
    message.contains(phrase) && named == states
}

fn assert_refused(trial: &Trial, opening: &Opening, flaws: &[Flaw]) {
    let mut cx = Cx::new(0);
    let Err(Failure::BadTargets(error)) = (trial.case.start)(opening, &mut cx) else {
        panic!("{opening:?} was accepted despite {flaws:?}");
    };
    let message = error.to_string();
    assert!(flaws.iter().any(|&flaw| blames(&message, flaw)), "{opening:?}: {message}: {flaws:?}");
    assert_eq!((cx.log, Token::alive()), (Vec::new(), 0), "after {opening:?} was refused");
}

#[test]
fn good_targets_are_entered_and_bad_ones_are_refused_before_any_code_runs() {
    for_each_chart(
        |trial| trial.sample.features.extras.start_in,
        |trial| {
            let mut dice = fastrand::Rng::with_seed(0);
            for seed in 0..80 {
                let opening = Opening::any(&trial.sample, &mut dice);
                match trial.model.placement(opening.goals()) {
                    Err(flaws) => assert_refused(trial, &opening, &flaws),
                    Ok(_) if opening.goals().is_empty() && seed > 20 => {}
                    Ok(_) => {
                        let script = trial.model.improvise(seed, opening, 4, &trial.sample);
                        assert_same(script, |it| trial.interpreted(it), |it| trial.generated(it));
                    }
                }
            }
        },
    );
}
