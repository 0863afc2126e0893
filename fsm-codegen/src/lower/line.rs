//! The states that a step enters, one line for each region.
//!
//! Storing them and entering them are two passes over the same lines.

use super::builder::Builder;
use super::{history, site};
use crate::layout::{CellId, FieldId, Layout, Settling, is_tip, keep, known_tip};
use crate::program::{Block, Route, Tail};
use fsm_chart::Chart;
use fsm_chart::chart::{HistoryId, Kind, Node, StateId, Target, TransitionId};
use fsm_chart::code::Code;
use fsm_chart::plan::{Cut, Fill};
use proc_macro2::Ident;

/// Past this many initial states in a line, one shared function is shorter than spelling them out.
const LONGEST_INITIAL: usize = 4;

pub struct Line<'c> {
    /// The cell that changes, unless whoever leads here has stored it.
    pub cell: Option<CellId>,
    /// Outermost first.
    pub entries: Vec<Entry<'c>>,
    /// The state that it enters through a history which keeps data, if any. That ends the line.
    pub resumes: Option<StateId>,
    pub end: End<'c>,
    /// Its tip, or the history that decides it.
    pub tip: Result<StateId, HistoryId>,
    /// The user's mention of that tip.
    pub mention: Option<&'c Ident>,
}

/// What is entered after the last state of a line.
pub enum End<'c> {
    Nothing,
    Regions(Vec<Line<'c>>),
    Tail(Tail),
}

#[derive(Clone, Copy)]
pub struct Entry<'c> {
    pub state: StateId,
    pub arguments: Arguments<'c>,
    /// Its fields take no code to work out, so it is stored with them. Otherwise it gets them on entry.
    pub is_ready: bool,
}

/// Where the values come from for the fields that have no default.
#[derive(Clone, Copy)]
pub enum Arguments<'c> {
    /// There are none, or an error has been reported.
    Missing,
    /// From the transition, which holds them in an `Option` if it may not be taken.
    Passed {
        is_held: bool,
    },
    Routed(Route, &'c [Code]),
    /// A history has kept all its fields, and its timers.
    Kept,
}

/// What leads into some states.
#[derive(Clone, Copy)]
pub enum Origin {
    Transition {
        id: TransitionId,
        is_held: bool,
    },
    Route(Route),
    Memory,
    /// A history that keeps the data of the states that it names.
    Kept,
}

/// One of the two passes over lines.
pub struct Pass {
    pub line: for<'c> fn(&mut Builder<'c>, &Line<'c>) -> Block<'c>,
    /// Its work for a state that a deep history has recorded.
    pub remembered: for<'c> fn(&mut Builder<'c>, HistoryId, StateId) -> Block<'c>,
    /// Whether no history is consulted after it.
    pub is_last: bool,
}

pub fn targets_of(chart: &Chart, route: Route) -> &[Target] {
    match route {
        Route::Initial(state) => &chart[state].initial,
        Route::Default(history) => &chart[history].default,
    }
}

impl<'c> Line<'c> {
    pub fn of_cut(layout: &'c Layout<'c>, id: TransitionId, cut: &Cut, is_held: bool) -> Self {
        let origin = Origin::Transition { id, is_held };
        let mut line = Self::new(layout, cut.state, cut.inclusive, &cut.fill, origin);
        line.cell = changed_cell(layout, cut);
        line
    }

    pub fn of_start(layout: &'c Layout<'c>) -> Self {
        let mut line = Self::new(layout, StateId::ROOT, true, &Fill::Initial, Origin::Memory);
        line.cell = Some(layout.cells.of(StateId::ROOT));
        line
    }

    /// The rest of a line, whose cell is stored already but has no fields yet.
    pub fn rest(
        layout: &'c Layout<'c>,
        top: StateId,
        inclusive: bool,
        fill: &Fill,
        origin: Origin,
    ) -> Self {
        let mut line = Self::new(layout, top, inclusive, fill, origin);
        let mut with_fields =
            line.entries.iter_mut().filter(|it| !layout.chart[it.state].fields.is_empty());
        if let Some(first) = with_fields.next() {
            first.is_ready = false;
        }
        line
    }

    fn new(
        layout: &'c Layout<'c>,
        top: StateId,
        inclusive: bool,
        fill: &Fill,
        origin: Origin,
    ) -> Self {
        let tip = known_tip(layout.chart, layout.plan, top, fill);
        let mut line = Self {
            cell: None,
            entries: Vec::new(),
            resumes: None,
            end: End::Nothing,
            tip,
            mention: None,
        };
        if inclusive {
            line.enter(layout, top, origin);
        }
        line.descend(layout, top, fill, origin);
        line
    }

    fn descend(&mut self, layout: &'c Layout<'c>, state: StateId, fill: &Fill, origin: Origin) {
        let chart = layout.chart;
        self.resumes = keep::resumed_by(layout, state, fill).map(|_| state);
        match fill {
            _ if chart[state].is_leaf() => {}
            Fill::History(history) => self.end = End::Tail(Tail::History(*history)),
            Fill::Initial if is_spelled_out(layout, state) => {
                let origin = Origin::Route(Route::Initial(state));
                self.descend(layout, state, layout.plan.initial(state), origin);
            }
            Fill::Initial => self.end = End::Tail(Tail::Initial(state)),
            Fill::Children(regions) if chart[state].kind == Kind::Parallel => {
                let mut lines = Vec::new();
                for (top, fill) in regions {
                    let cell = Some(layout.cells.of(*top));
                    lines.push(Self { cell, ..Self::new(layout, *top, true, fill, origin) });
                }
                self.end = End::Regions(lines);
            }
            Fill::Children(children) => {
                for (child, fill) in children {
                    self.enter(layout, *child, origin);
                    self.descend(layout, *child, fill, origin);
                }
            }
        }
    }

    fn enter(&mut self, layout: &'c Layout<'c>, state: StateId, origin: Origin) {
        let chart = layout.chart;
        let targets = match origin {
            Origin::Transition { id, .. } => chart[id].targets.as_slice(),
            Origin::Route(route) => targets_of(chart, route),
            Origin::Memory | Origin::Kept => &[],
        };
        let target = targets.iter().find(|target| target.node == Node::State(state));
        let arguments = match (target.filter(|it| !it.arguments.is_empty()), origin) {
            (Some(_), Origin::Transition { is_held, .. }) => Arguments::Passed { is_held },
            (Some(target), Origin::Route(route)) => Arguments::Routed(route, &target.arguments),
            (_, Origin::Kept) => Arguments::Kept,
            _ => Arguments::Missing,
        };
        if chart[state].is_leaf() && matches!(origin, Origin::Transition { .. }) {
            self.mention = target.map(|target| &target.name);
        }
        let mut entry = Entry { state, arguments, is_ready: false };
        let fields = FieldId::all_of(chart, state);
        entry.is_ready = fields.iter().all(|&it| {
            !entry.is_resumed()
                && entry
                    .code_for(chart, it)
                    .is_none_or(|code| site::is_constant(chart, state, code))
        });
        self.entries.push(entry);
    }
}

impl<'c> Entry<'c> {
    pub fn is_resumed(&self) -> bool {
        matches!(self.arguments, Arguments::Kept)
    }

    /// The code that gives a field its value on entry, unless a transition has passed that.
    pub fn code_for(&self, chart: &'c Chart, field: FieldId) -> Option<&'c Code> {
        let Arguments::Routed(_, arguments) = self.arguments else {
            return field.get(chart).default.as_ref();
        };
        let earlier = &chart[field.0].fields[..field.1];
        let place = earlier.iter().filter(|it| it.default.is_none()).count();
        field.get(chart).default.as_ref().or(arguments.get(place))
    }
}

/// The outermost cell whose value a cut replaces. Inside a parallel state each region has its own.
pub fn changed_cell(layout: &Layout<'_>, cut: &Cut) -> Option<CellId> {
    match cut.inclusive {
        true => Some(layout.cells.of(cut.state)),
        false if is_tip(layout.chart, cut.state) => None,
        false => Some(layout.cells.of_children(cut.state)),
    }
}

/// Whether a state's initial states are entered in place, rather than by a function.
fn is_spelled_out(layout: &Layout<'_>, state: StateId) -> bool {
    let chart = layout.chart;
    let is_short = |tip: StateId| {
        chart[tip].is_leaf() && chart[tip].depth - chart[state].depth <= LONGEST_INITIAL
    };
    // What they raise must reach the step that entered them.
    layout.settling == Settling::Direct && layout.announcers.has_any_inside(state)
        || known_tip(chart, layout.plan, state, &Fill::Initial).is_ok_and(is_short)
}

pub fn through_tail<'c>(b: &mut Builder<'c>, tail: Tail, pass: &Pass) -> Block<'c> {
    match tail {
        Tail::Initial(state) => {
            let (fill, origin) =
                (b.layout.plan.initial(state), Origin::Route(Route::Initial(state)));
            (pass.line)(b, &Line::rest(b.layout, state, false, fill, origin))
        }
        Tail::History(id) => history::through(b, id, pass),
    }
}
