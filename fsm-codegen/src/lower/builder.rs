//! The functions lowered so far, and those that wait their turn.

use crate::layout::{Layout, Raise};
use crate::program::{
    Block, Call, Expr, Function, FunctionId, Job, Local, Op, Program, Returns, Runtime,
};
use fsm_chart::Chart;
use fsm_chart::chart::StateId;
use std::collections::HashMap;

pub struct Builder<'c> {
    pub layout: &'c Layout<'c>,
    pub chart: &'c Chart,
    /// By state: some function gives it its fields.
    pub is_built: Vec<bool>,
    jobs: Vec<Job>,
    of_job: HashMap<Job, FunctionId>,
    functions: Vec<Function<'c>>,
    /// How many raised events have a local in the function being lowered.
    raised: usize,
}

pub struct Lowered<'c> {
    params: Vec<Local>,
    returns: Returns,
    pub body: Block<'c>,
}

impl<'c> Lowered<'c> {
    pub fn new(params: Vec<Local>, returns: Returns, body: Block<'c>) -> Self {
        Self { params, returns, body }
    }

    /// A function that ends by returning these locals, if there are any.
    pub fn giving(params: Vec<Local>, locals: Vec<Local>, mut body: Block<'c>) -> Self {
        if locals.is_empty() {
            return Self::new(params, Returns::Nothing, body);
        }
        body.push(Op::Return(Expr::Tuple(locals.iter().map(|&it| it.into()).collect())));
        Self::new(params, Returns::Tuple(locals), body)
    }
}

impl<'c> Builder<'c> {
    pub fn new(layout: &'c Layout<'c>) -> Self {
        Self {
            layout,
            chart: layout.chart,
            is_built: vec![false; layout.chart.states.len()],
            jobs: Vec::new(),
            of_job: HashMap::new(),
            functions: Vec::new(),
            raised: 0,
        }
    }

    pub fn request(&mut self, job: Job) -> FunctionId {
        let id = *self.of_job.entry(job).or_insert(FunctionId(self.jobs.len()));
        if id.0 == self.jobs.len() {
            self.jobs.push(job);
        }
        id
    }

    pub fn has(&self, job: Job) -> bool {
        self.of_job.contains_key(&job)
    }

    pub fn call(&mut self, job: Job, arguments: Vec<Expr<'c>>) -> Expr<'c> {
        Expr::Call(self.request(job), arguments)
    }

    /// A call with no arguments, as a statement.
    pub fn run(&mut self, job: Job) -> Op<'c> {
        Op::Do(self.call(job, Vec::new()))
    }

    pub fn local_for(&mut self, raise: Raise, is_sure: bool) -> Local {
        self.raised += 1;
        Local::Raised { event: raise.event, serial: self.raised, is_sure }
    }

    /// Whether a state is active, folded where the chart alone says so.
    pub fn is_active(&self, state: StateId) -> Expr<'c> {
        self.layout.deciding(state).map_or(Expr::Bool(true), Expr::IsActive)
    }

    pub fn lower_all(&mut self, lower: fn(&mut Self, Job) -> Lowered<'c>) {
        while let Some(&job) = self.jobs.get(self.functions.len()) {
            self.raised = 0;
            let Lowered { params, returns, body } = lower(self, job);
            self.functions.push(Function::new(job, params, returns, body));
        }
    }

    /// The program, with some statements that go before all that starting does.
    pub fn finish(mut self, prelude: Block<'c>) -> Program<'c> {
        let launch = self.of_job.get(&Job::Work(Call::Launch));
        let launch = launch.unwrap_or(&self.of_job[&Job::Entry(Call::Launch)]);
        let body = &mut self.functions[launch.0].body;
        let start = usize::from(matches!(body.first(), Some(Op::BeginRun { .. })));
        body.splice(start..start, prelude);
        let Self { functions, of_job, .. } = self;
        Program {
            functions,
            of_job,
            first_values: Vec::new(),
            can_be_poisoned: false,
            empties_cells: true,
            weight: 0,
        }
    }
}

/// Statements that run if a condition holds.
pub fn when<'c>(condition: Expr<'c>, then: Block<'c>) -> Op<'c> {
    Op::If(condition, then, Vec::new())
}

pub fn set<'c>(local: Local, value: Expr<'c>) -> Op<'c> {
    Op::Set(local.into(), value)
}

/// Statements that add to [`Local::Outcome`], as the body of a function that returns it.
pub fn with_outcome(mut block: Block<'_>) -> Block<'_> {
    block.insert(0, Op::Var(Local::Outcome, Expr::UNHANDLED));
    block.push(Op::Return(Local::Outcome.into()));
    block
}

/// Adds to that local.
pub fn add_outcome(step: Expr<'_>) -> Op<'_> {
    set(Local::Outcome, Runtime::Both.of(vec![Local::Outcome.into(), step]))
}
