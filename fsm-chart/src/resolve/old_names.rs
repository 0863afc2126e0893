//! Checks that each name after `was` has one owner, so that a save's value cannot go to another.

use super::Resolver;
use crate::Diagnostic;
use crate::chart::{Chart, Node, StateId, unraw};
use crate::syntax::OldName;

/// What has a `was`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Renamed {
    Node(Node),
    /// A field of a state, by its index there.
    Field(StateId, usize),
}

/// A name as a save would have it, once any old name of a state in it is understood.
#[derive(PartialEq)]
enum Saved<'a> {
    State(&'a str),
    History(&'a str),
    Field(Result<StateId, &'a str>, &'a str),
}

impl Resolver {
    pub(super) fn note_old_names(&mut self, owner: Renamed, names: &[OldName]) {
        self.old_names.extend(names.iter().map(|name| (owner, name.clone())));
    }

    /// Gives the chart those that pass. The names of fields rest on those of states.
    pub(super) fn check_old_names(&mut self) {
        let (mut names, mut taken) = (std::mem::take(&mut self.old_names), Vec::new());
        // A history is taken out again if its siblings all had errors.
        names.retain(|it| !matches!(it.0, Renamed::Node(Node::History(id)) if id.0 >= self.chart.histories.len()));
        let (fields, nodes): (Vec<_>, Vec<_>) =
            names.iter().partition(|it| matches!(it.0, Renamed::Field(..)));
        for (owner, name) in nodes.into_iter().chain(fields) {
            let saved = saved(&self.chart, *owner, &name.text);
            let rival = taken.iter().find(|(it, other, _)| *it == saved && other != owner);
            let error = match (owner, rival) {
                (Renamed::Node(_), _) if name.text.contains('.') => {
                    Diagnostic::error(name.span, "only a field's old name has a dot")
                        .help("give the old name alone, however it was nested")
                }
                _ if is_in_use(&self.chart, &saved) => {
                    Diagnostic::error(name.span, format!("the name `{}` is still in use", name.text))
                        .note("a save could then mean either")
                        .help("remove this `was`, or give what has that name now one that saves have never had")
                }
                (_, Some(&(.., first))) => {
                    Diagnostic::error(name.span, format!("two parts were both `{}`", name.text))
                        .label(first, "the other `was` is here")
                        .help("keep one: what a save has can go to only one of them")
                }
                _ => {
                    taken.push((saved, *owner, name.span));
                    self.old_names_of(*owner).push(name.text.clone());
                    continue;
                }
            };
            self.report(error);
        }
    }

    fn old_names_of(&mut self, owner: Renamed) -> &mut Vec<String> {
        match owner {
            Renamed::Node(Node::State(id)) => &mut self.chart.states[id.0].was,
            Renamed::Node(Node::History(id)) => &mut self.chart.histories[id.0].was,
            Renamed::Field(id, at) => &mut self.chart.states[id.0].fields[at].was,
        }
    }
}

fn saved<'a>(chart: &Chart, owner: Renamed, name: &'a str) -> Saved<'a> {
    match (owner, name.split_once('.')) {
        (Renamed::Node(Node::State(_)), _) => Saved::State(name),
        (Renamed::Node(Node::History(_)), _) => Saved::History(name),
        (Renamed::Field(state, _), None) => Saved::Field(Ok(state), name),
        (Renamed::Field(..), Some((state, field))) => {
            let renamed =
                || chart.state_ids().find(|&id| chart[id].was.iter().any(|it| it == state));
            Saved::Field(chart.state_named(state).or_else(renamed).ok_or(state), field)
        }
    }
}

fn is_in_use(chart: &Chart, name: &Saved<'_>) -> bool {
    match *name {
        Saved::State(name) => matches!(chart.nodes.get(name), Some(Node::State(_))),
        Saved::History(name) => matches!(chart.nodes.get(name), Some(Node::History(_))),
        Saved::Field(state, name) => {
            state.is_ok_and(|state| chart[state].fields.iter().any(|it| unraw(&it.name) == name))
        }
    }
}
