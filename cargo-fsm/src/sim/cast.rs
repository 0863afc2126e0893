//! The machine that is simulated and all that it runs, to any depth.

use crate::children;
use crate::source::Found;
use fsm_chart::chart::{Events, StateId, unraw};
use fsm_chart::{Chart, Machine};
use std::collections::BTreeMap;
use std::ops::Index;
use syn::Type;

/// Machines that each run the next one twice would double at every level. The rest are boxes.
const MAX_MEMBERS: usize = 1000;

/// A machine has one member for each state that runs it, since each gives it another context.
pub struct Cast<'a> {
    members: Vec<Member<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MemberId(usize);

pub struct Member<'a> {
    pub machine: &'a Machine,
    /// The states that lead to it, such as `Heavy/`. That precedes the names of its states and unknowns.
    pub prefix: String,
    /// Where it is run.
    pub seat: Option<Seat>,
    /// Its children whose source is known. Any other is a box.
    children: BTreeMap<StateId, MemberId>,
}

/// A state that runs a machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seat {
    pub member: MemberId,
    pub state: StateId,
}

impl MemberId {
    /// The machine that was asked for.
    pub const TOP: Self = Self(0);
}

impl<'a> Cast<'a> {
    pub fn new(top: &'a Found, all: &'a [Found]) -> Self {
        let member = |found: &'a Found, prefix, seat| Member {
            machine: &found.machine,
            prefix,
            seat,
            children: BTreeMap::new(),
        };
        let mut cast = Self { members: vec![member(top, String::new(), None)] };
        let (mut sources, mut next) = (vec![top], 0);
        while let Some(&parent) = sources.get(next) {
            for state in parent.machine.chart.runners() {
                let has_room = sources.len() < MAX_MEMBERS;
                if has_room && let Some(child) = children::find(all, parent, state) {
                    let seat = Seat { member: MemberId(next), state };
                    cast.members[next].children.insert(state, MemberId(sources.len()));
                    cast.members.push(member(child, cast.path(seat) + "/", Some(seat)));
                    sources.push(child);
                }
            }
            next += 1;
        }
        cast
    }

    pub fn top(&self) -> &'a Machine {
        self[MemberId::TOP].machine
    }

    /// Each member, after the one that runs it.
    pub fn ids(&self) -> impl Iterator<Item = MemberId> + use<> {
        (0..self.members.len()).map(MemberId)
    }

    pub fn chart(&self, member: MemberId) -> &'a Chart {
        &self[member].machine.chart
    }

    /// The member that a state runs, unless that is a box.
    pub fn child(&self, Seat { member, state }: Seat) -> Option<MemberId> {
        self[member].children.get(&state).copied()
    }

    /// The states that run a machine whose source is not known.
    pub fn boxes(&self) -> impl Iterator<Item = Seat> {
        let seats = |member| self.chart(member).runners().map(move |state| Seat { member, state });
        self.ids().flat_map(seats).filter(|&seat| self.child(seat).is_none())
    }

    /// The states that lead to a member, from the inside out.
    pub fn seats_above(&self, member: MemberId) -> impl Iterator<Item = Seat> {
        std::iter::successors(self[member].seat, |seat| self[seat.member].seat)
    }

    /// Such as `Heavy/Strike`.
    pub fn path(&self, Seat { member, state }: Seat) -> String {
        self[member].qualify(&unraw(&self.chart(member)[state].name))
    }

    /// Such as `swing`.
    pub fn child_name(&self, Seat { member, state }: Seat) -> String {
        self.chart(member)[state].child().map(|field| unraw(&field.name)).unwrap_or_default()
    }

    /// Such as `swing: Attack`.
    pub fn child_title(&self, seat: Seat) -> String {
        let ty = self.chart(seat.member)[seat.state].child().map(|field| &field.ty);
        let ty = ty.map(fsm_chart::code::type_text).unwrap_or_default();
        crate::wording::printable(&format!("{}: {ty}", self.child_name(seat)))
    }

    /// The events that a member names, with those of its enum that only its children name.
    pub fn events(&self, member: MemberId) -> Vec<String> {
        let chart = self.chart(member);
        let mut names = Vec::from_iter(chart.event_names.iter().map(unraw));
        let children = self[member].children.values();
        for &child in children.filter(|&&child| share_events(chart, self.chart(child))) {
            for name in self.events(child) {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        names
    }
}

impl<'a> Index<MemberId> for Cast<'a> {
    type Output = Member<'a>;

    fn index(&self, id: MemberId) -> &Member<'a> {
        &self.members[id.0]
    }
}

impl Member<'_> {
    /// A name of this member's, or a line that begins with one, as the user knows it.
    pub fn qualify(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }
}

/// Whether two machines have one event type, as far as its name can tell.
pub fn share_events(a: &Chart, b: &Chart) -> bool {
    event_type(a).is_some_and(|name| event_type(b) == Some(name))
}

fn event_type(chart: &Chart) -> Option<String> {
    match &chart.events {
        Events::None => None,
        Events::Declared { .. } => Some(format!("{}Event", unraw(&chart.name))),
        Events::Existing(ty) => match syn::parse2(ty.clone()).ok()? {
            Type::Path(ty) => Some(unraw(&ty.path.segments.last()?.ident)),
            _ => None,
        },
    }
}
