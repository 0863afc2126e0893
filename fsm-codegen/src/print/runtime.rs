//! Calls of what `fsm-core` provides.

use super::names;
use super::printer::Printer;
use super::tokens::{commas, duration, ident, number};
use super::unit;
use crate::layout::{Owner, Slots};
use crate::program::{Clock, Runtime};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// What a service is a method of.
enum Of {
    /// Nothing: it is a function of the hidden runtime.
    Runtime,
    /// Its first argument.
    Argument,
    /// A field of what lasts for one call.
    Run(&'static str),
    Kept,
    /// The kept events, which are given the call's round of offers first.
    KeptInRound,
    Machine,
}

pub fn service(p: &Printer<'_>, service: Runtime, mut arguments: Vec<TokenStream>) -> TokenStream {
    let (of, name) = match service {
        Runtime::Both => (Of::Runtime, "both"),
        Runtime::Progress => (Of::Runtime, "progress"),
        Runtime::Settled => (Of::Runtime, "settled"),
        Runtime::ToNanos => return unit::to_count(p, commas(arguments)),
        Runtime::FromTicks => return unit::scaled(p, "nanos", commas(arguments)),
        Runtime::Unhandled => (Of::Runtime, "unhandled"),
        Runtime::Held => (Of::Runtime, "held"),
        Runtime::NeverDue => {
            let module = unit::runtime(p);
            return quote!(#module::never_due(#(#arguments),*));
        }
        Runtime::HasEndedTurn => (Of::Runtime, "has_ended_turn"),
        Runtime::TakeError => (Of::Run("error"), "take"),
        Runtime::HasError => (Of::Run("error"), "has_any"),
        Runtime::HasTaken => (Of::Run("children"), "has_taken"),
        Runtime::EndForwards => (Of::Run("children"), "end_offer"),
        Runtime::HasFinishedChild => (Of::Argument, "has_finished"),
        Runtime::Handled => (Of::Argument, "handled"),
        Runtime::Moved => (Of::Argument, "moved"),
        Runtime::IsSome => (Of::Argument, "is_some"),
        Runtime::Consider => (Of::Argument, "consider"),
        Runtime::Wait => (Of::Argument, "wait_within"),
        Runtime::IsWithin => (Of::Argument, "is_within"),
        Runtime::DueTransition => (Of::Argument, "transition"),
        Runtime::FirstLeaf => (Of::Machine, "state"),
        Runtime::IsFinished => (Of::Machine, "is_finished"),
        Runtime::Spend => (Of::Run("budget"), "spend"),
        Runtime::Admits => (Of::Run("budget"), "admits"),
        Runtime::Count => (Of::Run("budget"), "count"),
        Runtime::Refill => {
            arguments = vec![unit::resized(p, quote!(widen), commas(arguments))];
            (Of::Run("budget"), "pass")
        }
        Runtime::HasFaulted => (Of::Run("budget"), "has_faulted"),
        Runtime::HasRaised => (Of::Run("raised"), "has_any"),
        Runtime::PopRaised => (Of::Run("raised"), "pop"),
        Runtime::DropRaised => (Of::Run("raised"), "clear"),
        Runtime::PushFinished => {
            arguments.push(if super::run::queues_events(p) {
                quote!(__run.raised.count())
            } else {
                quote!(0)
            });
            (Of::Run("finished"), "push")
        }
        Runtime::HasFinished => (Of::Run("finished"), "has_any"),
        Runtime::PopFinished => (Of::Run("finished"), "pop"),
        Runtime::AdvanceFinished => (Of::Run("finished"), "advance"),
        Runtime::ForgetFinished => (Of::Run("finished"), "forget"),
        Runtime::NoteDeferral => (Of::Run("round"), "defer"),
        Runtime::TakeDeferral => (Of::Run("round"), "take_deferral"),
        Runtime::EndOffer => (Of::Run("round"), "after"),
        Runtime::Keep => (Of::KeptInRound, "keep"),
        Runtime::IsKeptWaiting => (Of::KeptInRound, "is_waiting"),
        Runtime::LendKept => (Of::KeptInRound, "lend"),
        Runtime::HasKept => (Of::Kept, "has_any"),
        Runtime::AgeKept => (Of::Kept, "pass"),
        Runtime::ClearKept => (Of::Kept, "clear"),
        Runtime::ExpireKept => (Of::Kept, "expire"),
        Runtime::NoteDeferrer => (Of::Run("offer"), "choose"),
        Runtime::ReportKept => (Of::Run("offer"), "kept"),
        Runtime::BeginOffer => {
            arguments.insert(0, quote!(&self.kept, &__run.round));
            (Of::Run("offer"), "begin")
        }
        Runtime::ReportLapsed => {
            arguments.insert(0, quote!(&self.kept));
            (Of::Run("offer"), "lapsed")
        }
        Runtime::Subtract => return super::tokens::joined(arguments, "-="),
        Runtime::Visit => {
            let (visit, arguments) = (arguments.remove(0), commas(arguments));
            return quote!(#visit(#arguments));
        }
        _ => return special(p, service, &commas(arguments)),
    };
    let rt = &p.rt;
    let head = match of {
        Of::Runtime => quote!(#rt::),
        Of::Argument => Some(arguments.remove(0)).map(|it| quote!(#it.)).unwrap_or_default(),
        Of::Run(field) => Some(ident(field)).map(|field| quote!(__run.#field.)).unwrap_or_default(),
        Of::Kept => quote!(self.kept.),
        Of::KeptInRound => {
            arguments.insert(0, quote!(&mut __run.round));
            quote!(self.kept.)
        }
        Of::Machine => quote!(self.),
    };
    let (name, arguments) = (ident(name), commas(arguments));
    quote!(#head #name(#arguments))
}

/// The services that are more than one call.
fn special(p: &Printer<'_>, service: Runtime, argument: &TokenStream) -> TokenStream {
    let (rt, duration, marks) = (&p.rt, duration(), number(p.layout.marks.len));
    match service {
        Runtime::ToDuration if unit::tick(p).is_some() => argument.clone(),
        Runtime::ToDuration => quote!(#duration::from_nanos(#argument)),
        Runtime::PoisonedFault => quote!(::core::result::Result::Err(#rt::poisoned(self.state()))),
        Runtime::Enter => quote!(#rt::race::enter(#argument)),
        Runtime::Claim => unit::resized(p, quote!(narrow), quote!(#argument.claim().await)),
        Runtime::Seize => quote!(#argument.seize().await),
        Runtime::CopyEvent => super::parent::copy_event(p, argument),
        Runtime::Verdict if p.layout.needs.children() => {
            quote!(__run.children.verdict(&__run.budget, || self.state(), #argument))
        }
        Runtime::Verdict => quote!(__run.budget.verdict(|| self.state(), #argument)),
        Runtime::ClearMarks => quote!(__run.marks = [false; #marks]),
        Runtime::ResetAttempts => quote!(#argument = 0),
        Runtime::Attempt => quote!(#rt::attempt(&mut #argument)),
        Runtime::Retry => quote!(#rt::is_last_attempt(&mut #argument)),
        _ => argument.clone(),
    }
}

/// One slot, or a slice of several.
pub fn slots(p: &Printer<'_>, slots: Slots) -> TokenStream {
    slots_of(p, &ident("self"), slots)
}

/// The same in some machine.
pub fn slots_of(p: &Printer<'_>, machine: &Ident, slots: Slots) -> TokenStream {
    let bank = match slots.first.owner {
        Owner::Timer(_) | Owner::Period(_) | Owner::Done(_) if p.layout.timers.len == 1 => {
            return quote!(#machine.timer);
        }
        Owner::Timer(_) | Owner::Period(_) | Owner::Done(_) => quote!(#machine.timers),
        Owner::Stopwatch(_) => quote!(#machine.stopwatches),
        Owner::Mark(_) => quote!(__run.marks),
        Owner::Debts(_) => quote!(#machine.debts),
        Owner::Told(_) => quote!(#machine.told),
    };
    let first = names::slot(p, slots.first);
    let last = (!slots.is_one()).then(|| names::slot(p, slots.last)).map(|last| quote!(..=#last));
    quote!(#bank[#first #last])
}

pub fn clock(p: &Printer<'_>, clock: Clock, of: Slots, arguments: Vec<TokenStream>) -> TokenStream {
    let (rt, slots, argument) = (&p.rt, slots(p, of), commas(arguments));
    let (timer, stopwatch, start) = (unit::timer(p), unit::stopwatch(p), unit::start(p));
    let due = unit::runtime(p);
    let method = match (clock, of.first.owner, of.is_one()) {
        (Clock::IsMarked, ..) => return slots,
        (Clock::IsNews, ..) => "is_news",
        (_, Owner::Told(_), true) => return quote!(#slots = #rt::Told::NOTHING),
        (_, Owner::Told(_), false) => return quote!(#slots.fill(#rt::Told::NOTHING)),
        (_, Owner::Debts(_), true) => return quote!(#slots = #rt::Debts::NONE),
        (_, Owner::Debts(_), false) => return quote!(#slots.fill(#rt::Debts::NONE)),
        (Clock::Release, Owner::Mark(_), true) => return quote!(#slots = true),
        (Clock::Release, Owner::Mark(_), false) => return quote!(#slots.fill(true)),
        (Clock::Release, Owner::Stopwatch(_), false) => {
            return quote!(#slots.fill(#stopwatch::new()));
        }
        (Clock::Release, _, false) => return quote!(#slots.fill(#timer::new())),
        (Clock::Outlasts, _, false) => return quote!(#due::all_outlast(&#slots, #argument)),
        (_, _, false) => return quote!(#due::pass_all(&mut #slots, #argument)),
        (Clock::Release, Owner::Stopwatch(_), true) => "reset",
        (Clock::Release, ..) => "stop",
        (Clock::Start, ..) => return quote!(#slots.#start(#argument)),
        (Clock::Pass, ..) => "pass",
        (Clock::CountDown, ..) => "count_down",
        (Clock::Outlasts, ..) => "outlasts",
        (Clock::IsRunning, ..) => "is_running",
        (Clock::IsDue, ..) => "is_due",
    };
    let method = ident(method);
    quote!(#slots.#method(#argument))
}
