//! The conditions of claims, and what the tree of states alone says of them.

use fsm_chart::chart::{Chart, Condition, Kind, StateId, unraw};

/// The most alternatives that a condition is multiplied out to.
const MOST_TERMS: usize = 64;

/// A state, and whether it has to be active or inactive.
type Literal = (StateId, bool);

/// Its value, if what is known of the states decides it.
pub(crate) fn value(
    condition: &Condition,
    is_in: &dyn Fn(StateId) -> Option<bool>,
) -> Option<bool> {
    let (parts, decisive) = match condition {
        Condition::In(state) => return is_in(*state),
        Condition::Not(inner) => return value(inner, is_in).map(|value| !value),
        Condition::All(parts) => (parts, false),
        Condition::Any(parts) => (parts, true),
    };
    let mut whole = Some(!decisive);
    for part in parts {
        match value(part, is_in) {
            Some(part) if part == decisive => return Some(decisive),
            Some(_) => {}
            None => whole = None,
        }
    }
    whole
}

/// The states that it names, as written.
pub(super) fn states(condition: &Condition) -> Vec<StateId> {
    match condition {
        Condition::In(state) => vec![*state],
        Condition::Not(inner) => states(inner),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().flat_map(states).collect(),
    }
}

/// Whether it names so many regions that all orders of their moves may be too many to try.
pub(super) fn names_many_regions(chart: &Chart, condition: &Condition) -> bool {
    const FEW: usize = 3;
    let is_region =
        |it: &StateId| chart[*it].parent.is_some_and(|it| chart[it].kind == Kind::Parallel);
    let mut is_named = vec![false; chart.states.len()];
    for state in states(condition) {
        chart.lineage(state).find(is_region).inspect(|region| is_named[region.0] = true);
    }
    is_named.into_iter().filter(|&it| it).count() > FEW
}

/// The parts of its outermost `&&`.
pub(super) fn conjuncts(condition: &Condition) -> Vec<&Condition> {
    match condition {
        Condition::All(parts) => parts.iter().flat_map(conjuncts).collect(),
        Condition::Any(parts) if parts.len() == 1 => conjuncts(&parts[0]),
        _ => vec![condition],
    }
}

/// Conditions of which one holds just when it does, less those that no configuration can meet.
pub(super) fn alternatives(chart: &Chart, condition: &Condition) -> Vec<Condition> {
    let Some(terms) = terms(condition, true) else { return vec![condition.clone()] };
    let literal = |(state, is_active): Literal| match is_active {
        true => Condition::In(state),
        false => Condition::Not(Box::new(Condition::In(state))),
    };
    let mut alternatives = Vec::new();
    for term in terms {
        if can_be_active(chart, StateId::ROOT, &term) {
            alternatives.push(Condition::All(term.into_iter().map(literal).collect()));
        }
    }
    alternatives
}

/// The ways for it to have a value, unless there are too many.
fn terms(condition: &Condition, wanted: bool) -> Option<Vec<Vec<Literal>>> {
    let (parts, needs_all) = match condition {
        Condition::In(state) => return Some(vec![vec![(*state, wanted)]]),
        Condition::Not(inner) => return terms(inner, !wanted),
        Condition::All(parts) => (parts, wanted),
        Condition::Any(parts) => (parts, !wanted),
    };
    let mut all = if needs_all { vec![Vec::new()] } else { Vec::new() };
    for part in parts {
        let mut own = terms(part, wanted)?;
        match own.as_slice() {
            _ if !needs_all => all.append(&mut own),
            [only] => all.iter_mut().for_each(|term| term.extend_from_slice(only)),
            _ => {
                for term in std::mem::take(&mut all) {
                    all.extend(own.iter().map(|other| [term.as_slice(), other].concat()));
                }
            }
        }
        if all.len() > MOST_TERMS {
            return None;
        }
    }
    Some(all)
}

/// Whether the literals about a state and all inside it can hold while it is active.
fn can_be_active(chart: &Chart, state: StateId, term: &[Literal]) -> bool {
    let inside: Vec<_> = term.iter().copied().filter(|it| chart.holds(state, it.0)).collect();
    let children = &chart[state].children;
    if inside.contains(&(state, false)) {
        return false;
    } else if inside.is_empty() || children.is_empty() {
        return true;
    } else if chart[state].kind == Kind::Parallel {
        return children.iter().all(|&region| can_be_active(chart, region, &inside));
    }
    children.iter().any(|&child| {
        inside.iter().all(|&(it, is_active)| !is_active || it == state || chart.holds(child, it))
            && can_be_active(chart, child, &inside)
    })
}

/// The condition, in parentheses if it binds less tightly than the operator around it.
pub(super) fn text(chart: &Chart, condition: &Condition, around: u8) -> String {
    let (parts, joint, binding) = match condition {
        Condition::In(state) => return unraw(&chart[*state].name),
        Condition::Not(inner) => return format!("!{}", text(chart, inner, 2)),
        Condition::All(parts) => (parts, " && ", 1),
        Condition::Any(parts) => (parts, " || ", 0),
    };
    let parts: Vec<_> = parts.iter().map(|part| text(chart, part, binding)).collect();
    if binding < around { format!("({})", parts.join(joint)) } else { parts.join(joint) }
}
