//! Machines whose `#[cfg]`s are not all decided.
//!
//! Every open part is taken. That may be a mixture which no build has, with mistakes that no build
//! has either. So if it has any, real builds are tried in its place, until each part has been in one.

use super::flags::{Flags, exclude};
use super::paths::Entry;
use crate::error::Result;
use fsm_chart::cfg::{Answers, Flag, Predicate, Undecided};
use fsm_chart::{Compiled, Diagnostic, Machine};
use proc_macro2::{Span, TokenStream};
use quote::quote;

/// `fsm_chart::read`, or something that does more.
pub type Compile = fn(TokenStream) -> Compiled;

/// The machines of one `fsm!` that have no error of syntax or naming, and all its diagnostics.
pub struct Reading {
    pub compiled: Compiled,
    /// For each machine that lacks some of its open parts, why and which.
    pub remarks: Vec<String>,
}

impl Reading {
    pub fn new(input: &TokenStream, flags: &Flags, file: &Entry, compile: Compile) -> Result<Self> {
        let mut compiled = compile_with(input, &Answers::default(), compile);
        let undecided = &compiled.switches.undecided;
        let asked = undecided.iter().flat_map(|it| it.questions(&compiled.switches.answers));
        let asked: Vec<_> = asked.map(|(flag, _)| flag).collect();
        if !asked.is_empty() {
            compiled = compile_with(input, &flags.answers(&asked, file)?, compile);
        }
        let mut reading = Self { compiled, remarks: Vec::new() };
        reading.compiled.machines.retain(|machine| machine.is_whole);
        for machine in std::mem::take(&mut reading.compiled.switches.undecided) {
            reading.reconsider(&machine, compile);
        }
        reading.compiled.machines.sort_by_key(|it| it.chart.name.span().byte_range().start);
        Ok(reading)
    }

    /// Replaces what was said of the mixture by what holds of real builds.
    fn reconsider(&mut self, undecided: &Undecided, compile: Compile) {
        let Compiled { machines, diagnostics, switches } = &mut self.compiled;
        let extent = extent(&undecided.machine);
        let is_inside =
            |span: Span| extent.join(span).is_some_and(|it| it.byte_range() == extent.byte_range());
        let of_mixture: Vec<_> = diagnostics.extract_if(.., |it| is_inside(it.span)).collect();
        if of_mixture.is_empty() {
            return;
        }
        let builds = builds(undecided, &switches.answers);
        let assumed = |build: &Answers| describe(&build.known[switches.answers.known.len()..]);
        let explain = |diagnostic: Diagnostic, build| {
            diagnostic.note(format!("this takes {}; {CHOOSE}", assumed(build)))
        };
        if let [only] = &builds[..]
            && undecided.conditions.iter().all(|it| it.value(only) == Some(true))
        {
            return diagnostics.extend(of_mixture.into_iter().map(|it| explain(it, only)));
        }
        for build in &builds {
            let compiled = compile_with(&undecided.machine, build, compile);
            for diagnostic in compiled.diagnostics {
                if !diagnostics.iter().any(|earlier| is_same(earlier, &diagnostic)) {
                    diagnostics.push(explain(diagnostic, build));
                }
            }
            let is_this = |it: &Machine| is_inside(it.chart.name.span());
            let whole = compiled.machines.into_iter().find(|it| it.is_whole);
            if let Some(machine) = whole.filter(|_| !machines.iter().any(is_this)) {
                let (name, assumed) = (&machine.chart.name, assumed(build));
                self.remarks.push(format!(
                    "the parts of `{name}` do not all fit together, so this takes {assumed}; {CHOOSE}"
                ));
                machines.push(machine);
            }
        }
    }
}

/// The errors of syntax that the input of an `fsm!` has in some real build.
pub fn syntax_errors(input: &TokenStream) -> Vec<Diagnostic> {
    let parse = fsm_chart::outline::parse;
    let compiled = compile_with(input, &Answers::default(), parse);
    let mut reading = Reading { compiled, remarks: Vec::new() };
    for machine in std::mem::take(&mut reading.compiled.switches.undecided) {
        reading.reconsider(&machine, parse);
    }
    let mut errors = reading.compiled.diagnostics;
    errors.retain(|it| it.severity == fsm_chart::diagnostic::Severity::Error);
    // No flag chooses a build here.
    errors.iter_mut().for_each(|it| it.notes.retain(|note| !note.ends_with(CHOOSE)));
    errors
}

const CHOOSE: &str = "choose with `--features` or `--cfg`";

fn compile_with(input: &TokenStream, answers: &Answers, compile: Compile) -> Compiled {
    let answers = answers.token();
    compile(quote!(#answers #input))
}

fn extent(tokens: &TokenStream) -> Span {
    let spans = tokens.clone().into_iter().map(|tree| tree.span());
    spans.reduce(|all, next| all.join(next).unwrap_or(all)).unwrap_or_else(Span::call_site)
}

fn is_same(one: &Diagnostic, other: &Diagnostic) -> bool {
    one.message == other.message && one.span.byte_range() == other.span.byte_range()
}

/// Such as "`unix` as set, `test` as unset".
fn describe(answers: &[(Flag, bool)]) -> String {
    let each = answers
        .iter()
        .map(|(flag, is_set)| format!("`{flag}` as {}", if *is_set { "set" } else { "unset" }));
    each.collect::<Vec<_>>().join(", ")
}

/// Answers to every question, which between them take each part that can be taken. Each set takes
/// as many parts as it can, and prefers those that are written first.
fn builds(undecided: &Undecided, given: &Answers) -> Vec<Answers> {
    let mut builds = Vec::new();
    let mut waiting: Vec<_> = undecided.conditions.iter().collect();
    loop {
        let (mut build, count) = (given.clone(), waiting.len());
        waiting.retain(|condition| !arrange(condition, true, &mut build));
        if waiting.len() == count && !builds.is_empty() {
            return builds;
        }
        for condition in &undecided.conditions {
            arrange(condition, true, &mut build);
        }
        let rest = undecided.questions(&build);
        build.known.extend(rest.into_iter().map(|(flag, _)| (flag.clone(), false)));
        builds.push(build);
    }
}

/// Adds answers that give a condition the value wanted, if the first way that it tries will do.
fn arrange(condition: &Predicate, wanted: bool, build: &mut Answers) -> bool {
    if let Some(value) = condition.value(build) {
        return value == wanted;
    }
    let before = build.known.len();
    let is_arranged = match (condition, wanted) {
        (Predicate::Flag(flag, _), _) => {
            build.known.push((flag.clone(), wanted));
            !wanted || !build.known.iter().any(|(other, is_set)| *is_set && exclude(flag, other))
        }
        (Predicate::Not(inner), _) => arrange(inner, !wanted, build),
        (Predicate::All(parts), true) | (Predicate::Any(parts), false) => {
            parts.iter().all(|part| arrange(part, wanted, build))
        }
        (Predicate::All(parts) | Predicate::Any(parts), _) => {
            parts.iter().any(|part| arrange(part, wanted, build))
        }
    };
    if !is_arranged {
        build.known.truncate(before);
    }
    is_arranged
}
