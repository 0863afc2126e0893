//! `Debug` for a machine.

use crate::text::from_fn;
use crate::{Machine, State};
use core::fmt::{DebugStruct, Formatter};

/// Begins a machine's `Debug` with its active states and running timers. `fields` adds those of a state.
pub fn show<'a, 'b, M: Machine>(
    machine: &M,
    formatter: &'a mut Formatter<'b>,
    fields: impl Fn(M::State, &mut DebugStruct<'_, '_>),
) -> DebugStruct<'a, 'b> {
    let fields = &fields;
    let with_fields = |state: M::State| {
        from_fn(move |formatter: &mut Formatter<'_>| {
            let mut shown = formatter.debug_struct(state.name());
            fields(state, &mut shown);
            shown.finish()
        })
    };
    let states = |formatter: &mut Formatter<'_>| {
        formatter.debug_list().entries(machine.active().map(with_fields)).finish()
    };
    let timers = |formatter: &mut Formatter<'_>| {
        let mut timers = formatter.debug_map();
        machine.for_each_timer(|it, left| {
            let source = it.source.map_or(M::State::MACHINE, State::name);
            timers.entry(&format_args!("{source} {}", it.trigger), &left);
        });
        timers.finish()
    };
    let mut shown = formatter.debug_struct(M::State::MACHINE);
    if M::State::ALL.iter().all(|state| state.parent().is_none()) {
        shown.field("state", &with_fields(machine.state()));
    } else {
        shown.field("states", &from_fn(states));
    }
    let mut has_timers = false;
    machine.for_each_timer(|_, _| has_timers = true);
    if has_timers {
        shown.field("timers", &from_fn(timers));
    }
    shown
}
