//! Checks that each literal duration can be counted in the machine's ticks.

use super::Resolver;
use crate::Diagnostic;
use crate::chart::{Delay, Tick};
use std::time::Duration;

impl Resolver {
    /// One that cannot is reported and becomes one tick, so that its transition is still checked.
    pub(super) fn in_ticks(&mut self, mut delay: Delay) -> Delay {
        let (Some(tick), Delay::Literal { nanos, text, span }) =
            (self.chart.options.tick, &mut delay)
        else {
            return delay;
        };
        let (length, unit) = (Duration::from_nanos(*nanos), tick.times(1));
        let longest = tick.times(Tick::MOST_IN_A_TIMER);
        let error = if length > longest {
            Diagnostic::error(
                *span,
                format!("`{text}` does not fit in a timer that counts ticks of {unit:?}"),
            )
            .note(format!("it holds {} ticks, which is {longest:?}", Tick::MOST_IN_A_TIMER))
            .help("make it shorter, or the `tick` longer")
        } else if tick.round(length) != length {
            let below = *nanos - *nanos % tick.nanos;
            let [below, above] = [below, below.saturating_add(tick.nanos)].map(literal);
            Diagnostic::error(*span, format!("`{text}` is not a whole number of ticks of {unit:?}"))
                .help(format!("write `{below}` or `{above}`, or make the `tick` shorter"))
        } else {
            return delay;
        };
        *nanos = tick.nanos;
        self.report(error);
        delay
    }
}

/// A length in the largest unit of which it is a whole number.
fn literal(nanos: u64) -> String {
    let units = [(1_000_000_000, "s"), (1_000_000, "ms"), (1_000, "us")];
    let (size, unit) = units.into_iter().find(|it| nanos % it.0 == 0).unwrap_or((1, "ns"));
    format!("{}{unit}", nanos / size)
}
