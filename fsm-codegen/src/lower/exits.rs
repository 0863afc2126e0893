//! Running the `exit` hooks of the states that a step leaves.

use super::builder::{Builder, Lowered};
use super::mend::Ledger;
use super::reset::Occasion;
use super::sequel::Pending;
use super::tree::Tree;
use super::{history, observer, parent, site};
use crate::layout::{Exits, FieldId, finishes, loans};
use crate::program::{
    Block, Debt, Expr, Holding, Job, Local, Node, Notice, Op, Request, Returns, Runtime, each_node,
};
use fsm_chart::chart::{StateId, TransitionId};
use fsm_chart::plan::Cut;

/// Past this many exits in a line, one shared function is shorter than spelling them out.
const LONGEST_LINE: usize = 6;

fn has_exit(b: &Builder<'_>, id: StateId) -> bool {
    let state = &b.chart[id];
    !state.exit.is_empty()
        || state.run.is_some()
        || observer::is_observed(b, id)
        || !b.layout.needs.loans && !history::remember(b, id).is_empty()
        || b.layout.queues_done_of(id)
        || repeats_done(b, id)
}

/// Whether a final state that a cancelled step has exited must have its `done` queued again.
fn repeats_done(b: &Builder<'_>, id: StateId) -> bool {
    b.layout.is_debtor(id) && !finishes(b.chart, &b.layout.needs, id).is_empty()
}

/// The fields that a state's exit takes in place of the machine, if it does.
fn handed_to_exit(b: &Builder<'_>, state: StateId) -> Option<Vec<FieldId>> {
    b.layout.needs.loans.then(|| loans::of_exit(b.chart, state)).flatten()
}

/// The same for the exits inside a state, which then take its region's tip first.
fn handed_inside(b: &Builder<'_>, state: StateId) -> Option<Vec<FieldId>> {
    b.layout
        .needs
        .loans
        .then(|| loans::of_exits_inside(b.chart, &b.layout.regions, state))
        .flatten()
}

/// Whether the exits inside a state are handed the debts, as they do not get the machine.
fn is_handed_debts(b: &Builder<'_>, state: StateId) -> bool {
    b.chart.subtree(state).skip(1).any(|it| b.layout.is_debtor(it) && has_exit(b, it))
}

pub fn exit<'c>(b: &mut Builder<'c>, id: StateId) -> Lowered<'c> {
    let (state, handed) = (&b.chart[id], handed_to_exit(b, id).unwrap_or_default());
    let (mut body, raised) = site::hooks(b, id, &state.exit, Occasion::Exit);
    if !handed.is_empty() {
        each_node(&mut body, &mut |node| {
            let Node::Site(site) = node else { return };
            site.fields.iter_mut().for_each(|it| it.holding = Holding::Arm);
        });
        body.insert(0, Op::Name(handed.clone()));
    }
    let is_lent = handed_to_exit(b, id).is_some() && b.layout.is_debtor(id);
    let ledger = Ledger::of(b, id).lent(is_lent);
    if !state.exit.is_empty() {
        body.splice(
            ..0,
            ledger.owe(if state.enter.is_empty() { Debt::Spent } else { Debt::Hooks }),
        );
        body = ledger.unless_owed(&[Debt::Hooks, Debt::Spent], body);
    }
    if let Some(stop) = parent::tell(b, id, Request::Stop) {
        let stop = [stop].into_iter().chain(ledger.owe(Debt::Child)).collect();
        body.splice(..0, ledger.unless_owed(&[Debt::Child], stop));
    }
    body.extend(parent::set_watch(b, id, false));
    let mut tell = observer::tell_of_state(b, Notice::Exit, id);
    if !tell.is_empty() {
        tell.splice(..0, ledger.owe(Debt::Notice));
        body.append(&mut ledger.unless_owed(&[Debt::Notice], tell));
    }
    body.extend(ledger.owe(Debt::End).filter(|_| repeats_done(b, id)));
    body.extend(observer::set_watch(b, id, false));
    if !b.layout.needs.loans {
        body.append(&mut history::remember(b, id));
    }
    if b.layout.queues_done_of(id) {
        body.push(Op::Do(Runtime::ForgetFinished.of(vec![Expr::State(id)])));
    }
    let params = handed.into_iter().map(Local::FieldMut).chain(is_lent.then_some(Local::Debts));
    Lowered::giving(params.collect(), raised, body)
}

/// Where the caller of an exit gets the tip and the fields that it hands over.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Machine,
    Parameters,
}

impl Source {
    fn debts<'c>(self) -> Expr<'c> {
        if self == Self::Machine { Expr::LendDebts } else { Local::Debts.into() }
    }
}

/// A call of a state's exit, and in `block` what must come before it.
fn call_exit<'c>(
    b: &mut Builder<'c>,
    state: StateId,
    source: Source,
    block: &mut Block<'c>,
) -> Expr<'c> {
    let fields = handed_to_exit(b, state);
    let debts = (fields.is_some() && b.layout.is_debtor(state)).then(|| source.debts());
    let mut arguments = hand_over(fields.unwrap_or_default(), source, block);
    arguments.extend(debts);
    b.call(Job::Exit(state), arguments)
}

fn hand_over<'c>(fields: Vec<FieldId>, source: Source, block: &mut Block<'c>) -> Vec<Expr<'c>> {
    let arguments = fields.iter().map(|&field| Expr::LentField(field)).collect();
    block.extend(
        (source == Source::Machine && !fields.is_empty()).then_some(Op::Lend(fields, true)),
    );
    arguments
}

/// What a cut exits, with only those of its line that are called one by one.
fn exits_of(b: &Builder<'_>, id: TransitionId, cut: &Cut) -> Exits {
    let Exits { mut inside, mut line } = Exits::new(b.chart, cut, b.chart[id].source);
    line.retain(|&state| has_exit(b, state));
    if line.len() > LONGEST_LINE && !line.iter().any(|&state| b.layout.announcers.has(state)) {
        inside = cut.state;
        line.retain(|&state| state == cut.state);
    }
    Exits { inside, line }
}

/// Whether a loan of fields can last through a transition's exits, as none takes the whole machine.
pub fn spare_loans(b: &Builder<'_>, id: TransitionId) -> bool {
    b.layout.plan[id].cuts.iter().all(|cut| {
        let Exits { inside, line } = exits_of(b, id, cut);
        let is_idle_inside = || !b.chart.subtree(inside).skip(1).any(|state| has_exit(b, state));
        line.iter().all(|&state| handed_to_exit(b, state).is_some())
            && (handed_inside(b, inside).is_some() || is_idle_inside())
    })
}

pub fn exit_cut<'c>(
    b: &mut Builder<'c>,
    id: TransitionId,
    cut: &Cut,
    pending: &mut Pending,
) -> Block<'c> {
    let (chart, Exits { inside, line }) = (b.chart, exits_of(b, id, cut));
    let mut block = call_exit_inside(b, inside, Source::Machine);
    for state in line {
        let call = call_exit(b, state, Source::Machine, &mut block);
        block.push(site::call_hooks(b, call, &chart[state].exit, pending));
    }
    block
}

pub fn exit_all<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut block = exit_with_descendants(b, StateId::ROOT, Source::Machine);
    block.extend(b.layout.failures.exits.has_any_from(StateId::ROOT).then_some(Op::Check));
    block
}

fn call_exit_inside<'c>(b: &mut Builder<'c>, state: StateId, source: Source) -> Block<'c> {
    let (region, mut block) = (b.layout.regions.of(state), Vec::new());
    if b.chart[state].is_leaf() {
        return block;
    }
    let Some(fields) = handed_inside(b, state) else { return vec![b.run(Job::ExitInside(state))] };
    // The tip cannot be read once fields are lent.
    block.extend(
        (source == Source::Machine).then_some(Op::Let(Local::Tip(region), Expr::Tip(region))),
    );
    let mut arguments = vec![Local::Tip(region).into()];
    arguments.append(&mut hand_over(fields, source, &mut block));
    arguments.extend(is_handed_debts(b, state).then(|| source.debts()));
    block.push(Op::Do(b.call(Job::ExitInside(state), arguments)));
    block
}

/// What these exits raise is dropped. Where a step needs it, settling is not direct.
fn exit_with_descendants<'c>(b: &mut Builder<'c>, state: StateId, source: Source) -> Block<'c> {
    let mut block = call_exit_inside(b, state, source);
    if has_exit(b, state) {
        let call = call_exit(b, state, source, &mut block);
        block.push(Op::Do(call));
    }
    block
}

/// Each outermost state that has something to do on exit sees to those inside it.
pub fn exit_inside<'c>(b: &mut Builder<'c>, outer: StateId) -> Lowered<'c> {
    let (mut busy, mut next) = (Vec::new(), StateId(outer.0 + 1));
    while next <= b.chart[outer].last {
        if has_exit(b, next) {
            busy.push(next);
            next = b.chart[next].last;
        }
        next.0 += 1;
    }
    let (mut params, mut source) = (Vec::new(), Source::Machine);
    if let Some(fields) = handed_inside(b, outer) {
        params.push(Local::Tip(b.layout.regions.of(outer)));
        params.extend(fields.into_iter().map(Local::FieldMut));
        params.extend(is_handed_debts(b, outer).then_some(Local::Debts));
        source = Source::Parameters;
    }
    let tree =
        Tree { is_backwards: true, is_by_tip: source == Source::Parameters, ..Tree::of(&busy) };
    let body = tree.inside(b, outer, &mut |b, state, _| exit_with_descendants(b, state, source));
    Lowered::new(params, Returns::Nothing, body)
}
