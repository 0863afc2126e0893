//! A running machine with the children that it has started.

use super::cast::{MemberId, Seat};
use super::event::Event;
use fsm_chart::interpret::Interpreter;
use std::collections::BTreeMap;

pub type Running<'a> = Interpreter<'a, Event>;

/// Those that run now, at any depth. All that there is to know of a box, its parent knows.
pub type Children<'a> = BTreeMap<MemberId, Running<'a>>;

#[derive(Clone)]
pub struct Family<'a> {
    pub top: Running<'a>,
    pub children: Children<'a>,
}

impl<'a> Family<'a> {
    pub fn get(&self, member: MemberId) -> Option<&Running<'a>> {
        if member == MemberId::TOP { Some(&self.top) } else { self.children.get(&member) }
    }

    /// Whether a state is active, and its child is yet to finish.
    pub fn is_busy(&self, Seat { member, state }: Seat) -> bool {
        self.get(member).and_then(|it| it.child(state)).is_some_and(|child| !child.is_finished)
    }
}

/// The machine, then its children.
pub fn members<'r, 'a>(
    top: &'r Running<'a>,
    children: &'r Children<'a>,
) -> impl Iterator<Item = (MemberId, &'r Running<'a>)> {
    [(MemberId::TOP, top)].into_iter().chain(children.iter().map(|(&member, it)| (member, it)))
}
