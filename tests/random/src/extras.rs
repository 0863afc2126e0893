//! The parts of the language beyond a statechart whose transitions only test and act. As with the
//! other features, the generator writes different code for each mix of them.

use crate::dice::Dice;

/// What one chart may use of them. The default is none.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// `let` in guards and conditions.
    pub lets: bool,
    /// `try`.
    pub tries: bool,
    /// `=> match` and `=> if`.
    pub choices: bool,
    /// Labels and `reset!`.
    pub resets: bool,
    /// `error:`.
    pub error: bool,
    /// The kinds of code that can fail.
    pub failing: Vec<Piece>,
    /// `catch`.
    pub catch: bool,
    /// `#[fsm(start_in)]`.
    pub start_in: bool,
    /// `#[fsm(elapsed)]`.
    pub elapsed: bool,
    /// `#[fsm(new)]`.
    pub new: bool,
    /// `#[fsm(keep)]`.
    pub keep: bool,
    /// `resume` hooks.
    pub resume: bool,
    /// `#[fsm(tick = ..)]`.
    pub tick: bool,
    /// `await`, if the machine is async.
    pub awaits: bool,
}

/// A kind of code that can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A guard, or the condition of `when`.
    Guard,
    /// A `try`.
    Try,
    /// A scrutinee, a condition or an arm's guard.
    Choice,
    /// A `do` block.
    Block,
    /// An `enter` hook.
    Enter,
    /// An `exit` hook.
    Exit,
    /// A hook of `update`, a phase or `resume`.
    Frame,
}

impl Extras {
    /// The richness goes round with the turn, at another pace than that of the other features.
    pub(crate) fn new(turn: u64) -> Self {
        let extras =
            Self::of([90, 25, 55, 0, 0, 90, 40][(turn % 7) as usize], &mut Dice::new(!turn));
        Self { tick: turn % 5 == 1, awaits: turn % 4 != 3, ..extras }
    }

    pub(crate) fn of(richness: usize, dice: &mut Dice) -> Self {
        use Piece::*;
        let error = richness > 0 && dice.percent(richness / 2 + 30);
        let failing = failing(error, dice);
        Self {
            lets: dice.percent(richness),
            tries: dice.percent(richness) || failing == [Try],
            choices: dice.percent(richness) || failing == [Choice],
            resets: dice.percent(richness),
            error,
            failing,
            catch: error && dice.percent(60),
            start_in: dice.percent(richness),
            elapsed: dice.percent(richness / 2),
            new: richness > 0 && dice.percent(15),
            keep: dice.percent(richness / 2 + 15),
            resume: dice.clone().fork().percent(richness / 2),
            tick: false,
            awaits: false,
        }
    }

    /// Decides anew whether there is an `error:`, and what goes with it.
    pub(crate) fn allow_errors(&mut self, error: bool, dice: &mut Dice) {
        self.error = error;
        self.failing = failing(error, dice);
        self.catch = error && dice.percent(75);
    }
}

fn failing(error: bool, dice: &mut Dice) -> Vec<Piece> {
    use Piece::*;
    let all = [Guard, Try, Choice, Block, Enter, Exit, Frame];
    match dice.below(6) {
        _ if !error => Vec::new(),
        0 => vec![Guard, Try, Choice],
        1 => vec![Block, Enter, Exit, Frame],
        2 => vec![dice.pick(&all)],
        3 => all.into_iter().filter(|_| dice.percent(50)).collect(),
        _ => all.to_vec(),
    }
}
