//! Resolves what follows a trigger, and makes a list of a choice's outcomes.

use super::code::Place;
use super::{Resolver, all, transpose};
use crate::chart::{
    Arm, Binder, Binding, Case, Choice, Clause, StateId, Target, TransitionId, Work,
};
use crate::code::{Code, text};
use crate::lint::Levels;
use crate::syntax::{Effect, Guard};

/// What sets one outcome apart from the others of its transition.
pub(super) struct Outcome {
    pub case: Option<Case>,
    pub levels: Levels,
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
    /// Whether the last answer is `else`, which a further `if` continues.
    is_after_else: bool,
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
        way.is_after_else = false;
        way
    }

    /// The ways into the two branches of an `if`. A chain of `else if` gives each branch one answer.
    fn branches(mut self, question: String) -> [Self; 2] {
        let mut answer = question.clone();
        if self.is_after_else {
            self.answers.pop();
            answer.insert_str(0, "else ");
        }
        let fails = self.then(question.clone(), "else".to_owned(), "else");
        [self.then(question, answer, "then"), Self { is_after_else: true, ..fails }]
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
        result: Option<&Binder>,
        guard: Option<Guard>,
        statements: Option<Code>,
        choice: Choice<Effect>,
    ) -> Option<(Option<Code>, Work, Vec<Outcome>)> {
        let (mut way, mut outcomes) = (Way::default(), Vec::new());
        let (clauses, guard) =
            guard.map(|it| (self.clauses(it.clauses, &it.whole), it.whole)).unzip();
        let clauses = clauses.unwrap_or_default();
        way.bindings.extend(result.iter().flat_map(|pattern| pattern.scan.bindings.clone()));
        way.bind(&clauses);
        way.bindings.extend(statements.iter().flat_map(Code::variables));
        let guard = guard.map(|guard| self.guard(guard, source));
        let statements = statements.map(|code| self.code(code, Place::Try, source));
        let choice = self.choice(source, choice, way, &mut outcomes);
        let choice = Some(choice?).filter(|it| !matches!(it, Choice::Outcome(_)));
        let work = Work {
            binds_result: result.is_some(),
            clauses,
            statements: transpose(statements)?,
            choice,
        };
        Some((transpose(guard)?, work, outcomes))
    }

    /// Their mistakes are reported with the whole condition.
    fn clauses(&self, clauses: Vec<Clause>, whole: &Code) -> Vec<Clause> {
        let resolve = |Clause { pattern, value }| {
            let mut value = if whole.has_attribute { self.leave_to_rustc(value) } else { value };
            if self.chart.error.is_some() {
                value.allow_failure();
            }
            Clause { pattern, value }
        };
        clauses.into_iter().map(resolve).collect()
    }

    fn choice(
        &mut self,
        source: StateId,
        choice: Choice<Effect>,
        way: Way,
        outcomes: &mut Vec<Outcome>,
    ) -> Option<Choice> {
        match choice {
            Choice::Outcome(Effect { span, levels, external, targets, block }) => {
                let targets = self.targets(targets, source);
                let block = block.map(|block| self.code(block, Place::Block, source));
                let answer = way.answers.join(", ");
                let case = way.question.map(|question| Case { span, question, answer });
                let (bindings, targets, block) = (way.bindings, targets?, transpose(block)?);
                outcomes.push(Outcome { case, levels, bindings, targets, external, block });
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
            Choice::If { .. } => self.branches(source, choice, way, outcomes),
        }
    }

    /// An `if` and all its `else if`s, in a loop since there may be hundreds.
    fn branches(
        &mut self,
        source: StateId,
        mut choice: Choice<Effect>,
        mut way: Way,
        outcomes: &mut Vec<Outcome>,
    ) -> Option<Choice> {
        let mut chain = Vec::new();
        while let Choice::If { condition, clauses, branches } = choice {
            let [mut holds, fails] = way.branches(format!("if {}", text(&condition.tokens)));
            let clauses = self.clauses(clauses, &condition);
            let condition = self.guard(condition, source);
            holds.bind(&clauses);
            let [then, otherwise] = *branches;
            chain.push((condition, clauses, self.choice(source, then, holds, outcomes)));
            (choice, way) = (otherwise, fails);
        }
        let mut choice = self.choice(source, choice, way, outcomes)?;
        while let Some((condition, clauses, then)) = chain.pop() {
            let branches = Box::new([then?, choice]);
            choice = Choice::If { condition: condition?, clauses, branches };
        }
        Some(choice)
    }

    fn arm(
        &mut self,
        source: StateId,
        Arm { pattern, guard, guard_bindings, choice, end }: Arm<Effect>,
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
        Some(Arm { pattern, guard: transpose(guard)?, guard_bindings, choice: choice?, end })
    }
}
