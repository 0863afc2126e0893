//! A machine's behaviour as functions of typed operations. It holds no tokens but the user's own.

mod binding;
mod child;
mod debt;
#[cfg(test)]
mod dump;
mod expr;
mod job;
mod op;
mod site;
mod walk;

pub use binding::{Pick, PickArm, Rebind};
pub use child::{Query, Request};
pub use debt::{Account, Dealing, Debt};
#[cfg(test)]
pub use dump::dump;
pub use expr::{Clock, Expr, Local, Outcome, Runtime, Variant};
pub use job::{Call, Cue, Gain, Job, Notice, Receiver, Returns, Route, Tail};
pub use op::{
    Arm, Block, EventArm, EventPlace, Label, Match, Op, Patterns, Row, Runs, Store, Subject,
    Switch, Take,
};
pub use site::{FieldUse, Holding, RaiseTo, ResetTo, Role, Site};
pub use walk::{Node, each_block, each_node};

use std::collections::HashMap;

/// A function's place in its program.
#[derive(Clone, Copy, PartialEq)]
pub struct FunctionId(pub usize);

pub struct Program<'c> {
    /// Callers mostly come before what they call.
    pub functions: Vec<Function<'c>>,
    pub of_job: HashMap<Job, FunctionId>,
    /// What cells hold in a new machine, where that takes no code to work out.
    pub first_values: Vec<Store<'c>>,
    /// Whether a call that breaks off can leave an active state without its fields.
    pub can_be_poisoned: bool,
    /// Whether one ever lacks them, if only between two statements.
    pub empties_cells: bool,
    /// The size of the largest function that a parent calls, in operations.
    pub weight: usize,
}

pub struct Function<'c> {
    pub job: Job,
    pub params: Vec<Local>,
    pub returns: Returns,
    pub body: Block<'c>,
    /// Whether the public methods reach it.
    pub is_live: bool,
    pub access: Access,
    pub inlining: Inlining,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(test, derive(Debug))]
pub enum Inlining {
    Always,
    /// It is left to LLVM, with a hint.
    Likely,
    Never,
}

impl<'c> Function<'c> {
    pub fn new(job: Job, params: Vec<Local>, returns: Returns, body: Block<'c>) -> Self {
        let (access, inlining) =
            (Access { receiver: job.receiver(), ..Access::default() }, Inlining::Likely);
        Self { job, params, returns, body, is_live: true, access, inlining }
    }
}

/// What a function needs, for itself or for those that it calls.
#[derive(Clone, Default)]
pub struct Access {
    pub receiver: Receiver,
    /// What lasts for one call of a public method.
    pub run: bool,
    pub context: bool,
    /// The context parameters that it goes without, as bindings may be borrowing them.
    pub omitted_context: Vec<usize>,
    /// The generic parameters of the context and the event.
    pub generics: bool,
    pub awaits: bool,
    /// It has user code of its own.
    pub has_user_code: bool,
    /// It borrows its event mutably.
    pub changes_event: bool,
    /// It returns a `Result` with a `Fault`.
    pub can_fault: bool,
    /// It returns a `Result` with the machine's own error, around any other.
    pub can_fail: bool,
    /// The context parameters that it may leave unused.
    pub idle_context: Vec<usize>,
}

impl<'c> Program<'c> {
    /// The function for a job, unless there is nothing for it to do.
    pub fn live(&self, job: Job) -> Option<&Function<'c>> {
        self.of_job.get(&job).map(|id| &self.functions[id.0]).filter(|it| it.is_live)
    }

    pub fn add(&mut self, function: Function<'c>) -> FunctionId {
        let id = FunctionId(self.functions.len());
        self.of_job.insert(function.job, id);
        self.functions.push(function);
        id
    }

    /// Each live function after all that it calls.
    pub fn callees_first(&mut self) -> Vec<FunctionId> {
        self.reached_from(Job::is_root)
    }

    /// The same, for the functions that some jobs lead to.
    pub fn reached_from(&mut self, is_root: fn(Job) -> bool) -> Vec<FunctionId> {
        let mut order = Vec::new();
        let mut is_seen = vec![false; self.functions.len()];
        for at in 0..self.functions.len() {
            if is_root(self.functions[at].job) {
                self.visit(FunctionId(at), &mut is_seen, &mut order);
            }
        }
        order
    }

    fn visit(&mut self, id: FunctionId, is_seen: &mut [bool], order: &mut Vec<FunctionId>) {
        if std::mem::replace(&mut is_seen[id.0], true) {
            return;
        }
        for callee in self.callees(id) {
            self.visit(callee, is_seen, order);
        }
        order.push(id);
    }

    /// By function: how many calls of it these functions have.
    pub fn call_sites(&mut self, callers: &[FunctionId]) -> Vec<usize> {
        let mut sites = vec![0; self.functions.len()];
        for &caller in callers {
            self.callees(caller).into_iter().for_each(|callee| sites[callee.0] += 1);
        }
        sites
    }

    /// What a function calls, once for each call.
    pub fn callees(&mut self, id: FunctionId) -> Vec<FunctionId> {
        let mut callees = Vec::new();
        each_node(&mut self.functions[id.0].body, &mut |node| {
            if let Node::Expr(Expr::Call(callee, _) | Expr::CallLending(callee)) = node {
                callees.push(*callee);
            }
        });
        callees
    }
}
