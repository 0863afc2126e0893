//! Keeping account of entries and exits in a machine whose calls can be cancelled, and going on after one was.
//!
//! The next call brings every active state to the end of its entry. That finishes a step which had stored
//! its states, and undoes the exits of one which had not.

use super::builder::{Builder, set, when};
use super::tree::for_active;
use super::{entries, failure, parent};
use crate::layout::Settling;
use crate::program::{
    Account, Block, Dealing, Debt, Expr, Job, Local, Op, Outcome, Query, Request, Runtime,
};
use fsm_chart::chart::StateId;

/// The debts of a state. For one that has none, each method leaves the statements as they are.
#[derive(Clone, Copy)]
pub struct Ledger(Option<Account>);

impl Ledger {
    pub fn of(b: &Builder<'_>, state: StateId) -> Self {
        Self(b.layout.is_debtor(state).then_some(Account { state, is_lent: false }))
    }

    pub fn lent(self, is_lent: bool) -> Self {
        Self(self.0.map(|account| Account { is_lent, ..account }))
    }

    fn deal<'c>(self, dealing: Dealing, debt: Debt) -> Option<Expr<'c>> {
        self.0.map(|account| Expr::Debt(account, dealing, debt))
    }

    pub fn owe<'c>(self, debt: Debt) -> Option<Op<'c>> {
        self.deal(Dealing::Owe, debt).map(Op::Do)
    }

    pub fn pay<'c>(self, debt: Debt) -> Option<Op<'c>> {
        self.deal(Dealing::Pay, debt).map(Op::Do)
    }

    /// A part of an entry that counts as done once it has begun.
    pub fn once(self, debt: Debt, part: Block<'_>) -> Block<'_> {
        match self.deal(Dealing::Take, debt) {
            Some(_) if part.is_empty() => Vec::from_iter(self.pay(debt)),
            Some(is_owed) => vec![when(is_owed, part)],
            None => part,
        }
    }

    /// One that is begun again until it has ended.
    pub fn until_done(self, debt: Debt, mut part: Block<'_>) -> Block<'_> {
        let Some(is_owed) = self.deal(Dealing::Has, debt).filter(|_| !part.is_empty()) else {
            return part;
        };
        part.extend(self.pay(debt));
        vec![when(is_owed, part)]
    }

    /// A part of an exit, which is passed over while what it would undo is owed.
    pub fn unless_owed<'c>(self, debts: &[Debt], part: Block<'c>) -> Block<'c> {
        let owed = Vec::from_iter(debts.iter().filter_map(|&debt| self.deal(Dealing::Has, debt)));
        if owed.is_empty() { part } else { vec![when(Expr::any(owed).not(), part)] }
    }
}

/// What a public method does first, with the outcome in [`Local::Sequel`].
pub fn if_interrupted<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mend = set(Local::Sequel, b.call(Job::Mend, Vec::new()));
    vec![Op::Var(Local::Sequel, Expr::UNHANDLED), when(Expr::IsInterrupted, vec![mend])]
}

pub fn mend<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let layout = b.layout;
    let mut block = vec![Op::Var(Local::Step, Expr::UNHANDLED)];
    block.append(&mut for_active(b, &|state| layout.is_debtor(state), &mut |b, state| {
        let has = |debt| Ledger::of(b, state).deal(Dealing::Has, debt).unwrap_or(Expr::Bool(false));
        let (is_owed, lacks_child) = (has(Debt::Entry), has(Debt::Child));
        let renew = parent::query(b, state, Query::Renew);
        let mut entry = Vec::from_iter(renew.map(|renew| when(lacks_child, vec![Op::Do(renew)])));
        entry.extend(entries::call_enter(b, state, false, &mut Vec::new()));
        let mut block = vec![when(is_owed, entry)];
        let child = parent::query(b, state, Query::IsInterrupted).zip(parent::add(
            b,
            state,
            Request::Mend,
            Local::Step,
        ));
        block.extend(child.map(|(is_interrupted, mend)| when(is_interrupted, vec![mend])));
        block
    }));
    if layout.failures.entries.has_any_from(StateId::ROOT) {
        block.push(failure::after_hooks(b, Some(Local::Step)));
    }
    let mut outcome = Expr::Local(Local::Step);
    if layout.settling == Settling::Loop {
        // The step that was cut short may have exited a state, after which kept events are offered again.
        let step = if layout.needs.defer { Expr::Outcome(Outcome::Moved) } else { outcome.clone() };
        outcome = Runtime::Both.of(vec![outcome, b.call(Job::Settle, vec![step])]);
    }
    block.push(Op::Return(outcome));
    block
}
