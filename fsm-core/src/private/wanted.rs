//! From the targets of `start_in` to all the states that are to be active. A state is known by its
//! place in the state enum.

use crate::targets::Flaw;
use crate::{BadTargets, State};

/// The states that an `initial` enters, each with the number of the route that has its arguments.
pub type Initial = &'static [(u16, Option<u16>)];

/// Where a state stands in its machine.
pub struct Shape {
    pub parent: Option<u16>,
    pub is_parallel: bool,
    pub takes_arguments: bool,
    pub initial: Initial,
}

/// A generated enum of targets. A state of the same name would hide an item with a plainer one.
pub trait Start {
    type __Of: State;
    const __INITIAL: Initial;
    const __SHAPES: &'static [Shape];

    /// Its state, and whether it has arguments.
    fn __place(&self) -> (usize, bool);
}

#[derive(Clone, Copy, Default)]
struct Mark {
    is_wanted: bool,
    /// The first target that lies strictly inside it, or else the first such state that an `initial` names.
    leads_to: Option<u16>,
    is_given: bool,
    route: Option<u16>,
}

/// `ROOM` is the most states with arguments that can be active together.
pub struct Wanted<T, const STATES: usize, const ROOM: usize> {
    marks: [Mark; STATES],
    given: [Option<T>; ROOM],
}

impl<T: Start, const STATES: usize, const ROOM: usize> Wanted<T, STATES, ROOM> {
    pub fn new(targets: impl IntoIterator<Item = impl Into<T>>) -> Result<Self, BadTargets> {
        let mut wanted = Self { marks: [Mark::default(); STATES], given: [const { None }; ROOM] };
        let mut tree =
            Tree { shapes: T::__SHAPES, marks: &mut wanted.marks, body: Mark::default() };
        let name = |state: usize| T::__Of::ALL[state].name();
        let refuse = |flaw| Err(BadTargets { machine: T::__Of::MACHINE, flaw });
        let mut room = wanted.given.iter_mut();
        for target in targets.into_iter().map(Into::into) {
            let (state, has_arguments) = target.__place();
            if let Some(rival) = tree.want(state) {
                return refuse(Flaw::Exclusive(name(rival), name(state)));
            }
            if has_arguments && core::mem::replace(&mut tree.marks[state].is_given, true) {
                return refuse(Flaw::ArgumentsTwice(name(state)));
            }
            if let Some(slot) = has_arguments.then(|| room.next()).flatten() {
                *slot = Some(target);
            }
        }
        match tree.complete(T::__INITIAL) {
            Some(lacking) => refuse(Flaw::LacksArguments(name(lacking))),
            None => Ok(wanted),
        }
    }

    #[inline]
    pub fn has(&self, state: usize) -> bool {
        self.marks[state].is_wanted
    }

    #[inline]
    pub fn has_by(&self, state: usize, route: u16) -> bool {
        self.marks[state].route == Some(route)
    }

    /// The target that has a state's arguments, if the caller gave one.
    pub fn take(&mut self, state: usize) -> Option<T> {
        self.given.iter_mut().find_map(|slot| slot.take_if(|target| target.__place().0 == state))
    }
}

/// The part that is the same for every machine, and so is compiled once.
struct Tree<'a> {
    shapes: &'a [Shape],
    marks: &'a mut [Mark],
    body: Mark,
}

impl Tree<'_> {
    fn mark(&mut self, state: Option<u16>) -> &mut Mark {
        state.map_or(&mut self.body, |state| &mut self.marks[usize::from(state)])
    }

    /// Marks a state and its ancestors, or gives an earlier target that excludes it.
    fn want(&mut self, target: usize) -> Option<usize> {
        let mut state = target;
        while !core::mem::replace(&mut self.marks[state].is_wanted, true) {
            let parent = self.shapes[state].parent;
            let is_region = parent.is_some_and(|it| self.shapes[usize::from(it)].is_parallel);
            match &mut self.mark(parent).leads_to {
                Some(rival) if !is_region => return Some(usize::from(*rival)),
                first => _ = first.get_or_insert(target as u16),
            }
            state = usize::from(parent?);
        }
        None
    }

    /// Starts what is left open in its initial states, and gives a state that then lacks its arguments.
    fn complete(&mut self, of_body: Initial) -> Option<usize> {
        self.fill(None, of_body);
        for (state, shape) in self.shapes.iter().enumerate() {
            let parallel = shape.parent.map(usize::from).filter(|&it| self.shapes[it].is_parallel);
            self.marks[state].is_wanted |= parallel.is_some_and(|it| self.marks[it].is_wanted);
            let Mark { is_wanted: true, is_given, route, .. } = self.marks[state] else { continue };
            if shape.takes_arguments && !is_given && route.is_none() {
                return Some(state);
            }
            self.fill(Some(state as u16), shape.initial);
        }
        None
    }

    fn fill(&mut self, outer: Option<u16>, initial: Initial) {
        if self.mark(outer).leads_to.is_some() {
            return;
        }
        for &(state, route) in initial {
            self.want(usize::from(state));
            self.marks[usize::from(state)].route = route;
        }
    }
}
