//! The public methods that step a machine, each with its `try_` twin.
//!
//! Where a call can fault, the plain method panics on its twin's error. Where it cannot, the twin only
//! wraps the plain one, and no panic is generated at all. In a machine with `error:`, a body gives a
//! `Result` with that error, around any with a fault.

use super::context::{self, Side};
use super::docs::doc;
use super::function::{self, inline};
use super::printer::Printer;
use super::tokens::{adopt, commas, concat, err, ident, ok};
use super::{expr, names, unit};
use crate::layout::frames;
use crate::program::{Call, Expr, Function, Inlining, Job, Op, Outcome};
use fsm_chart::chart::{RESUME, unraw};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

pub const ERRORS: &str = "The first error of the machine's own code that no `catch` takes.";

/// What a method and its twin have in common.
struct Twins {
    name: Ident,
    doc: &'static str,
    receiver: TokenStream,
    /// The parameter before the context, and its type.
    input: Option<(Ident, TokenStream)>,
    output: Option<TokenStream>,
    /// The functions that it calls. The last decides whether it can fault.
    calls: Vec<Call>,
    body: TokenStream,
}

/// The outcome of a public method that has nothing to do, and so needs no function.
pub fn constant(function: &Function<'_>) -> Option<Outcome> {
    match (function.job, function.body.as_slice()) {
        (Job::Entry(_), [Op::Return(Expr::Outcome(outcome))]) => Some(*outcome),
        _ => None,
    }
}

fn entry<'p>(p: &'p Printer<'_>, call: Call) -> Option<&'p Function<'p>> {
    p.program.live(Job::Entry(call)).filter(|function| constant(function).is_none())
}

/// A call of what a method does, if it does anything.
pub fn run(
    p: &Printer<'_>,
    call: Call,
    machine: &str,
    input: Option<TokenStream>,
) -> Option<TokenStream> {
    let arguments = Vec::from_iter(input);
    Some(function::call(p, entry(p, call)?, &ident(machine), arguments, Side::Public))
}

/// What a body gives that cannot fail.
fn unfailing(p: &Printer<'_>, value: TokenStream) -> TokenStream {
    if p.chart.error.is_some() { ok(&value) } else { value }
}

pub fn frame_name(p: &Printer<'_>, phase: Option<usize>) -> Ident {
    phase.map_or_else(|| ident("update"), |phase| adopt(&p.chart.phases[phase]))
}

/// The body of a method that steps a running machine, or its outcome if it has nothing to do.
fn stepping(p: &Printer<'_>, call: Call, input: TokenStream) -> TokenStream {
    run(p, call, "self", Some(input)).unwrap_or_else(|| {
        let idle = p.program.live(Job::Entry(call)).and_then(constant);
        unfailing(p, expr::outcome(p, idle.unwrap_or(Outcome::Unhandled)))
    })
}

/// What the `try_` twin of a frame, a phase or `resume` does with `dt`.
pub fn round_twin(p: &Printer<'_>, phase: Option<usize>, dt: &Ident) -> TokenStream {
    let call = Call::Frame(phase);
    let body = stepping(p, call, quote!(#dt));
    plain_and_twin(p, entry(p, call).is_some_and(|it| it.access.can_fault), &body).1
}

pub fn methods(p: &Printer<'_>) -> TokenStream {
    let mut all = vec![start(p)];
    let mut step = |call, name, doc, param, ty| {
        if p.program.live(Job::Entry(call)).is_some() {
            let param = names::parameter(p, param);
            let body = stepping(p, call, quote!(#param));
            let (receiver, input, output) =
                (quote!(&mut self), Some((param, ty)), Some(p.outcome_type()));
            all.push(Twins { name, doc, receiver, input, output, calls: vec![call], body });
        }
    };
    step(Call::Handle, ident("handle"), "Offers one event.", "event", p.event.ty.clone());
    for phase in frames(p.chart) {
        let doc = match phase {
            None => "Runs one frame: timers, `when`, then `update` hooks.",
            Some(_) => "Runs the hooks of this phase. The clock does not move.",
        };
        step(Call::Frame(phase), frame_name(p, phase), doc, "dt", unit::time_type(p));
    }
    let state = &p.state_enum;
    step(
        Call::Goto,
        ident("goto"),
        "Jumps to a state, if an active state allows it.",
        "state",
        quote!(#state),
    );
    all.extend([stop(p), restart(p)]);
    let has_wait = p.chart.has_wait_method() && p.chart.phase_named_wait().is_none();
    all.extend(has_wait.then(|| wait(p)));
    all.extend(p.chart.is_resumable().then(|| resume(p)));
    concat(all.iter().map(|twins| write(p, twins)).collect())
}

fn new_machine(p: &Printer<'_>) -> TokenStream {
    let types = p.generics.of_method.turbofish();
    quote!(Self::__unstarted #types())
}

/// A new machine after a call that starts it. If that fails, what was entered is left again.
pub fn launched(p: &Printer<'_>, new: TokenStream, launch: Option<TokenStream>) -> TokenStream {
    let Some(launch) = launch else { return unfailing(p, new) };
    let started = |launch: TokenStream| match p.layout.has_budget {
        true => quote!(#launch.map(|()| __machine)),
        false => quote!({ let () = #launch; __machine }),
    };
    if p.chart.error.is_none() {
        let end = if p.layout.has_budget { started(launch) } else { quote!(#launch; __machine) };
        return quote!(let mut __machine = #new; #end);
    }
    let leave = run(p, Call::Leave, "__machine", None).map(|leave| quote!(let _ = #leave;));
    let (launched, started, failed) =
        (ok(&quote!(__launched)), ok(&started(quote!(__launched))), err(&quote!(__error)));
    quote!(let mut __machine = #new; match #launch { #launched => #started, #failed => { #leave #failed } })
}

fn start(p: &Printer<'_>) -> Twins {
    let body = launched(p, new_machine(p), run(p, Call::Launch, "__machine", None));
    let (doc, output) =
        ("Enters the initial states, running their `enter` hooks.", Some(quote!(Self)));
    Twins {
        name: ident("start"),
        doc,
        receiver: TokenStream::new(),
        input: None,
        output,
        calls: vec![Call::Launch],
        body,
    }
}

fn stop(p: &Printer<'_>) -> Twins {
    let doc = "Exits every active state. Merely dropping the machine runs no hook.";
    let leave = run(p, Call::Leave, "self", None);
    let receiver = if leave.is_some() { quote!(mut self) } else { quote!(self) };
    let body = match p.chart.error {
        Some(_) => leave.unwrap_or_else(|| ok(&quote!(()))),
        None => leave.map(|leave| quote!(#leave;)).unwrap_or_default(),
    };
    Twins {
        name: ident("stop"),
        doc,
        receiver,
        input: None,
        output: None,
        calls: vec![Call::Leave],
        body,
    }
}

fn restart(p: &Printer<'_>) -> Twins {
    let doc = "Exits every active state, then enters the initial ones afresh.";
    let (leave, new) = (run(p, Call::Leave, "self", None), new_machine(p));
    let (calls, launch) = (vec![Call::Leave, Call::Launch], run(p, Call::Launch, "self", None));
    let launch = launch.or_else(|| p.chart.error.as_ref().map(|_| ok(&quote!(()))));
    let body = match leave {
        Some(leave) if p.chart.error.is_some() => {
            quote!(let __left = #leave; *self = #new; __left.and(#launch))
        }
        Some(leave) => quote!(#leave; *self = #new; #launch),
        None => quote!(*self = #new; #launch),
    };
    Twins {
        name: ident("restart"),
        doc,
        receiver: quote!(&mut self),
        input: None,
        output: None,
        calls,
        body,
    }
}

fn resume(p: &Printer<'_>) -> Twins {
    let call = Call::Frame(Some(RESUME));
    Twins {
        name: ident("resume"),
        doc: "Runs the `resume` hooks of the active states, outer first. Call it after loading.",
        receiver: quote!(&mut self),
        input: None,
        output: Some(p.outcome_type()),
        calls: vec![call],
        body: stepping(p, call, unit::zero(p)),
    }
}

fn wait(p: &Printer<'_>) -> Twins {
    let (rt, race) = (&p.rt, run(p, Call::Wait, "self", Some(quote!(__baton))));
    Twins {
        name: ident("wait"),
        doc: "Races the futures of the active states, and takes the step of the first to finish. If there are\nnone, it is unhandled at once.",
        receiver: quote!(&mut self),
        input: None,
        output: Some(p.outcome_type()),
        calls: vec![Call::Wait],
        body: quote!({ let __baton = &#rt::race::Baton::new(); #rt::race::alone(__baton, async move { #race }).await }),
    }
}

/// The values of a method and of its twin, from that of a body.
pub fn plain_and_twin(
    p: &Printer<'_>,
    can_fault: bool,
    body: &TokenStream,
) -> (TokenStream, TokenStream) {
    let (core, rt) = (&p.core, &p.rt);
    match (can_fault, p.chart.error.is_some()) {
        (true, false) => (quote!(#rt::or_panic(#body)), body.clone()),
        (false, false) => (body.clone(), ok(body)),
        (true, true) => (quote!(#rt::error_or_panic(#body)), quote!(#rt::failure(#body))),
        (false, true) => {
            (body.clone(), quote!(::core::result::Result::map_err(#body, #core::Failure::Error)))
        }
    }
}

fn write(p: &Printer<'_>, twins: &Twins) -> TokenStream {
    let Twins { name, receiver, input, output, calls, body, .. } = twins;
    let functions: Vec<_> = calls.iter().map(|&call| entry(p, call)).collect();
    let can_fault = functions.last().is_some_and(|last| last.is_some_and(|it| it.access.can_fault));
    let uses_context = functions.iter().flatten().any(|it| it.access.context);
    let is_forced = p.chart.options.inline.is_some()
        || matches!((&calls[..], &functions[..]), ([Call::Frame(_)], [Some(_)]))
            && p.layout.is_crowd_specialized();

    let (input_name, input) =
        input.as_ref().map(|(name, ty)| (quote!(#name), quote!(#name: #ty))).unzip();
    let params = commas(vec![
        receiver.clone(),
        input.unwrap_or_default(),
        context::params(&p.context, Side::Public),
    ]);
    let this = if receiver.is_empty() { TokenStream::new() } else { quote!(self) };
    let arguments = commas(vec![
        this,
        input_name.unwrap_or_default(),
        context::arguments(&p.context, Side::Public),
    ]);
    let idle = p.context.iter().filter(|it| it.is_plain && !uses_context).map(|it| &it.param.name);
    let (idle, check) =
        (context::mention(idle.collect()), context::check_passable(p, &p.context, Side::Public));

    let generics =
        if calls[..] == [Call::Handle] { &p.generics.of_handler } else { &p.generics.of_method };
    let (declared, bounds, types) =
        (generics.declared(), generics.where_clause(), p.generics.of_method.turbofish());
    let (vis, wait, inline) =
        (&p.vis, p.wait(), inline(if is_forced { Inlining::Always } else { Inlining::Likely }));
    let twin = Ident::new(&format!("try_{}", unraw(name)), name.span());
    let is_async = p.chart.is_async.then(|| quote!(async));
    let track_caller = (can_fault && !p.chart.is_async).then(|| quote!(#[track_caller]));
    let work = quote!(#idle #check #body);
    let value = output.clone().unwrap_or_else(|| quote!(()));
    let delegating =
        |name: &Ident| plain_and_twin(p, can_fault, &quote!(Self::#name #types(#arguments) #wait));
    let (plain, fallible) = match (can_fault, p.chart.error.is_some()) {
        // Going by way of a `Failure` would keep every result in memory.
        (true, true) => plain_and_twin(p, can_fault, &quote!({ #work })),
        (true, false) => (delegating(&twin).0, work),
        (false, _) => (work, delegating(name).1),
    };
    let (result, output) = (
        p.twin_type(&value),
        (output.is_some() || p.chart.error.is_some()).then(|| p.fallible_type(&value)),
    );
    let errors = p.chart.error.as_ref().map(|_| doc(&format!("\n# Errors\n\n{ERRORS}")));
    let (output, summary) =
        (output.map(|ty| quote!(-> #ty)), concat(vec![doc(twins.doc), errors.unwrap_or_default()]));
    let twin_summary =
        doc(&format!("[`Self::{}`], returning any fault instead of panicking.", unraw(name)));
    quote! {
        #summary #inline #track_caller #vis #is_async fn #name #declared(#params) #output #bounds { #plain }
        #twin_summary #inline #vis #is_async fn #twin #declared(#params) -> #result #bounds { #fallible }
    }
}
