//! Each check through [`compile`], on mistakes and on machines that only look like them.

mod awaits;
mod census;
mod children;
mod choices;
mod claims;
mod dense;
mod errors;
mod events;
mod gambler;
mod keep;
mod loops;
mod miniature;
mod proofs;
mod properties;
mod scale;
mod states;
mod time;
mod transitions;
mod traps;

use crate::compile;
use fsm_chart::lint::Lint;
use fsm_chart::{Compiled, Diagnostic};

fn compiled(source: &str) -> Compiled {
    let compiled = compile(source.parse().unwrap());
    let is_whole = compiled.machines.first().is_some_and(|machine| machine.is_whole);
    assert!(is_whole, "{source}\n{:#?}", compiled.diagnostics);
    compiled
}

/// Checks a machine with this body, under these `#[fsm]` options. A comment such as `/*dead_end*/`
/// or `/*claim*/` stands right before each token that must get a diagnostic, and no other may.
#[track_caller]
fn expect(options: &str, body: &str) -> Vec<Diagnostic> {
    let attribute = if options.is_empty() { String::new() } else { format!("#[fsm({options})]") };
    let modifier = if body.contains("await ") { " async" } else { "" };
    let source = format!("{attribute}{modifier} machine M {{ {body} }}");
    let diagnostics = compiled(&source).diagnostics;

    let mut marked = source.clone();
    for name in Lint::ALL.map(Lint::name).into_iter().chain(["claim"]) {
        marked = marked.replace(&format!("/*{name}*/"), &"\0".repeat(name.len() + 4));
    }
    let mut marks: Vec<_> = (diagnostics.iter())
        .map(|it| (it.span.byte_range().start, it.lint.map_or("claim", Lint::name)))
        .collect();
    marks.sort();
    for (at, name) in marks.into_iter().rev() {
        marked.insert_str(at, &format!("/*{name}*/"));
    }
    assert_eq!(marked.replace('\0', ""), source);
    diagnostics
}

/// Regions of one parallel state, each written by `region` from its number.
fn regions(count: usize, region: impl Fn(usize) -> String) -> String {
    let regions: String = (0..count).map(|n| format!("state R{n} {{ {} }}", region(n))).collect();
    format!("parallel state P {{ {regions} }}")
}

/// Regions that each go round a ring of states on an event of their own. The last state of region
/// 2 of size 8 is `S2x7`.
fn rings(count: usize, size: usize) -> String {
    let events: String = (0..count).map(|n| format!("E{n},")).collect();
    let state = |n, at| format!("state S{n}x{at} {{ on E{n} => S{n}x{}; }}", (at + 1) % size);
    let regions = regions(count, |n| (0..size).map(|at| state(n, at)).collect());
    format!("events {{ {events} }} {regions}")
}
