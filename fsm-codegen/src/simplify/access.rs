//! Gives each function only what it needs, and makes it `async` only if it can wait.

use crate::layout::{Layout, Owner, gains};
use crate::program::{
    Access, Call, EventPlace, Expr, Function, Job, Local, Node, Op, Patterns, Program, RaiseTo,
    ResetTo, Role, Site, each_node,
};
use fsm_chart::chart::unraw;
use fsm_chart::code::{Code, Intrinsic};

pub fn run<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    let context: Vec<_> =
        layout.chart.context.iter().map(|it| (unraw(&it.name), it.referent().is_some())).collect();
    for id in program.callees_first() {
        let mut body = std::mem::take(&mut program.functions[id.0].body);
        let (receiver, idle_context) =
            (program.functions[id.0].job.receiver(), (0..context.len()).collect());
        let mut access = Access { receiver, idle_context, ..Access::default() };
        // A call is visited straight after the value that holds its error.
        let mut is_held = false;
        each_node(&mut body, &mut |node| match node {
            Node::Site(site) => note_site(layout, site, &context, &mut access),
            Node::Op(op) => {
                access.changes_event |= changes_event(op);
                access.run |= matches!(op, Op::Check);
                access.awaits |= matches!(op, Op::Race(_));
                access.can_fail |= matches!(op, Op::Check | Op::Fail(_));
            }
            Node::Expr(value) => {
                note_value(value, is_held, &program.functions, &mut access);
                is_held = matches!(value, Expr::Holding(..));
            }
        });
        let function = &mut program.functions[id.0];
        access.can_fail |= matches!(function.job, Job::Entry(call) if !matches!(call, Call::PlaceIn | Call::Gain(_)))
            && layout.chart.error.is_some();
        access.generics |= access.run || access.can_fail || function.params.iter().any(is_event);
        if let Job::Entry(call) = function.job {
            body.retain(|op| access.run || !matches!(op, Op::BeginRun { .. }));
            access.run = false;
            access.can_fault = match call {
                _ if call.is_stepless() => false,
                Call::Launch | Call::LaunchIn | Call::AsChild(_) => layout.has_budget,
                _ => layout.has_budget || program.can_be_poisoned,
            };
        }
        if function.job == Job::New {
            access = Access { receiver, has_user_code: access.has_user_code, ..Access::default() };
        }
        if let Job::Gained(field) = function.job {
            let default = gains::default_of(layout.chart, field);
            access.generics = default.is_some_and(|code| gains::needs_context(layout.chart, code));
            access.context = access.generics;
        }
        (function.body, function.access) = (body, access);
    }
}

fn is_event(local: &Local) -> bool {
    matches!(local, Local::Event | Local::LentEvent | Local::LentSharedEvent)
}

fn changes_event(op: &Op<'_>) -> bool {
    let Op::Match(it) = op else { return false };
    let borrows_mutably = |patterns: &Patterns<'_>| match patterns {
        Patterns::Written(written) => written.iter().any(|it| it.scan.borrows_mutably),
        Patterns::Error(pattern) => pattern.scan.borrows_mutably,
        Patterns::Class(_) => false,
    };
    matches!(it.place, EventPlace::Owned | EventPlace::Searched | EventPlace::Error)
        && it.arms.iter().any(|arm| borrows_mutably(&arm.patterns))
}

/// User code gets the whole context, so that an editor offers what it does not yet name.
fn note_site(
    layout: &Layout<'_>,
    site: &Site<'_>,
    context: &[(String, bool)],
    access: &mut Access,
) {
    access.generics = true;
    access.has_user_code |= !site.is_constant;
    access.context |= access.has_user_code;
    access.awaits |= layout.chart.is_async && site.code.flow.may_await;
    access.awaits |= matches!(site.role, Role::Child | Role::LoadedChild)
        && layout.chart[site.holder].run.as_ref().is_some_and(|run| run.wait.is_some());
    access.run |= site.is_mid_step && site.code.uses(Intrinsic::IsIn)
        || site.raises.iter().any(|raise| raise.1 == RaiseTo::Queue);
    access.run |= site.resets.iter().any(|reset| reset.1 == ResetTo::Run);
    // A block's error is held, and any other leaves the function.
    *if site.role == Role::Block { &mut access.run } else { &mut access.can_fail } |=
        site.code.flow.may_fail;
    access.idle_context.retain(|&at| {
        let (name, is_reference) = &context[at];
        let uses = if *is_reference { Code::surely_uses_reference } else { Code::surely_uses };
        site.hidden.contains(name) || !uses(site.code, name)
    });
}

fn note_value(value: &Expr<'_>, is_held: bool, functions: &[Function<'_>], access: &mut Access) {
    let is_lending = matches!(value, Expr::CallLending(_));
    access.changes_event |= is_lending || matches!(value, Expr::Borrow(Local::Event, true));
    access.run |= match value {
        Expr::Runtime(service, _) => service.needs_run(),
        Expr::ChildWatch(_) => true,
        Expr::Clock(_, slots, _) => matches!(slots.first.owner, Owner::Mark(_)),
        _ => {
            is_lending
                || matches!(
                    value,
                    Expr::Watch(_) | Expr::Attempts(_) | Expr::EarlyReset(_) | Expr::Holding(..)
                )
        }
    };
    if let Expr::Call(callee, _) | Expr::CallLending(callee) = value {
        let needed = &functions[callee.0].access;
        access.run |= needed.run;
        access.context |= needed.context;
        access.generics |= needed.generics;
        access.awaits |= needed.awaits;
        access.can_fail |= needed.can_fail && !is_held;
        if needed.context {
            access.idle_context.clear();
        }
    }
}
