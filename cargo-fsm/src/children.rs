//! Finds the source of the machine that a state runs.

use crate::source::Found;
use fsm_chart::chart::{StateId, unraw};
use std::ptr;
use std::rc::Rc;
use syn::Type;

/// The one of `all` that a state of `parent` runs, if its name tells which.
///
/// A machine that would lead back to `parent` is not the one meant, since no type holds itself. So
/// a descent by this function always ends.
pub fn find<'a>(all: &'a [Found], parent: &Found, state: StateId) -> Option<&'a Found> {
    by_name(all, parent, state).filter(|child| !leads_to(all, child, parent))
}

fn by_name<'a>(all: &'a [Found], parent: &Found, state: StateId) -> Option<&'a Found> {
    let ty = syn::parse2(parent.machine.chart[state].child()?.ty.clone()).ok()?;
    let Type::Path(ty) = ty else { return None };
    let name = unraw(&ty.path.segments.last()?.ident);
    let namesakes = all.iter().filter(|it| {
        let chart = &it.machine.chart;
        chart.options.child.is_some() && unraw(&chart.name) == name && !ptr::eq(*it, parent)
    });
    let nearness = |it: &Found| {
        let shares_file = Rc::ptr_eq(&it.file, &parent.file);
        (shares_file, shares_file && it.invocation == parent.invocation)
    };
    let best = namesakes.clone().map(nearness).max()?;
    let mut nearest = namesakes.filter(|it| nearness(it) == best);
    nearest.next().filter(|_| nearest.next().is_none())
}

fn leads_to(all: &[Found], from: &Found, goal: &Found) -> bool {
    let mut reached = vec![from];
    let mut next = 0;
    while let Some(&outer) = reached.get(next) {
        for inner in outer.machine.chart.runners().filter_map(|it| by_name(all, outer, it)) {
            if !reached.iter().any(|&it| ptr::eq(it, inner)) {
                reached.push(inner);
            }
        }
        next += 1;
    }
    reached.into_iter().any(|it| ptr::eq(it, goal))
}
