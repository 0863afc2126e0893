//! What a transition does before it leaves: bind, `try` and choose.

use super::{Chart, StateId, Transition, TransitionId, Trigger, unraw};
use crate::code::{Binding, Code, PatternFacts};
use proc_macro2::{Span, TokenStream};

/// The parts of a transition that run in the first stage of a step, past its pattern.
///
/// Each outcome of a `match` or `if` is a transition of its own, with the same trigger and guard. They
/// follow one another in the chart. The first is their *head*: it alone has this, and any timer.
#[derive(Default)]
pub struct Work {
    /// Whether it binds the result of an `await`.
    pub binds_result: bool,
    /// The guard, split at each `&&` beside a `let`. It is empty if the guard has no `let`.
    pub clauses: Vec<Clause>,
    /// The `try` block, braces included.
    pub statements: Option<Code>,
    /// The `match` or `if` after `=>`.
    pub choice: Option<Choice>,
}

/// One part of a chain of `&&`.
pub struct Clause {
    /// What stands between `let` and `=`. Without it the value is a `bool`.
    pub pattern: Option<Binder>,
    /// The expression.
    pub value: Code,
}

/// A pattern of Rust's own.
#[derive(Clone)]
pub struct Binder {
    /// As written.
    pub tokens: TokenStream,
    /// Its first token.
    pub span: Span,
    /// What it binds and matches.
    pub scan: PatternFacts,
}

/// What follows `=>`, in a transition that chooses. The leaves are its outcomes.
pub enum Choice<Outcome = TransitionId> {
    /// A target, a block or both.
    Outcome(Outcome),
    /// `match`.
    Match {
        /// What is matched.
        scrutinee: Code,
        /// At least one.
        arms: Vec<Arm<Outcome>>,
    },
    /// `if`.
    If {
        /// The whole condition.
        condition: Code,
        /// The same as [`Work::clauses`] has it.
        clauses: Vec<Clause>,
        /// What follows if it holds, and what follows `else`.
        branches: Box<[Choice<Outcome>; 2]>,
    },
}

/// An arm of a `match`.
pub struct Arm<Outcome = TransitionId> {
    /// Its pattern.
    pub pattern: Binder,
    /// The expression after `if`.
    pub guard: Option<Code>,
    /// What the `let`s of that expression bind.
    pub guard_bindings: Vec<Binding>,
    /// What follows `=>`.
    pub choice: Choice<Outcome>,
    /// Its last token.
    pub end: Span,
}

/// How a choice leads to one of its outcomes.
pub struct Case {
    /// The outcome's first token.
    pub span: Span,
    /// The outermost choice, such as `match brain.pick()` or `if cornered`.
    pub question: String,
    /// The way from there, such as `Move::Beam if *charged`, `else` or `Move::Run, if cornered`.
    pub answer: String,
}

impl<Outcome> Choice<Outcome> {
    /// Its scrutinees, conditions and arms' guards, in written order.
    pub fn code(&self) -> Vec<&Code> {
        match self {
            Self::Outcome(_) => Vec::new(),
            Self::Match { scrutinee, arms } => {
                let mut code = vec![scrutinee];
                for arm in arms {
                    code.extend(&arm.guard);
                    code.append(&mut arm.choice.code());
                }
                code
            }
            Self::If { condition, branches, .. } => {
                [vec![condition], branches[0].code(), branches[1].code()].concat()
            }
        }
    }
}

impl Work {
    /// Whether the transition has no more than a plain guard.
    pub fn is_empty(&self) -> bool {
        !self.binds_result
            && self.clauses.is_empty()
            && self.statements.is_none()
            && self.choice.is_none()
    }

    /// The code that runs once the guard has passed: `try`, then that of the choice.
    pub fn code(&self) -> Vec<&Code> {
        let mut code = Vec::from_iter(&self.statements);
        code.extend(self.choice.iter().flat_map(Choice::code));
        code
    }
}

impl Transition {
    /// Whether the first stage of its step can end in an error. Ask this of a head.
    pub fn may_fail_early(&self) -> bool {
        self.first_stage().iter().any(|code| code.flow.may_fail)
    }

    /// All the code that a head may run before its step begins: the guard, a duration after `for`,
    /// `try`, and that of the choice.
    pub fn first_stage(&self) -> Vec<&Code> {
        let mut code = Vec::from_iter(&self.guard);
        if let Trigger::When(Some(delay)) | Trigger::Defer(_, Some(delay)) = &self.trigger {
            code.extend(delay.code());
        }
        code.append(&mut self.work.code());
        code
    }
}

impl Chart {
    /// The outcomes of the choice that a transition belongs to, or else the transition alone.
    pub fn outcomes(&self, id: TransitionId) -> impl Iterator<Item = TransitionId> + Clone {
        let head = self[id].head;
        (head.0..self.transitions.len())
            .map(TransitionId)
            .take_while(move |&it| self[it].head == head)
    }

    /// Whether a transition has no choice, or is the first outcome of one.
    pub fn is_head(&self, id: TransitionId) -> bool {
        self[id].head == id
    }

    /// A state's own transitions as they are written, so one for each choice.
    pub fn heads(&self, state: StateId) -> impl DoubleEndedIterator<Item = TransitionId> + Clone {
        self[state].transitions.iter().copied().filter(|&id| self.is_head(id))
    }

    /// What a transition does before it leaves, whichever outcome of a choice it is.
    pub fn work(&self, id: TransitionId) -> &Work {
        &self[self[id].head].work
    }

    /// All the code that runs after a head's guard, in any outcome. It starts with any `try`.
    pub fn later_code(&self, head: TransitionId) -> Vec<&Code> {
        let mut code = self[head].work.code();
        code.extend(self.outcomes(head).flat_map(|id| self[id].actions()));
        code
    }

    /// The timer that `reset!` means by an unrawed label, in the code of a state.
    pub fn timer_labelled(&self, state: StateId, label: &str) -> Option<TransitionId> {
        let mut in_sight = self.lineage(state).flat_map(|outer| self.heads(outer));
        in_sight.find(|&id| self[id].label.as_ref().is_some_and(|it| unraw(it) == label))
    }

    /// The timers that a piece of a state's code may reset, each once.
    pub fn resets(&self, state: StateId, code: &Code) -> Vec<TransitionId> {
        let mut timers = Vec::new();
        for label in code.calls.iter().filter_map(|call| call.label()) {
            let timer = self.timer_labelled(state, &unraw(&label));
            timers.extend(timer.filter(|timer| !timers.contains(timer)));
        }
        timers
    }
}
