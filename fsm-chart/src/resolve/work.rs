//! Resolves what follows a trigger, and makes a list of a choice's outcomes.

use super::code::Place;
use super::{Resolver, all, transpose};
use crate::chart::{Arm, Binding, Case, Choice, Clause, StateId, Target, TransitionId, Work};
use crate::code::{Code, text};
use crate::syntax::{Effect, Guard};

/// What sets one outcome apart from the others of its transition.
pub(super) struct Outcome {
    pub case: Option<Case>,
    pub bindings: Vec<Binding>,
    pub targets: Vec<Target>,
    pub external: bool,
    pub block: Option<Code>,
}

/// The way from a trigger to some point of its choice.
#[derive(Clone, Default)]
struct Way {
    bindings: Vec<Binding>,
    question: Option<String>,
    answers: Vec<String>,
}

impl Way {
    /// One step further. The outermost question is left out of the answer.
    fn then(&self, question: String, inner_answer: String, outer_answer: &str) -> Self {
        let mut way = self.clone();
        way.answers.push(if way.question.is_some() {
            inner_answer
        } else {
            outer_answer.to_owned()
        });
        way.question.get_or_insert(question);
        way
    }

    fn bind(&mut self, clauses: &[Clause]) {
        let patterns = clauses.iter().filter_map(|clause| clause.pattern.as_ref());
        self.bindings.extend(patterns.flat_map(|pattern| pattern.scan.bindings.clone()));
    }
}

impl Resolver {
    /// The guard, the work and the outcomes of a transition, which are to be the chart's next.
    pub(super) fn work(
        &mut self,
        source: StateId,
        guard: Option<Guard>,
        statements: Option<Code>,
        choice: Choice<Effect>,
    ) -> Option<(Option<Code>, Work, Vec<Outcome>)> {
        let (mut way, mut outcomes) = (Way::default(), Vec::new());
        let (guard, clauses) = guard.map(|it| (it.whole, it.clauses)).unzip();
        let clauses = self.clauses(clauses.unwrap_or_default());
        way.bind(&clauses);
        way.bindings.extend(statements.iter().flat_map(Code::variables));
        let guard = guard.map(|guard| self.guard(guard, source));
        let statements = statements.map(|code| self.code(code, Place::Try, source));
        let choice = self.choice(source, choice, way, &mut outcomes);
        let choice = Some(choice?).filter(|it| !matches!(it, Choice::Outcome(_)));
        let work = Work { clauses, statements: transpose(statements)?, choice };
        Some((transpose(guard)?, work, outcomes))
    }

    /// Their mistakes are reported with the whole condition.
    fn clauses(&self, mut clauses: Vec<Clause>) -> Vec<Clause> {
        for clause in clauses.iter_mut().filter(|_| self.chart.error.is_some()) {
            clause.value.allow_failure();
        }
        clauses
    }

    fn choice(
        &mut self,
        source: StateId,
        choice: Choice<Effect>,
        way: Way,
        outcomes: &mut Vec<Outcome>,
    ) -> Option<Choice> {
        match choice {
            Choice::Outcome(Effect { span, external, targets, block }) => {
                let targets = self.targets(targets, source);
                let block = block.map(|block| self.code(block, Place::Block, source));
                let answer = way.answers.join(", ");
                let case = way.question.map(|question| Case { span, question, answer });
                let (bindings, targets, block) = (way.bindings, targets?, transpose(block)?);
                outcomes.push(Outcome { case, bindings, targets, external, block });
                Some(Choice::Outcome(TransitionId(
                    self.chart.transitions.len() + outcomes.len() - 1,
                )))
            }
            Choice::Match { scrutinee, arms } => {
                let subject = text(&scrutinee.tokens);
                let scrutinee = self.code(scrutinee, Place::Guard, source);
                let arms = all(arms
                    .into_iter()
                    .map(|arm| self.arm(source, arm, &subject, &way, outcomes)));
                Some(Choice::Match { scrutinee: scrutinee?, arms: arms? })
            }
            Choice::If { condition, clauses, branches } => {
                let question = format!("if {}", text(&condition.tokens));
                let (condition, clauses) = (self.guard(condition, source), self.clauses(clauses));
                let mut holds = way.then(question.clone(), question.clone(), "then");
                holds.bind(&clauses);
                let [then, otherwise] = *branches;
                let then = self.choice(source, then, holds, outcomes);
                let fails = way.then(question, "else".to_owned(), "else");
                let otherwise = self.choice(source, otherwise, fails, outcomes);
                Some(Choice::If {
                    condition: condition?,
                    clauses,
                    branches: Box::new([then?, otherwise?]),
                })
            }
        }
    }

    fn arm(
        &mut self,
        source: StateId,
        Arm { pattern, guard, guard_bindings, choice }: Arm<Effect>,
        subject: &str,
        way: &Way,
        outcomes: &mut Vec<Outcome>,
    ) -> Option<Arm> {
        let mut answer = text(&pattern.tokens);
        answer.extend(guard.iter().map(|guard| format!(" if {}", text(&guard.tokens))));
        let mut way =
            way.then(format!("match {subject}"), format!("{subject} is {answer}"), &answer);
        way.bindings.extend(pattern.scan.bindings.iter().chain(&guard_bindings).cloned());
        let guard = guard.map(|guard| self.guard(guard, source));
        let choice = self.choice(source, choice, way, outcomes);
        Some(Arm { pattern, guard: transpose(guard)?, guard_bindings, choice: choice? })
    }
}
