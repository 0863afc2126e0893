//! Statements.

use super::expr::expr;
use super::function::type_of;
use super::printer::Printer;
use super::tokens::{concat, err, located_at, ok, some, tuple};
use super::{
    aside, bindings, branch, cells, context, names, place, race, run, site, start_in, table, take,
};
use crate::layout::RegionId;
use crate::program::{Expr, Function, Label, Local, Op, Receiver, Returns, Runtime, Store};
use fsm_chart::chart::unraw;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

/// The function that is being written.
pub struct Frame<'a> {
    pub p: &'a Printer<'a>,
    pub function: &'a Function<'a>,
}

impl Frame<'_> {
    pub fn is_shared(&self) -> bool {
        self.function.access.receiver == Receiver::Shared
    }
}

/// `is_tail` says that the function ends where the block does, so a last `return` needs no keyword.
pub fn block(f: &Frame<'_>, ops: &[Op<'_>], is_tail: bool) -> TokenStream {
    let mut statements = Vec::new();
    for (at, it) in ops.iter().enumerate() {
        statements.push(op(f, it, is_tail && at + 1 == ops.len()));
        if at > 0 && overrides(it, &ops[at - 1]) {
            // Without this, `clippy::useless_let_if_seq` asks for the two as one expression.
            statements.push(quote!(;));
        }
    }
    concat(statements)
}

/// Whether a statement is an `if` that ends by setting the local which was declared just before it.
fn overrides(op: &Op<'_>, before: &Op<'_>) -> bool {
    let (Op::Var(local, _) | Op::Declare(local)) = before else { return false };
    let then = match op {
        Op::If(_, then, _) | Op::IfSome(_, _, then, _) => then,
        Op::Switch(switch) if switch.is_sparse => &switch.arms[0].body,
        Op::Choice(_, arms) if arms.len() == 1 => &arms[0].1,
        _ => return false,
    };
    matches!(then.last(), Some(Op::Set(Expr::Local(set), _)) if set == local)
}

fn op(f: &Frame<'_>, op: &Op<'_>, is_tail: bool) -> TokenStream {
    let (p, rt) = (f.p, &f.p.rt);
    let name = |local: &Local| names::local(p, *local);
    match op {
        Op::Let(local, value) => declare(f, *local, false, Some(value)),
        Op::Var(local, value) => declare(f, *local, true, Some(value)),
        Op::Declare(local) => declare(f, *local, false, None),
        Op::Unpack(locals, value) => {
            let (names, value) = (
                tuple(locals.iter().map(|it| name(it).into_token_stream()).collect()),
                expr(f, value),
            );
            quote!(let #names = #value;)
        }
        Op::Set(target, value) => {
            let (target, value) = (expr(f, target), expr(f, value));
            quote!(#target = #value;)
        }
        Op::Do(value) => {
            let value = expr(f, value);
            quote!(#value;)
        }
        Op::If(condition, then, otherwise) => {
            branch::if_else(f, super::expr::condition(f, condition), then, otherwise, is_tail)
        }
        Op::IfSome(local, value, then, otherwise) => {
            let (pattern, value) = (some(&name(local)), expr(f, value));
            branch::if_else(f, quote!(let #pattern = #value), then, otherwise, is_tail)
        }
        Op::IfGiven(state, then, otherwise) => {
            branch::if_else(f, start_in::given(p, *state), then, otherwise, false)
        }
        Op::Switch(switch) => branch::switch(f, switch, is_tail),
        Op::Match(it) => branch::on_event(f, it, is_tail),
        Op::Choice(subject, arms) => branch::choice(f, subject, arms),
        Op::Scope(body) | Op::Labeled(_, body) | Op::Loop(body) => {
            let head = match op {
                Op::Labeled(it, _) => Some(label(p, *it)).map(|label| quote!(#label:)),
                Op::Loop(_) => Some(quote!(loop)),
                _ => None,
            };
            let body = block(f, body, false);
            quote!(#head { #body })
        }
        Op::Break(to) => {
            let label = label(p, *to);
            quote!(break #label;)
        }
        Op::Continue => quote!(continue;),
        Op::Return(value) => give(f, value, is_tail),
        Op::Fail(error) => {
            let error = err(&expr(f, error));
            if is_tail { error } else { quote!(return #error;) }
        }
        Op::Check => quote!(__run.error.check()?;),
        Op::Try(it) => bindings::statements(p, it),
        Op::Pick(it) => bindings::pick(f, it),
        Op::Rebind(it) => bindings::rebind(f, it),
        Op::Restore(variables, value) => bindings::restore(variables, &expr(f, value)),
        Op::Prepare(head) => bindings::prepare(p, *head),
        Op::Lend(fields, is_mut) => bindings::lend(p, fields, *is_mut),
        Op::Name(fields) => bindings::name(p, fields),
        Op::EndOfBindings | Op::LendAgain => TokenStream::new(),
        Op::Unreachable => quote!(#rt::inactive()),
        Op::Run(it) => site::block(p, it),
        Op::Mention(names) => context::mention(names.iter().collect()),
        Op::Notify(it) => site::notify(f, it),
        Op::BeginRun { is_running } => run::begin(p, *is_running),
        Op::Take(it) => take::take(f, it),
        Op::DeclareTaken(it) => take::declare(p, it),
        Op::Vacate(cell) => {
            let (cell, vacate) = (place::of_cell(p, *cell, false), cells::helper("vacate"));
            quote!((#cell).#vacate();)
        }
        Op::Store(it) => store(f, it),
        Op::Remember(history) => {
            let tip = |region: RegionId| place::tip(p, &quote!(self), region);
            let own = some(&tip(p.layout.regions.of(p.chart[*history].parent)));
            let field = names::history_field(p, *history, None);
            let mut statements = vec![quote!(self.#field = #own;)];
            for region in p.layout.remembered_regions(*history) {
                let (field, tip) = (names::history_field(p, *history, Some(region)), tip(region));
                statements.push(quote!(self.#field = #tip;));
            }
            concat(statements)
        }
        Op::Forget(history) => aside::forget(p, *history),
        Op::PutAside(state) => aside::put_aside(p, *state),
        Op::TakeBack(state) => aside::take_back(p, *state),
        Op::Race(make) => race::race(f, make),
        Op::Open { state, fields, lends_inner } => race::open(p, *state, fields, *lends_inner),
        Op::Bind(pattern, value) => {
            let (pattern, value) =
                (pattern.map_or_else(|| quote!(_), |it| it.tokens.clone()), expr(f, value));
            quote!(let #pattern = #value;)
        }
        Op::LookUp(rows) => table::look_up(f, rows),
    }
}

/// A local has its type written where user code gives its value, or nothing does yet.
fn declare(f: &Frame<'_>, local: Local, is_mut: bool, value: Option<&Expr<'_>>) -> TokenStream {
    let needs_type = local != Local::Reply
        && value.is_none_or(|it| matches!(it, Expr::Code(_) | Expr::None | Expr::Never));
    let ty = needs_type.then(|| type_of(f.p, local)).map(|ty| quote!(: #ty));
    let (is_mut, name) = (is_mut.then(|| quote!(mut)), names::local(f.p, local));
    // rustc points at these when a value does not fit, which would otherwise be at the whole macro.
    let typed = match (local, value) {
        (Local::Raised { event, .. }, _) => located_at(quote!(#name #ty), f.p.chart[event].span()),
        (Local::Length, Some(Expr::Code(site))) => located_at(quote!(#name #ty), site.code.span),
        _ => quote!(#name #ty),
    };
    let value = value.map(|value| expr(f, value)).map(|value| quote!(= #value));
    quote!(let #is_mut #typed #value;)
}

fn label(p: &Printer<'_>, label: Label) -> syn::Lifetime {
    let name = match label {
        Label::Region(region) => {
            format!("region_{}", unraw(&p.chart[p.layout.regions[region].top].name))
        }
        Label::State(state) => format!("state_{}", unraw(&p.chart[state].name)),
        Label::Outcome(id) => names::outcome_name(p.chart, id),
        Label::Past(id) => format!("past_{}", names::describe(p.chart, id)),
    };
    syn::Lifetime::new(&format!("'__{name}"), Span::call_site())
}

fn give(f: &Frame<'_>, value: &Expr<'_>, is_tail: bool) -> TokenStream {
    let is_result = matches!(value, Expr::Runtime(Runtime::Verdict | Runtime::PoisonedFault, _));
    let access = &f.function.access;
    if f.function.returns == Returns::Nothing && !(is_result || access.can_fault || access.can_fail)
    {
        return quote!(return;);
    }
    let value = match super::expr::failing_call(f, value).filter(|_| !access.can_fault) {
        Some(call) => call,
        None => {
            let value =
                if access.can_fault && !is_result { ok(&expr(f, value)) } else { expr(f, value) };
            if access.can_fail { ok(&value) } else { value }
        }
    };
    if is_tail { value } else { quote!(return #value;) }
}

fn store(f: &Frame<'_>, store: &Store<'_>) -> TokenStream {
    let (p, rt, value) = (f.p, &f.p.rt, expr(f, &store.value));
    if store.drops || !p.layout.cells[store.cell].may_drop {
        let cell = place::of_cell(p, store.cell, store.is_borrowed);
        quote!(#cell = #value;)
    } else {
        let cell = place::borrow_of_cell(p, store.cell, store.is_borrowed);
        quote!(#rt::put(#value, #cell);)
    }
}
