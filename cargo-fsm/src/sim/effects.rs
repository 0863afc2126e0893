//! The events that a block raises and the timers that it resets, and whether it is sure to.

use super::event::Event;
use fsm_chart::Chart;
use fsm_chart::chart::{StateId, TransitionId, unraw};
use fsm_chart::code::{Code, Intrinsic, Runs};

pub struct Effect {
    pub deed: Deed,
    /// The name by which an uncertain one is set.
    pub name: String,
    /// It is a statement of the block itself, and nothing in the block can leave it early.
    pub is_certain: bool,
}

pub enum Deed {
    Raise(Event),
    Reset(TransitionId),
}

/// Those of a block of this state, in written order.
pub fn effects(block: &Code, state: StateId, chart: &Chart) -> Vec<Effect> {
    let effects = block.calls.iter().filter_map(|call| {
        let (name, deed) = match call.intrinsic {
            Intrinsic::Raise => {
                let event = Event::new(&call.subject()?.0, call.payload(), chart);
                (format!("raise!({})", event.name), Deed::Raise(event))
            }
            Intrinsic::Reset => {
                let label = unraw(&call.label()?);
                (format!("reset!('{label})"), Deed::Reset(chart.timer_labelled(state, &label)?))
            }
            Intrinsic::IsIn | Intrinsic::Elapsed | Intrinsic::State => return None,
        };
        Some(Effect { deed, name, is_certain: call.runs == Runs::Once })
    });
    effects.collect()
}
