//! A syntax tree to a chart.
//!
//! States are declared first, since items come in any order; then all that names them is resolved.
//! An item with an error is reported and left out, along with any code that would fail for its sake.

mod arguments;
mod awaits;
mod bounds;
mod children;
mod code;
mod fresh;
mod headers;
mod items;
mod keep;
mod labels;
mod names;
mod old_names;
mod states;
mod switched_off;
mod targets;
#[cfg(test)]
mod tests;
mod ticks;
mod transitions;
mod work;

use crate::chart::{Chart, EventId, HistoryId, Options, StateId};
use crate::diagnostic::Severity;
use crate::{Diagnostic, Machine, Plan, syntax};
use std::collections::{HashMap, HashSet};

pub(crate) fn resolve(
    machine: syntax::Machine,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Machine> {
    let syntax::Machine { vis, is_async, generics, context, options, headers, body, .. } = machine;
    let chart = Chart {
        vis,
        name: body.name.ident.clone(),
        braces: machine.braces,
        is_async,
        can_be_cancelled: false,
        generics,
        context: Vec::new(),
        events: headers.events,
        event_names: Vec::new(),
        error: headers.error,
        phases: Vec::new(),
        hooks: None,
        options: Options::default(),
        is_new_refused: false,
        claims: Vec::new(),
        states: Vec::new(),
        histories: Vec::new(),
        transitions: Vec::new(),
        nodes: HashMap::new(),
    };
    let mut resolver = Resolver::new(chart, machine.unread, machine.labels);
    resolver.switched_off = machine.switched_off;
    resolver.context(context);
    resolver.options(options);
    resolver.events();
    resolver.phases(headers.phases);
    let pending = resolver.declare_body(body);
    resolver.check_old_names();
    resolver.hooks(headers.hooks);
    resolver.items(pending);
    resolver.claims(headers.claims);
    let mut plan = Plan::new(&resolver.chart);
    resolver.check_ways_in(&plan);
    resolver.check_child_names(&plan);
    resolver.check_new(&plan);
    resolver.check_wait_method();
    if machine.goto.is_some_and(|span| resolver.keep_goto_method(span)) {
        plan = Plan::new(&resolver.chart);
    }

    let has_api = resolver.has_api();
    let Resolver { chart, mut errors, .. } = resolver;
    let is_whole = errors.iter().all(|it| it.severity == Severity::Warning) && !machine.has_errors;
    diagnostics.append(&mut errors);
    has_api.then_some(Machine { chart, plan, is_whole, coverage: Vec::new() })
}

/// A chart under construction. A method that gives `None` has reported why, or an earlier error has.
struct Resolver {
    chart: Chart,
    errors: Vec<Diagnostic>,
    events: HashMap<String, EventId>,
    /// With `events: Type;`, that type if it is a reference.
    event_reference: Option<syn::TypeReference>,
    phases: HashMap<String, usize>,
    /// Each `was` that is yet to be checked.
    old_names: Vec<(old_names::Renamed, crate::syntax::OldName)>,
    /// Names whose declaration was lost to an error, so their uses are dropped in silence.
    unread: HashSet<String>,
    /// Names that are declared in parts which `#[cfg]` has switched off.
    switched_off: HashSet<String>,
    /// The states that have a `run` which `#[cfg]` has switched off.
    runs_switched_off: HashSet<StateId>,
    /// Variables whose declaration has an error, with the state whose code sees them.
    spoiled: Vec<(StateId, String)>,
    /// The context parameters, and the fields of the states being declared.
    variables: HashMap<String, (proc_macro2::Span, Option<StateId>)>,
    labels: labels::Labels,
    doubts: Doubts,
    /// Suggestions made so far. Each compares a name with all the others.
    suggestions: usize,
}

/// What an earlier error left unknown, on which no further error may rest.
#[derive(Default)]
struct Doubts {
    /// States whose list of fields is not what the user meant.
    fields: HashSet<StateId>,
    /// States whose initial states are not.
    initial: HashSet<StateId>,
    /// Histories whose default is not.
    defaults: HashSet<HistoryId>,
    /// Histories whose `keep` was refused.
    keeps: HashSet<HistoryId>,
    /// States that are not where, or not of the kind that, the user meant.
    places: HashSet<StateId>,
    /// Names that are declared twice, so that a target may mean the other.
    names: HashSet<String>,
    /// States whose `run` was left out.
    runs: HashSet<StateId>,
    /// An event is used, but none is declared.
    events: bool,
    /// A context parameter has a type that no call could pass on.
    context: bool,
}

impl Resolver {
    fn new(chart: Chart, unread: HashSet<String>, labels: Vec<String>) -> Self {
        Self {
            chart,
            errors: Vec::new(),
            events: HashMap::new(),
            event_reference: None,
            phases: HashMap::new(),
            old_names: Vec::new(),
            unread,
            switched_off: HashSet::new(),
            runs_switched_off: HashSet::new(),
            spoiled: Vec::new(),
            variables: HashMap::new(),
            labels: labels::Labels::new(labels),
            doubts: Doubts::default(),
            suggestions: 0,
        }
    }

    /// Whether callers would find all that they use. If not, no machine is better than a part of
    /// one: after a macro's error rustc is silent about a missing type, but not a missing member.
    fn has_api(&self) -> bool {
        let Options { fields, fields_mut, start_in, .. } = self.chart.options;
        let lacks_fields =
            fields.or(fields_mut).or(start_in).is_some() && !self.doubts.fields.is_empty();
        self.chart.states.len() > 1 && !self.doubts.events && !self.doubts.context && !lacks_fields
    }

    fn report(&mut self, error: Diagnostic) {
        self.errors.push(error);
    }

    fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.report(error);
        None
    }
}

/// Collects every result, where `collect` would stop at the first failure and miss later errors.
fn all<T>(results: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    let results: Vec<_> = results.into_iter().collect();
    results.into_iter().collect()
}

/// Fails where a part was there and failed.
fn transpose<T>(part: Option<Option<T>>) -> Option<Option<T>> {
    part.map_or(Some(None), |part| part.map(Some))
}
