//! Values.

use super::context::Side;
use super::op::Frame;
use super::outline::Described;
use super::printer::Printer;
use super::tokens::{
    commas, enclosed, err, ident, joined, none, ok, option, primitive, some, tuple,
};
use super::{
    bindings, cells, debts, events, fresh, function, names, parent, place, race, runtime, site,
    start_in, unit,
};
use crate::program::{Expr, FunctionId, Local, Outcome, Runtime};
use fsm_chart::chart::{StateId, TransitionId, Trigger, unraw};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

pub fn outcome(p: &Printer<'_>, outcome: Outcome) -> TokenStream {
    let name = ident(match outcome {
        Outcome::Unhandled => "UNHANDLED",
        Outcome::Handled => "HANDLED",
        Outcome::Moved => "MOVED",
        Outcome::Caught => "CAUGHT",
        Outcome::TurnEnded => "TURN_ENDED",
    });
    let rt = &p.rt;
    quote!(#rt::#name)
}

pub fn each(f: &Frame<'_>, values: &[Expr<'_>]) -> Vec<TokenStream> {
    values.iter().map(|value| expr(f, value)).collect()
}

/// A value that is fit to follow `if`.
pub fn condition(f: &Frame<'_>, value: &Expr<'_>) -> TokenStream {
    if matches!(value, Expr::Code(_)) { enclosed(expr(f, value)) } else { expr(f, value) }
}

/// A value that is fit to stand beside an operator.
pub fn operand(f: &Frame<'_>, value: &Expr<'_>) -> TokenStream {
    let tokens = expr(f, value);
    let has_operator = matches!(
        value,
        Expr::Code(_) | Expr::All(_) | Expr::Any(_) | Expr::Is(..) | Expr::IsActive(_)
    );
    if has_operator { quote!((#tokens)) } else { tokens }
}

pub fn expr(f: &Frame<'_>, value: &Expr<'_>) -> TokenStream {
    let (p, rt) = (f.p, &f.p.rt);
    let operands = |parts: &[Expr<'_>]| {
        let is_comparison = |part: &Expr<'_>| matches!(part, Expr::Is(..) | Expr::IsActive(_));
        parts
            .iter()
            .map(|it| if is_comparison(it) { expr(f, it) } else { operand(f, it) })
            .collect()
    };
    match value {
        Expr::Unit => quote!(()),
        Expr::Bool(value) => value.to_token_stream(),
        Expr::Nanos(nanos) => unit::count(p, *nanos).into_token_stream(),
        Expr::Outcome(it) => outcome(p, *it),
        Expr::Local(local) => names::local(p, *local).into_token_stream(),
        Expr::Borrow(local, is_mut) => {
            let (is_mut, name) = (is_mut.then(|| quote!(mut)), names::local(p, *local));
            quote!(&#is_mut #name)
        }
        Expr::Tuple(parts) => tuple(each(f, parts)),
        Expr::Some(inner) => some(&expr(f, inner)),
        Expr::None => none(),
        Expr::Not(inner) => match **inner {
            Expr::Is(local, id) => {
                let (name, transition) = (names::local(p, local), names::transition(p, id));
                quote!(#name != #transition)
            }
            _ => {
                let inner = operand(f, inner);
                quote!(!#inner)
            }
        },
        Expr::All(parts) => joined(operands(parts), "&&"),
        Expr::Any(parts) => joined(operands(parts), "||"),
        Expr::HasMatched(names) => {
            let bindings = tuple(names.iter().map(|name| quote!(&#name)).collect());
            quote!(#rt::has_matched(#bindings))
        }
        Expr::Never => quote!(#rt::never()),

        Expr::Code(it) => site::value(p, it),
        Expr::Reported(parts) => reported(f, parts),
        Expr::Call(callee, arguments) => {
            let question = p.program.functions[callee.0].access.can_fail.then(|| quote!(?));
            let call = call(f, *callee, arguments);
            quote!(#call #question)
        }
        Expr::Holding(call, instead) => {
            let Some(call) = failing_call(f, call) else { return expr(f, call) };
            let (ok, err, instead) =
                (ok(&quote!(__outcome)), err(&quote!(__error)), outcome(p, *instead));
            quote!(match #call { #ok => __outcome, #err => { __run.error.hold(__error); #instead } })
        }
        Expr::LentField(field) => names::local(p, Local::FieldRef(*field)).into_token_stream(),
        Expr::Variables(variables) => bindings::variables(variables),
        Expr::EarlyReset(id) => {
            let flag = names::local(p, Local::Reset(*id));
            quote!(__run.#flag)
        }
        Expr::CallLending(callee) => call_lending(p, *callee),
        Expr::Debt(account, dealing, debt) => debts::deal(p, *account, *dealing, *debt),
        Expr::LendDebts => quote!(&mut self.debts),
        Expr::IsInterrupted => debts::is_interrupted(p),
        Expr::Prize(id) => race::prize(p, *id),
        Expr::Runtime(Runtime::Hear, runner) => match runner[..] {
            [Expr::State(state)] => parent::hear(p, state),
            _ => outcome(p, Outcome::Unhandled),
        },
        Expr::Runtime(service, arguments) => runtime::service(p, *service, each(f, arguments)),
        Expr::Clock(clock, slots, arguments) => {
            runtime::clock(p, *clock, *slots, each(f, arguments))
        }
        Expr::Request(request, input) => parent::request(p, *request, &commas(each(f, input))),
        Expr::Child(state, holding, query, nanos) => {
            parent::query(p, (*state, *holding), *query, commas(each(f, nanos)))
        }
        Expr::Wants(state, request) => {
            let call = request.map(parent::kind).map(|kind| quote!(#rt::child::Call::#kind));
            parent::wants(p, *state, &call.unwrap_or_else(|| quote!(__request.call())))
        }
        Expr::ChildWatch(state) => {
            let flag = names::about(p, "is_over_in", *state);
            quote!(__run.#flag)
        }

        Expr::State(state) => p.state(*state),
        Expr::Transition(id) => names::transition(p, *id),
        Expr::Is(local, id) => {
            let (name, transition) = (names::local(p, *local), names::transition(p, *id));
            quote!(#name == #transition)
        }
        Expr::Trigger(id) => trigger(p, *id),
        Expr::Described(id) => described(p, *id),
        Expr::EventName(Some(event)) => some(&unraw(&p.chart[*event])),
        Expr::EventName(None) => events::name_of_event(p),
        Expr::EventNamer => {
            let name = events::name_of_event(p);
            quote!(|__event| #name)
        }
        Expr::Index(id) => index(p, *id),

        Expr::IsActive(state) => place::is_active(p, *state),
        Expr::IsWanted(state, route) => start_in::is_wanted(p, *state, *route),
        Expr::Machine(cells, timers) => fresh::machine(f, cells, timers),
        Expr::IsPoisoned => place::is_poisoned(p).unwrap_or_default(),
        Expr::Tip(region) => place::tip(p, &ident("self"), *region),
        Expr::TipValue(state, mention) => cells::tip_value(p, *state, *mention),
        Expr::Memory(history, region) => {
            let field = names::history_field(p, *history, *region);
            quote!(self.#field)
        }
        Expr::Slot(slots) => runtime::slots(p, *slots),
        Expr::Watch(state) => watch(p, *state),
        Expr::Attempts(id) => {
            let name = names::transition_variant(p, *id);
            quote!(__run.#name)
        }

        Expr::Variant(it) => {
            let inner = it.inner.as_ref().map(|inner| expr(f, inner));
            cells::variant(p, it.state, it.mention, each(f, &it.fields), inner)
        }
        Expr::Poisoned(cell, tip) => cells::poisoned(p, *cell, &expr(f, tip)),
        Expr::At(cell, tip) => cells::at(p, *cell, expr(f, tip)),
        Expr::Inactive(region) => {
            let name = p.names.cell(p.layout.cells.root(*region));
            quote!(#name::__Inactive)
        }
    }
}

fn call(f: &Frame<'_>, callee: FunctionId, arguments: &[Expr<'_>]) -> TokenStream {
    function::call(
        f.p,
        &f.p.program.functions[callee.0],
        &ident("self"),
        each(f, arguments),
        Side::Private,
    )
}

/// The whole `Result`, if a value is a call that can fail.
pub fn failing_call(f: &Frame<'_>, value: &Expr<'_>) -> Option<TokenStream> {
    let Expr::Call(callee, arguments) = value else { return None };
    f.p.program.functions[callee.0].access.can_fail.then(|| call(f, *callee, arguments))
}

/// Whether a state is active at this point of a step.
pub fn watch(p: &Printer<'_>, state: StateId) -> TokenStream {
    let flag = names::about(p, "in", state);
    quote!(__run.#flag)
}

fn call_lending(p: &Printer<'_>, callee: FunctionId) -> TokenStream {
    let (rt, callee) = (&p.rt, &p.program.functions[callee.0]);
    let call = function::call(p, callee, &ident("__machine"), vec![quote!(__lent)], Side::Private);
    let question = callee.access.can_fail.then(|| quote!(?));
    quote!({
        let mut __loan = #rt::Loan::new(self, |__machine| &mut __machine.kept, &__run.round, __event);
        let (__machine, __lent) = __loan.parts();
        let __chosen = #call;
        __event = __loan.end();
        __chosen #question
    })
}

/// The `let` ends the guard's temporaries, so a lock that it takes is free again for the observer.
fn reported(f: &Frame<'_>, [guard, is_news, tell]: &[Expr<'_>; 3]) -> TokenStream {
    let (holds, bool) = (names::local(f.p, Local::Holds), primitive("bool"));
    let (guard, tell) = (expr(f, guard), expr(f, tell));
    let tell = match is_news {
        Expr::Bool(true) => quote!(#tell;),
        _ => {
            let is_news = expr(f, is_news);
            quote!(if #is_news { #tell; })
        }
    };
    quote!({ let #holds: #bool = #guard; #tell #holds })
}

fn index(p: &Printer<'_>, id: TransitionId) -> TokenStream {
    names::transition_index(p, &names::transition(p, Some(id)))
}

fn described(p: &Printer<'_>, id: TransitionId) -> TokenStream {
    let (rt, source) = (&p.rt, p.chart[id].source);
    let Described { targets, guard, .. } = Described::new(&p.chart[id]);
    let index = index(p, id);
    let source = option((source != StateId::ROOT).then(|| p.state(source)));
    let (trigger, guard) = (trigger(p, id), option(guard));
    quote!(#rt::transition(#index, #source, #targets, #trigger, #guard))
}

fn trigger(p: &Printer<'_>, id: TransitionId) -> TokenStream {
    let Described { subject, length, .. } = Described::new(&p.chart[id]);
    let (core, length) = (&p.core, option(length));
    let (with_subject, with_length) = (Some(quote!((#subject))), Some(quote!((#subject, #length))));
    let (variant, payload) = match p.chart[id].trigger {
        Trigger::On(_) if p.chart[id].is_forward => ("Forward", with_subject),
        Trigger::On(_) => ("On", with_subject),
        Trigger::Defer(..) => ("Defer", with_length),
        Trigger::After(_) => ("After", with_subject),
        Trigger::Every(_) => ("Every", with_subject),
        Trigger::When(_) => ("When", with_length),
        Trigger::Catch(_) => ("Catch", with_subject),
        Trigger::Await(_) => ("Await", with_subject),
        Trigger::Always => ("Always", None),
        Trigger::Done => ("Done", None),
        Trigger::Goto => ("Goto", None),
    };
    let variant = ident(variant);
    quote!(#core::Trigger::#variant #payload)
}
