//! Waiting: racing the futures of `await`, and taking the step of the one that wins.

use super::builder::{Builder, set, when, with_outcome};
use super::choice::{self, Around};
use super::site::Scope;
use super::tree::{Tree, for_active};
use super::{failure, observer, parent, reasons, settle, step, time};
use crate::layout::{FieldId, is_await, runner_of, turn_of_child};
use crate::program::{
    Block, Expr, Holding, Job, Local, Notice, Op, Query, Request, Role, Runtime, Site,
};
use fsm_chart::chart::{Binding, StateId, TransitionId, unraw};

/// The body of `wait`. It takes no step until it has the baton, since a driver may drop it until then.
pub fn wait<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let (needs, nothing) = (&b.layout.needs, || vec![Op::Return(Expr::UNHANDLED)]);
    let mut block =
        Vec::from_iter(needs.finish.then(|| when(Runtime::IsFinished.bare(), nothing())));
    // A `done` that waits is a step already, and due at once, so no driver comes here with one.
    if needs.may_find_done_waiting(b.chart) {
        let settle = with_outcome(settle::add_step(b, Expr::UNHANDLED));
        block.push(when(failure::is_done_waiting(b), settle));
    }
    let race = b.call(Job::Race, vec![Local::Baton.into()]);
    block.push(failure::declare_step(b, Local::Step, race));
    let mut is_idle = vec![Runtime::Handled.of(vec![Local::Step.into()]).not()];
    if b.layout.failures.recovers {
        let seize = Runtime::Seize.of(vec![Local::Baton.into()]);
        block.push(when(Runtime::HasError.bare(), vec![Op::Do(seize)]));
        is_idle.push(Runtime::HasError.bare().not());
    }
    block.push(when(Expr::all(is_idle), nothing()));
    block.append(&mut settle::end_call(b));
    block
}

pub fn race<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let mut block = test_guards(b);
    block.push(make_futures(b));
    block.push(when(Expr::Is(Local::Winner, None), vec![Op::Return(Expr::UNHANDLED)]));
    // What the guards of the others have bound goes with their futures.
    for &id in b
        .layout
        .needs
        .entrants
        .iter()
        .filter(|&&id| runner_of(b.chart, id).is_none() && !carried(b, id).is_empty())
    {
        block.push(when(
            Expr::Is(Local::Winner, Some(id)).not(),
            vec![set(Local::Carried(id), Expr::None)],
        ));
    }
    block.append(&mut pass_time(b));
    let mut arms = Vec::new();
    for &id in &b.layout.needs.entrants {
        arms.push((
            vec![id],
            match runner_of(b.chart, id) {
                Some(state) => hear_child(b, state),
                None => take(b, id),
            },
        ));
    }
    block.extend([Op::Choice(Local::Winner.into(), arms), Op::Return(Expr::UNHANDLED)]);
    block
}

fn guarded_awaits(b: &Builder<'_>, state: StateId) -> Vec<TransitionId> {
    let mut awaits = b.layout.own(state, is_await);
    awaits.retain(|&id| b.chart[id].guard.is_some());
    awaits
}

/// What a guard binds for the code after it.
fn carried(b: &Builder<'_>, head: TransitionId) -> Vec<Binding> {
    let (later, mut carried) = (b.chart.later_code(head), Vec::<Binding>::new());
    let patterns = b.chart[head].work.clauses.iter().filter_map(|it| it.pattern.as_ref());
    for binding in patterns.flat_map(|pattern| &pattern.scan.bindings) {
        carried.retain(|it| it.name != binding.name);
        carried.push(binding.clone());
    }
    carried.retain(|it| later.iter().any(|code| code.use_of(&unraw(&it.name)).is_some()));
    carried
}

/// Every guard runs before any future is made, as the futures may borrow what a guard needs.
fn test_guards<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let busy = b.layout.states(&|state| !guarded_awaits(b, state).is_empty());
    let guarded = busy.iter().flat_map(|&state| guarded_awaits(b, state));
    let mut block = Vec::from_iter(guarded.map(|id| Op::Var(Local::Carried(id), Expr::None)));
    block.append(&mut for_active(b, &|state| busy.contains(&state), &mut |b, state| {
        let mut block = Vec::new();
        for id in guarded_awaits(b, state) {
            let carry = set(Local::Carried(id), Expr::Variables(carried(b, id)).some());
            block.push(choice::if_guard_passes(b, id, vec![carry]));
            if !b.chart[id].work.clauses.is_empty() {
                let holds = Runtime::IsSome.of(vec![Local::Carried(id).into()]);
                block.extend(reasons::tell_of_guard(b, id, holds));
            }
        }
        block
    }));
    block
}

/// The code that makes an entrant's future. The race gives it all its names.
fn site<'c>(b: &Builder<'c>, id: TransitionId) -> Option<Box<Site<'c>>> {
    let chart = b.chart;
    let mut site = match runner_of(chart, id) {
        Some(state) => parent::site(chart, &Scope::of_hook(state), Role::WaitingChild)?,
        None => {
            let scope = Scope { is_mut: true, ..Scope::new(chart[id].source) };
            let mut site = scope.site(chart, &chart[id].trigger.awaited()?.future, Role::Open);
            site.among_bindings = Some(id);
            site
        }
    };
    site.fields.iter_mut().for_each(|it| it.holding = Holding::Named);
    site.hidden.extend(chart.context.iter().map(|it| unraw(&it.name)));
    Some(site)
}

/// States that exclude each other make theirs in different branches, and each cell is borrowed once. So
/// rustc objects only to futures that can exist together.
fn make_futures<'c>(b: &mut Builder<'c>) -> Op<'c> {
    let (layout, chart) = (b.layout, b.chart);
    let sites: Vec<_> =
        layout.needs.entrants.iter().filter_map(|&id| Some((id, site(b, id)?))).collect();
    let named: Vec<FieldId> = sites.iter().flat_map(|it| &it.1.fields).map(|it| it.field).collect();
    let names_inside = |state: StateId| {
        let is_here = |it: &FieldId| layout.regions.of(it.0) == layout.regions.of(state);
        named.iter().any(|it| it.0 != state && chart.holds(state, it.0) && is_here(it))
    };
    let is_opened = |state: StateId| {
        !chart[state].fields.is_empty()
            && (names_inside(state) || named.iter().any(|it| it.0 == state))
    };
    let busy =
        layout.states(&|state| is_opened(state) || sites.iter().any(|it| it.1.holder == state));
    let tree = Tree { is_by_tip: true, ..Tree::of(&busy) };
    let mut make = tree.from(b, StateId::ROOT, &mut |_, state, mut inner| {
        let mut fields = FieldId::all_of(chart, state);
        fields.retain(|field| named.contains(field));
        let open = Op::Open { state, fields, lends_inner: names_inside(state) };
        let mut block = Vec::from_iter(is_opened(state).then_some(open));
        for (id, site) in sites.iter().filter(|it| it.1.holder == state) {
            let is_wanted = match runner_of(chart, *id) {
                Some(_) => Expr::Wants(state, Some(Request::Wait)),
                None if chart[*id].guard.is_none() => Expr::Bool(true),
                None => Runtime::IsSome.of(vec![Local::Carried(*id).into()]),
            };
            let future = Runtime::Enter.of(vec![Expr::Code(site.clone())]);
            block.push(when(is_wanted, vec![set(Local::Future(*id), future)]));
        }
        block.append(&mut inner);
        vec![Op::Scope(block)]
    });
    let regions = layout.regions.ids().filter(|&it| layout.regions[it].tips.len() > 1);
    make.splice(..0, regions.map(|region| Op::Let(Local::Tip(region), Expr::Tip(region))));
    Op::Race(make)
}

/// A child that has won has let the time pass already, before its own step.
fn pass_time<'c>(b: &mut Builder<'c>) -> Block<'c> {
    let (layout, chart) = (b.layout, b.chart);
    let unless_won = |state, op: Option<Op<'c>>| {
        let id = turn_of_child(chart, state);
        let has_lost = match layout.needs.entrants.contains(&id) {
            true => Expr::Is(Local::Winner, Some(id)).not(),
            false => Expr::Bool(true),
        };
        op.map(|op| when(has_lost, vec![op]))
    };
    let mut block = vec![Op::Let(Local::Nanos, Runtime::Claim.of(vec![Local::Baton.into()]))];
    block.append(&mut for_active(b, &|id| layout.has_clocks(id), &mut |b, state| {
        let mut block = time::pass_own(b, state, false);
        block.extend(unless_won(state, parent::query(b, state, Query::Pass).map(Op::Do)));
        block
    }));
    block.extend(time::age_kept_events(b));
    if chart.hooks.is_some() || layout.needs.children() {
        block.push(Op::Let(Local::Dt, Runtime::ToDuration.of(vec![Local::Nanos.into()])));
        block.append(&mut observer::tell(b, Notice::Time, Local::Dt.into()));
        block.extend(reasons::age_kept_events(b, Local::Nanos.into()));
        block.append(&mut for_active(b, &|id| chart[id].run.is_some(), &mut |b, state| {
            Vec::from_iter(unless_won(state, parent::tell(b, state, Request::Time)))
        }));
    }
    block
}

fn take<'c>(b: &mut Builder<'c>, head: TransitionId) -> Block<'c> {
    let pattern = b.chart[head].trigger.awaited().and_then(|it| it.pattern.as_ref());
    let mut passed = vec![Op::Bind(pattern, Expr::Prize(head))];
    let variables = carried(b, head);
    if !variables.is_empty() {
        passed.push(Op::Restore(
            variables,
            Runtime::Held.of(vec![Expr::Borrow(Local::Carried(head), true)]),
        ));
    }
    choice::past_plain_guard(
        b,
        head,
        Around { passed, failed: Vec::new() },
        &mut step::take_and_return,
    )
}

fn hear_child<'c>(b: &mut Builder<'c>, state: StateId) -> Block<'c> {
    let (finish, outcome) = parent::hear(b, state);
    let reply = Op::Let(Local::Reply, Expr::Prize(turn_of_child(b.chart, state)));
    let mut block = vec![reply, finish, Op::Let(Local::Step, outcome)];
    block.extend(b.chart.error.as_ref().map(|_| Op::Check));
    block.push(Op::Return(Local::Step.into()));
    block
}
