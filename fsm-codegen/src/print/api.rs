//! The public methods that step a machine, each with its `try_` twin.
//!
//! Where a call can fault, the plain method panics on its twin's error. Where it cannot, the twin only
//! wraps the plain one, and no panic is generated at all.

use super::context::{self, Side};
use super::docs::doc;
use super::function::{self, inline};
use super::printer::Printer;
use super::tokens::{adopt, commas, concat, duration, ident};
use super::{expr, names};
use crate::layout::frames;
use crate::program::{Call, Expr, Function, Inlining, Job, Op, Outcome};
use fsm_chart::chart::unraw;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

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
fn run(p: &Printer<'_>, call: Call, machine: &str, input: Option<&Ident>) -> Option<TokenStream> {
    let arguments = Vec::from_iter(input.map(|name| quote!(#name)));
    Some(function::call(p, entry(p, call)?, &ident(machine), arguments, Side::Public))
}

pub fn frame_name(p: &Printer<'_>, phase: Option<usize>) -> Ident {
    phase.map_or_else(|| ident("update"), |phase| adopt(&p.chart.phases[phase]))
}

pub fn methods(p: &Printer<'_>) -> TokenStream {
    let mut all = vec![start(p)];
    let mut step = |call, name, doc, param, ty| {
        if let Some(function) = p.program.live(Job::Entry(call)) {
            let param = names::parameter(p, param);
            let body = run(p, call, "self", Some(&param));
            let body =
                body.or(constant(function).map(|it| expr::outcome(p, it))).unwrap_or_default();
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
        step(Call::Frame(phase), frame_name(p, phase), doc, "dt", duration());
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
    concat(all.iter().map(|twins| write(p, twins)).collect())
}

fn new_machine(p: &Printer<'_>) -> TokenStream {
    let types = p.generics.of_method.turbofish();
    quote!(Self::__unstarted #types())
}

fn start(p: &Printer<'_>) -> Twins {
    let new = new_machine(p);
    let body = match run(p, Call::Launch, "__machine", None) {
        None => new,
        Some(launch) if p.layout.has_budget => {
            quote!(let mut __machine = #new; #launch?; ::core::result::Result::Ok(__machine))
        }
        Some(launch) => quote!(let mut __machine = #new; #launch; __machine),
    };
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
    let body = leave.map(|leave| quote!(#leave;)).unwrap_or_default();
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
    let (leave, new) =
        (run(p, Call::Leave, "self", None).map(|leave| quote!(#leave;)), new_machine(p));
    let launch = run(p, Call::Launch, "self", None);
    let (calls, body) = (vec![Call::Leave, Call::Launch], quote!(#leave *self = #new; #launch));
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

fn write(p: &Printer<'_>, twins: &Twins) -> TokenStream {
    let Twins { name, receiver, input, output, calls, body, .. } = twins;
    let functions: Vec<_> = calls.iter().map(|&call| entry(p, call)).collect();
    let can_fault = functions.last().is_some_and(|last| last.is_some_and(|it| it.access.can_fault));
    let uses_context = functions.iter().flatten().any(|it| it.access.context);
    let is_forced = p.chart.options.inline.is_some()
        || functions.iter().flatten().any(|it| it.inlining == Inlining::Always);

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
    let (rt, vis, wait, inline) = (
        &p.rt,
        &p.vis,
        p.wait(),
        inline(if is_forced { Inlining::Always } else { Inlining::Likely }),
    );
    let twin = Ident::new(&format!("try_{}", unraw(name)), name.span());
    let is_async = p.chart.is_async.then(|| quote!(async));
    let track_caller = (can_fault && !p.chart.is_async).then(|| quote!(#[track_caller]));
    let work = quote!(#idle #check #body);
    let (plain, fallible) = match can_fault {
        true => (quote!(#rt::or_panic(Self::#twin #types(#arguments) #wait)), work),
        false => (work, quote!(::core::result::Result::Ok(Self::#name #types(#arguments) #wait))),
    };
    let result = p.result_type(&output.clone().unwrap_or_else(|| quote!(())));
    let (output, summary) = (output.as_ref().map(|ty| quote!(-> #ty)), doc(twins.doc));
    let twin_summary =
        doc(&format!("[`Self::{}`], returning any fault instead of panicking.", unraw(name)));
    quote! {
        #summary #inline #track_caller #vis #is_async fn #name #declared(#params) #output #bounds { #plain }
        #twin_summary #inline #vis #is_async fn #twin #declared(#params) -> #result #bounds { #fallible }
    }
}
