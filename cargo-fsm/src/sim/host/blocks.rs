//! What a piece of code raises, resets or fails with.

use super::StandIn;
use crate::sim::cast::MemberId;
use crate::sim::effects::{Deed, effects};
use crate::sim::event::Event;
use crate::sim::piece::Piece;
use crate::sim::term::Term;
use crate::sim::unknowns::Value;
use fsm_chart::chart::{Trigger, unraw};
use fsm_chart::interpret::{Block, Effects, Role};

impl StandIn<'_, '_> {
    /// What a block does for certain, or is set to do.
    pub(super) fn effects_of(&mut self, block: Block<'_>) -> Effects<Event, Term> {
        let (chart, piece) = (self.chart, Piece::of(block));
        let state = self.qualify(&unraw(&chart[block.state].name));
        let doer = format!("the `{}` block of {state}", piece.word(chart));
        let mut done = Effects::default();
        for effect in effects(block.code, block.state, chart) {
            let name = self.qualify(&effect.name);
            let set = self.values.get(&name).filter(|_| !effect.is_certain);
            match (effect.deed, set) {
                (_, Some(Value::Truth(false))) => {}
                // What a child raises stays inside it, where no command can offer it.
                (Deed::Raise(_), None) if !effect.is_certain && self.member != MemberId::TOP => {
                    self.miss(&name, &format!("in {doer} is taken as not reached"), "true");
                }
                (Deed::Raise(event), None) if !effect.is_certain => self.transcript.note(format!(
                    "{doer} might have raised {event}; `raise {}` offers it now",
                    event.name
                )),
                (Deed::Reset(_), None) if !effect.is_certain => {
                    self.miss(&name, &format!("in {doer} is taken as not reached"), "true");
                }
                (Deed::Raise(event), _) => {
                    self.say(format!("  {doer} raised {event}"));
                    done.raised.push(event);
                }
                (Deed::Reset(timer), _) => done.resets.push(timer),
            }
        }
        let is_polled = match block.role {
            Role::Frame(hook, _) => hook.phase.is_none(),
            Role::Try(id) | Role::Do(id) => matches!(chart[id].trigger, Trigger::When(None)),
            Role::Enter | Role::Exit => false,
        };
        if is_polled {
            self.reset_by_frames.extend(done.resets.iter().map(|&timer| (self.member, timer)));
        }
        if block.code.flow.may_fail {
            done.error = self.attempt(piece).err();
        }
        done
    }

    /// Fails with the error that a piece is set to, if any.
    pub(super) fn attempt(&mut self, piece: Piece) -> Result<(), Term> {
        let Some(name) = self.unknowns.name_of_piece(self.member, piece) else { return Ok(()) };
        let Some(error) = self.values.get(name).and_then(Value::term) else {
            self.miss(name, "is taken to succeed", "ERROR");
            return Ok(());
        };
        // The first stage of a step comes before the line that announces it.
        if let Some(place) = piece.place(self.chart).filter(|_| !matches!(piece, Piece::Do(_))) {
            self.say(self.qualify(&place));
        }
        self.say(format!("  `{name}` fails with {error}"));
        Err(error)
    }
}
