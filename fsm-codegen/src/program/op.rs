//! Statements.

use super::{Expr, Local, Outcome, Pick, Rebind, Site};
use crate::layout::{CellId, ClassId, FieldId, Layout, RegionId};
use fsm_chart::chart::{Binder, Binding, HistoryId, Pattern, StateId, TransitionId};
use proc_macro2::{Ident, Span};

pub type Block<'c> = Vec<Op<'c>>;

pub enum Op<'c> {
    Let(Local, Expr<'c>),
    /// A local that changes later.
    Var(Local, Expr<'c>),
    /// A local that is set later, once.
    Declare(Local),
    /// Locals from the tuple that a call returns.
    Unpack(Vec<Local>, Expr<'c>),
    /// Assigns to a local or to something stored.
    Set(Expr<'c>, Expr<'c>),
    Do(Expr<'c>),

    If(Expr<'c>, Block<'c>, Block<'c>),
    IfSome(Local, Expr<'c>, Block<'c>, Block<'c>),
    /// Branches on whether a caller has given a state's arguments, which go to the locals of its fields.
    IfGiven(StateId, Block<'c>, Block<'c>),
    /// Branches on a state.
    Switch(Switch<'c>),
    /// Branches on the event.
    Match(Match<'c>),
    /// Branches on a transition.
    Choice(Expr<'c>, Vec<(Vec<TransitionId>, Block<'c>)>),
    /// Ends the lives of the locals inside it.
    Scope(Block<'c>),
    Labeled(Label, Block<'c>),
    Break(Label),
    Loop(Block<'c>),
    Continue,
    Return(Expr<'c>),
    /// Returns an error.
    Fail(Expr<'c>),
    /// Returns the error that is held, if there is one.
    Check,
    /// A place that the stored states rule out.
    Unreachable,

    /// Runs a block of the user's.
    Run(Box<Site<'c>>),
    /// Runs the statements of a `try`, whose variables stay in scope.
    Try(Box<Site<'c>>),
    /// Branches on a value of the user's.
    Pick(Pick<'c>),
    Rebind(Rebind<'c>),
    /// Gives the user's variables back their names, from [`Expr::Variables`].
    Restore(Vec<Binding>, Expr<'c>),
    /// Reads the active states for all the code that shares a transition's bindings, and borrows the
    /// context anew for it.
    Prepare(TransitionId),
    /// Borrows fields for that code, mutably or not.
    Lend(Vec<FieldId>, bool),
    /// Stands for the same loan anew, until lowering knows its fields.
    LendAgain,
    /// Gives fields that are lent mutably their own names.
    Name(Vec<FieldId>),
    /// Where a transition's bindings must have ended. None is left once a step is lowered.
    EndOfBindings,
    /// Keeps some of the user's bindings from warning, as another place uses them.
    Mention(Vec<Ident>),
    /// Calls the observer, which the site gives, with the function's parameter.
    Notify(Box<Site<'c>>),

    /// Makes what lasts for one call. Unless `is_running`, no state is active yet.
    BeginRun {
        is_running: bool,
    },
    /// Gives a transition's actions fields to own.
    Take(Take<'c>),
    /// Declares the variables of a [`Take`], so that they outlive other transitions' blocks.
    DeclareTaken(Take<'c>),
    /// Drops the fields in a cell, which keeps only its tip.
    Vacate(CellId),
    Store(Store<'c>),
    /// Records a history from the active states.
    Remember(HistoryId),
    /// Clears a history that keeps data, and drops the fields that it has.
    Forget(HistoryId),
    /// Moves the fields of an active state to its history. Its cell keeps only its tip.
    PutAside(StateId),
    /// Moves them from there to their locals.
    TakeBack(StateId),
    /// Runs statements that make the futures, and waits until one finishes. That is [`Local::Winner`].
    Race(Block<'c>),
    /// Borrows some of a state's fields by their names for those futures, and perhaps the cell inside it.
    Open {
        state: StateId,
        fields: Vec<FieldId>,
        lends_inner: bool,
    },
    /// Binds a value to a pattern of the user's, or drops it.
    Bind(Option<&'c Binder>, Expr<'c>),
    /// Handles the event by a table, and returns the outcome.
    LookUp(Vec<Row<'c>>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Region(RegionId),
    State(StateId),
    /// Its end is where an outcome goes on, once its bindings have ended.
    Outcome(TransitionId),
    /// Its end lies past the whole of a transition.
    Past(TransitionId),
}

pub struct Switch<'c> {
    pub subject: Subject<'c>,
    pub arms: Vec<Arm<'c>>,
    pub otherwise: Block<'c>,
    /// Its arms cover so few states that it tests for each in turn.
    pub is_sparse: bool,
    /// An arm around it has borrowed its cell.
    pub is_borrowed: bool,
}

pub enum Subject<'c> {
    /// What a cell holds.
    Cell(CellId),
    /// A tip of a region.
    Tip(RegionId, Expr<'c>),
    /// A value of the public enum. Its arms then name single states.
    State(Expr<'c>),
}

pub struct Arm<'c> {
    /// It is taken if one of these is active.
    pub states: Vec<StateId>,
    pub body: Block<'c>,
    /// The fields that it borrows for its body.
    pub fields: Vec<FieldId>,
    /// Whether it borrows the cell in its variant too.
    pub borrows_inner: bool,
}

impl<'c> Switch<'c> {
    pub fn op(subject: Subject<'c>, arms: Vec<Arm<'c>>, otherwise: Block<'c>) -> Op<'c> {
        Op::Switch(Self { subject, arms, otherwise, is_sparse: false, is_borrowed: false })
    }

    /// The variants of its subject at which a state is active.
    pub fn variants_under<'l>(&self, layout: &'l Layout<'_>, state: &'l StateId) -> &'l [StateId] {
        match self.subject {
            Subject::Cell(_) => layout.cells.variants_under(layout.chart, *state),
            Subject::Tip(..) => layout.regions.tips_under(layout.chart, *state),
            Subject::State(_) => std::slice::from_ref(state),
        }
    }

    /// How many variants its arms cover, and how many are left over, the spare ones included.
    pub fn coverage(&self, layout: &Layout<'_>) -> (usize, usize) {
        let can_be_inactive = |region| usize::from(!layout.regions[region].is_permanent);
        let all = match self.subject {
            Subject::Cell(cell) => {
                let cell = &layout.cells[cell];
                let inactive = if cell.owner.is_none() { can_be_inactive(cell.region) } else { 0 };
                cell.variants.len() + usize::from(cell.has_data()) + inactive
            }
            Subject::Tip(region, _) => layout.regions[region].tips.len() + can_be_inactive(region),
            Subject::State(_) => layout.chart.states.len() - 1,
        };
        let mut covered = 0;
        for arm in &self.arms {
            arm.states.iter().for_each(|state| covered += self.variants_under(layout, state).len());
        }
        (covered, all - covered)
    }
}

impl<'c> Arm<'c> {
    pub fn new(states: Vec<StateId>, body: Block<'c>) -> Self {
        Self { states, body, fields: Vec::new(), borrows_inner: false }
    }
}

pub struct Match<'c> {
    pub place: EventPlace,
    pub arms: Vec<EventArm<'c>>,
    /// `None` if the arms leave no event over.
    pub otherwise: Option<Block<'c>>,
}

/// How a `match` has the event.
#[derive(Clone, Copy, PartialEq)]
pub enum EventPlace {
    Owned,
    /// Owned, by a selection that must leave it whole for other regions.
    Searched,
    /// It is no event, but the error that `catch` matches.
    Error,
    /// Behind a reference, so that it stays whole.
    Lent,
    /// In an `Option` that several transitions of one step look into. One that is alone in binding it
    /// takes it out.
    Shared {
        is_taken: bool,
        is_lent: bool,
    },
}

pub struct EventArm<'c> {
    pub patterns: Patterns<'c>,
    pub guard: Option<Expr<'c>>,
    pub body: Block<'c>,
    pub runs: Runs,
}

/// Where an arm's body runs. In the guard it sees the bindings without moving them.
#[derive(Clone, Copy, PartialEq)]
pub enum Runs {
    Afterwards,
    /// It ends the guard, and returns.
    EndingGuard,
    /// It is the guard, which fails if the body comes to its end.
    AsGuard,
}

impl<'c> EventArm<'c> {
    pub fn new(patterns: Patterns<'c>, guard: Option<Expr<'c>>, body: Block<'c>) -> Self {
        Self { patterns, guard, body, runs: Runs::Afterwards }
    }
}

#[derive(Clone)]
pub enum Patterns<'c> {
    Written(Vec<&'c Pattern>),
    /// Any event of a class, whatever it carries.
    Class(ClassId),
    Error(&'c Binder),
}

impl Patterns<'_> {
    /// The variables that each alternative binds.
    pub fn bindings(&self) -> &[Binding] {
        match self {
            Self::Written(written) => written.first().map_or(&[], |it| &it.scan.bindings),
            Self::Error(pattern) => &pattern.scan.bindings,
            Self::Class(_) => &[],
        }
    }
}

#[derive(Clone)]
pub struct Take<'c> {
    /// The first of the actions that names one.
    pub span: Span,
    /// The fields that the actions name.
    pub named: Vec<FieldId>,
    /// Those of them that the actions may change.
    pub changed: Vec<FieldId>,
    /// Those of them that the actions may name without using.
    pub idle: Vec<FieldId>,
    /// The states from that of the outermost of them to that of the innermost. If they are moved,
    /// all their fields go with them, and whatever is inside.
    pub states: Vec<StateId>,
    /// What is left in the cell. Without it the fields are copied, and nothing changes.
    pub leaves: Option<Expr<'c>>,
    /// Nothing can panic before the cell is filled again.
    pub is_harmless: bool,
    /// Its variables come from a [`Op::DeclareTaken`].
    pub is_declared: bool,
    /// An arm around it has borrowed what it takes from.
    pub is_borrowed: bool,
}

pub struct Store<'c> {
    pub cell: CellId,
    pub value: Expr<'c>,
    /// Whether the old value has fields to drop.
    pub drops: bool,
    /// An arm around it has borrowed the cell.
    pub is_borrowed: bool,
}

impl<'c> Store<'c> {
    pub fn op(cell: CellId, value: Expr<'c>) -> Op<'c> {
        Op::Store(Self { cell, value, drops: false, is_borrowed: false })
    }
}

/// What events do in some leaves of a table. The first that matches counts.
pub struct Row<'c> {
    pub leaves: Vec<StateId>,
    /// Patterns, the leaf that they lead to if it is another, and the outcome.
    pub cells: Vec<(Patterns<'c>, Option<Expr<'c>>, Outcome)>,
}
