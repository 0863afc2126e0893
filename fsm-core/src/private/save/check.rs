//! Making sure that what a save had gives a machine that can go on.

use super::claims::{Claims, Saved};
use super::dones::{self, Heard};
use super::section::Version;
use super::{Countdown, Keeper, Loaded, Means, Parts, Supply, Timing, aside, clocks};
use crate::__private::Debts;
use crate::{State, Stopwatch, Timer};
use core::fmt;
use serde_core::de::Error;

/// The machine so far, and which of its parts the save had. Where a clock goes depends on the states.
pub(super) struct Findings<M: Parts, const N: usize, const T: usize> {
    pub loaded: Loaded<M>,
    pub means: Means,
    pub version: Version,
    pub fields: [bool; N],
    pub timers: Claims<T>,
    pub stopwatches: [Option<Stopwatch>; N],
    pub dones: [Heard; N],
    pub debts: [Debts; N],
    /// Which of the histories that keep data had some, and whether any history had.
    pub keepers: [bool; N],
    pub has_aside: bool,
}

/// Why a part keeps a save from loading.
#[derive(Clone, Copy)]
enum Misfit {
    Stray,
    NeedsArgument,
    NeedsContext,
    Ambiguous,
    Stopped,
    TooLong,
    Unheard,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stray => "is in the save, but its state is not active there",
            Self::NeedsArgument => {
                "is not in the save, and has no default; give it one, or its old name with `was`"
            }
            Self::NeedsContext => {
                "is not in the save, and only the machine's own code could give it a value; \
                 use `#[fsm(load)]` and its method, which takes the context"
            }
            Self::Ambiguous => {
                "cannot be told from another in the save; give such timers labels, as in \
                 `'name: after ..`, and edit them only once saves have those"
            }
            Self::Stopped => "is stopped in the save, which it can never be",
            Self::TooLong => "has more time left in the save than it starts with",
            Self::Unheard => {
                "was not taken when the state finished, before the save; with `#[fsm(load)]` the \
                 machine takes it at its next call"
            }
        })
    }
}

fn refuse<M: Parts, E: Error>(kind: &str, name: &str, misfit: Misfit) -> E {
    E::custom(format_args!("{kind} `{name}` of machine {} {misfit}", M::State::MACHINE))
}

fn is_computed(timing: Timing) -> bool {
    matches!(
        timing,
        Timing::After { length: None, .. } | Timing::Every { length: None } | Timing::Period
    )
}

/// What a timer carries on with, from what the save has for it.
fn carried_on(timing: Timing, saved: Timer, is_labelled: bool) -> Result<Timer, Misfit> {
    match timing {
        // Its time has come, and what let it pass has been taken away.
        Timing::After { can_be_spent: false, .. } if !saved.is_running() => Ok(Timer(0)),
        Timing::Every { length: Some(_) } if !saved.is_running() => Err(Misfit::Stopped),
        Timing::After { length: Some(length), .. } | Timing::Every { length: Some(length) }
            if saved.is_running() && saved.0 > length =>
        {
            if is_labelled {
                Ok(Timer(length))
            } else {
                Err(Misfit::TooLong)
            }
        }
        _ => Ok(saved),
    }
}

impl<M: Parts, const N: usize, const T: usize> Findings<M, N, T> {
    pub fn check<E: Error>(mut self) -> Result<Loaded<M>, E> {
        for (keeper, had_data) in M::KEEPERS.iter().zip(self.keepers) {
            if !had_data || self.loaded.machine.is_in(keeper.parent) || self.lacks_data(keeper) {
                self.loaded.machine.forget(keeper.history);
            }
        }
        self.check_fields()?;
        self.set_ages()?;
        for (at, timer) in M::TIMERS.iter().enumerate() {
            self.set_timer(at, timer).map_err(|why| refuse::<M, E>("timer", timer.shown, why))?;
        }
        self.mark_dones()?;
        for (debtor, debts) in M::DEBTORS.iter().zip(self.debts) {
            if self.loaded.machine.has(debtor.state) {
                self.loaded.machine.debts_mut()[debtor.slot] = debts;
            }
        }
        Ok(self.loaded)
    }

    /// Whether a history lacks a part that cannot be made up while its state is not active.
    fn lacks_data(&self, keeper: &Keeper<M::State>) -> bool {
        let is_kept = |state| keeper.has(&self.loaded.machine, state);
        let lacks_field = M::FIELDS.iter().zip(self.fields).any(|(field, is_saved)| {
            let needs_states = matches!(field.supply, Supply::Default { needs_states: true, .. });
            let is_lacking = field.supply != Supply::Child
                && (needs_states || self.want_of(field.supply).is_some());
            !is_saved && is_lacking && is_kept(Some(field.state))
        });
        let lacks_timer = M::TIMERS.iter().enumerate().any(|(at, timer)| {
            is_computed(timer.timing) && self.saved(at) == Saved::Nothing && is_kept(timer.state)
        });
        lacks_field || lacks_timer
    }

    fn saved(&self, timer: usize) -> Saved {
        self.timers.saved(timer, self.version)
    }

    /// Why a field cannot be given a value that the save lacks.
    fn want_of(&self, supply: Supply) -> Option<Misfit> {
        match supply {
            Supply::Argument => Some(Misfit::NeedsArgument),
            Supply::Default { needs_context: false, .. } => None,
            _ => (self.means == Means::Constants).then_some(Misfit::NeedsContext),
        }
    }

    /// A part that belongs nowhere is damage, unless a history that kept it does so no longer.
    fn stray(&self) -> Result<(), Misfit> {
        if self.has_aside { Ok(()) } else { Err(Misfit::Stray) }
    }

    fn check_fields<E: Error>(&self) -> Result<(), E> {
        for (field, is_saved) in M::FIELDS.iter().zip(self.fields) {
            let misfit = match (is_saved, aside::has_field(&self.loaded.machine, field)) {
                (true, false) => self.stray().err(),
                (false, true) => self.want_of(field.supply),
                _ => None,
            };
            if let Some(misfit) = misfit {
                return Err(refuse::<M, E>("field", field.key, misfit));
            }
        }
        Ok(())
    }

    fn set_ages<E: Error>(&mut self) -> Result<(), E> {
        for (it, saved) in M::STOPWATCHES.iter().zip(self.stopwatches) {
            let (Some(age), machine) = (saved, &mut self.loaded.machine) else { continue };
            match aside::stopwatch_slot(machine, it) {
                Some(slot) => clocks::set_age(machine, slot, age),
                None => {
                    let state = it.state.map_or("", State::name);
                    self.stray()
                        .map_err(|why| refuse::<M, E>("the elapsed time of", state, why))?;
                }
            }
        }
        Ok(())
    }

    fn set_timer(&mut self, at: usize, timer: &Countdown<M::State>) -> Result<(), Misfit> {
        let (saved, machine) = (self.saved(at), &self.loaded.machine);
        let Some(offset) = aside::timer_offset(machine, timer) else {
            // A patch that makes an active state final ends the machine's timers.
            return if saved == Saved::Nothing || machine.has(timer.state) {
                Ok(())
            } else {
                self.stray()
            };
        };
        let value = match (saved, timer.timing) {
            (Saved::Ambiguous { is_running: false }, Timing::Hold) => Timer::new(),
            (Saved::Ambiguous { .. }, _) => return Err(Misfit::Ambiguous),
            (Saved::Value { timer: period, .. }, Timing::Period) if !period.is_running() => {
                let every = clocks::timer(machine, M::TIMERS[at - 1].slot + offset);
                if every.is_running() { Err(Misfit::Stopped) } else { Ok(period) }?
            }
            (Saved::Value { timer, is_labelled }, timing) => {
                carried_on(timing, timer, is_labelled)?
            }
            (
                _,
                Timing::After { length: Some(length), .. } | Timing::Every { length: Some(length) },
            ) => Timer(length),
            (_, Timing::Hold) => Timer::new(),
            _ if self.means == Means::Constants => return Err(Misfit::NeedsContext),
            (_, timing) => {
                M::gain_timer(
                    &mut self.loaded.draft,
                    at - usize::from(matches!(timing, Timing::Period)),
                );
                Timer::new()
            }
        };
        clocks::set_timer(&mut self.loaded.machine, timer.slot + offset, value);
        Ok(())
    }

    fn mark_dones<E: Error>(&mut self) -> Result<(), E> {
        let Loaded { machine, draft } = &mut self.loaded;
        for (listener, heard) in M::DONES.iter().zip(self.dones) {
            // The first version does not say, so a `done` is owed only if it cannot have been refused.
            let heard = if self.version == Version::First { Heard::Maybe } else { heard };
            let is_over =
                dones::is_over(machine, listener.state, &|it| M::drafts_finished_child(draft, it));
            let is_waiting = heard == Heard::Waiting && machine.is_in(listener.state);
            match listener.mark {
                _ if !(is_waiting || is_over && heard.is_owed(listener)) => {}
                Some(slot) => clocks::set_timer(machine, slot, Timer(0)),
                None if self.version == Version::First => {}
                None => {
                    return Err(refuse::<M, E>(
                        "the `done` in",
                        listener.state.name(),
                        Misfit::Unheard,
                    ));
                }
            }
        }
        Ok(())
    }
}
