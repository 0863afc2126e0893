//! The events that a block raises, and whether it is sure to.

use super::event::Event;
use fsm_chart::Chart;
use fsm_chart::code::{Code, Intrinsic, Runs};

pub struct Raise {
    pub event: Event,
    /// It is a statement of the block itself, and nothing in the block can leave it early.
    pub is_certain: bool,
}

impl Raise {
    /// The name by which an uncertain one is set.
    pub fn name(&self) -> String {
        format!("raise!({})", self.event.name)
    }
}

/// In written order.
pub fn raises(block: &Code, chart: &Chart) -> Vec<Raise> {
    let raises = block.calls_of(Intrinsic::Raise).filter_map(|call| {
        let event = Event::new(&call.subject()?.0, call.payload(), chart);
        Some(Raise { event, is_certain: call.runs == Runs::Once })
    });
    raises.collect()
}
