//! The first stage of a transition that has a `let`, a `try` or a choice, up to each of its outcomes.

use super::bindings::{self, ForExits, Parts};
use super::builder::{Builder, when};
use super::search::Hit;
use super::site::Scope;
use super::{exits, parent, reasons, reset};
use crate::layout::may_borrow_fields;
use crate::program::{Block, Expr, Label, Op, Pick, PickArm, Role};
use fsm_chart::chart::{Binder, Choice, Clause, TransitionId, unraw};

/// What a trigger adds to the first stage.
#[derive(Default)]
pub struct Around<'c> {
    /// It runs between the guard and `try`. A `break` to the transition's [`Label::Past`] gives up.
    pub passed: Block<'c>,
    /// It runs if the guard fails.
    pub failed: Block<'c>,
}

/// Tries a transition's guard, and goes on to `hit` with the outcome.
pub fn guarded<'c>(
    b: &mut Builder<'c>,
    head: TransitionId,
    around: Around<'c>,
    hit: Hit<'_, 'c>,
) -> Block<'c> {
    let Some(guard) = super::site::guard(b, head) else {
        return past_plain_guard(b, head, around, hit);
    };
    let Around { passed, failed } = around;
    vec![Op::If(
        guard,
        past_plain_guard(b, head, Around { passed, failed: Vec::new() }, hit),
        failed,
    )]
}

/// The same, where a guard without `let` is known to have passed.
pub fn past_plain_guard<'c>(
    b: &mut Builder<'c>,
    head: TransitionId,
    Around { mut passed, mut failed }: Around<'c>,
    hit: Hit<'_, 'c>,
) -> Block<'c> {
    let (chart, work) = (b.chart, &b.chart[head].work);
    if work.is_empty() {
        passed.append(&mut hit(b, head));
        return passed;
    }
    let mut scope = Scope::of_guard(chart, head);
    let mut tests = tests(b, &work.clauses, &mut scope);
    if let Some(awaited) = chart[head].trigger.awaited() {
        // Its guard was tested before the wait.
        tests.clear();
        awaited.pattern.iter().for_each(|pattern| scope.hide(&pattern.scan.bindings));
    }
    let can_fail = !tests.is_empty();
    scope.is_mut = true;
    passed.extend(
        parent::takes(b, head).map(|it| when(it.not(), vec![Op::Break(Label::Past(head))])),
    );
    if can_fail {
        reasons::tell_before_jumps(b, head, &mut passed);
        failed.splice(..0, reasons::tell_of_guard(b, head, Expr::Bool(false)));
    }
    let hit = &mut |b: &mut Builder<'c>, id| {
        let tell = can_fail.then(|| reasons::tell_of_guard(b, head, Expr::Bool(true)));
        tell.flatten().into_iter().chain(hit(b, id)).collect()
    };
    let for_exits = ForExits::default();
    let mut chooser = Chooser { head, hit, for_exits, declared: Vec::new(), sequels: Vec::new() };
    passed.push(Op::Name(Vec::new()));
    if let Some(code) = &work.statements {
        passed.append(&mut reset::in_try(b, scope.site(chart, code, Role::Open)));
        scope.hidden.extend(code.variables().iter().map(|it| unraw(&it.name)));
    }
    passed.append(&mut match &work.choice {
        Some(choice) => chooser.choice(b, choice, &scope),
        None => chooser.outcome(b, head),
    });
    let mut block =
        vec![Op::Scope(bindings::share(chart, head, chooser.for_exits, within(tests, passed)))];
    if can_fail {
        block.append(&mut failed);
        block.push(Op::Break(Label::Past(head)));
    }
    for (id, mut sequel) in chooser.sequels {
        sequel.insert(0, Op::Labeled(Label::Outcome(id), block));
        block = sequel;
    }
    chooser.declared.append(&mut block);
    vec![Op::Labeled(Label::Past(head), chooser.declared)]
}

/// Statements that run if a transition's guard passes, among what it binds.
pub fn if_guard_passes<'c>(b: &mut Builder<'c>, head: TransitionId, then: Block<'c>) -> Op<'c> {
    if let Some(guard) = super::site::guard(b, head) {
        return when(guard, then);
    }
    let tests = tests(b, &b.chart[head].work.clauses, &mut Scope::of_guard(b.chart, head));
    Op::Scope(bindings::share(b.chart, head, ForExits::default(), within(tests, then)))
}

type Test<'c> = (Option<&'c Binder>, Box<crate::program::Site<'c>>);

/// The clauses of a chain, each of which sees what those before it bind.
fn tests<'c>(b: &Builder<'c>, clauses: &'c [Clause], scope: &mut Scope<'c>) -> Vec<Test<'c>> {
    let mut tests = Vec::new();
    for Clause { pattern, value } in clauses {
        let role = if pattern.is_some() { Role::Open } else { Role::Guard };
        tests.push((pattern.as_ref(), scope.site(b.chart, value, role)));
        pattern.iter().for_each(|pattern| scope.hide(&pattern.scan.bindings));
    }
    tests
}

/// Statements that run if every test passes.
fn within<'c>(tests: Vec<Test<'c>>, mut body: Block<'c>) -> Block<'c> {
    for (pattern, subject) in tests.into_iter().rev() {
        body = vec![match pattern {
            Some(pattern) => Op::Pick(Pick {
                subject,
                arms: vec![PickArm { pattern, guard: None, body, end: pattern.span }],
                is_partial: true,
            }),
            None => when(Expr::Code(subject), body),
        }];
    }
    body
}

struct Chooser<'h, 'c> {
    head: TransitionId,
    hit: Hit<'h, 'c>,
    for_exits: ForExits<'c>,
    /// The locals by which outcomes hand values past the end of the bindings.
    declared: Block<'c>,
    /// What outcomes do after that.
    sequels: Vec<(TransitionId, Block<'c>)>,
}

impl<'c> Chooser<'_, 'c> {
    /// Every way through it ends in a jump.
    fn choice(&mut self, b: &mut Builder<'c>, choice: &'c Choice, scope: &Scope<'c>) -> Block<'c> {
        let chart = b.chart;
        match choice {
            Choice::Outcome(id) => self.outcome(b, *id),
            Choice::Match { scrutinee, arms: written } => {
                let mut arms = Vec::new();
                for arm in written {
                    let mut scope = scope.clone();
                    scope.hide(&arm.pattern.scan.bindings);
                    let role = if arm.guard_bindings.is_empty() { Role::Guard } else { Role::Open };
                    let guard = arm.guard.as_ref().map(|guard| scope.site(chart, guard, role));
                    scope.hide(&arm.guard_bindings);
                    arms.push(PickArm {
                        pattern: &arm.pattern,
                        end: arm.end,
                        guard,
                        body: self.choice(b, &arm.choice, &scope),
                    });
                }
                vec![Op::Pick(Pick {
                    subject: scope.site(chart, scrutinee, Role::Open),
                    arms,
                    is_partial: false,
                })]
            }
            Choice::If { condition, clauses, branches } => {
                let mut inner = scope.clone();
                let tests = tests(b, clauses, &mut inner);
                let (then, mut otherwise) =
                    (self.choice(b, &branches[0], &inner), self.choice(b, &branches[1], scope));
                if clauses.is_empty() {
                    return vec![Op::If(
                        scope.value(chart, condition, Role::Guard),
                        then,
                        otherwise,
                    )];
                }
                let mut block = within(tests, then);
                block.append(&mut otherwise);
                block
            }
        }
    }

    fn outcome(&mut self, b: &mut Builder<'c>, id: TransitionId) -> Block<'c> {
        let mut step = (self.hit)(b, id);
        step.push(Op::Break(Label::Past(self.head)));
        let Parts { mut among, after } = Parts::of(step, &mut self.declared);
        if b.chart[id].targets.is_empty() {
            bindings::share_fields(&mut among);
        } else if may_borrow_fields(b.chart, self.head) && exits::spare_loans(b, id) {
            self.for_exits.take_from(&mut among);
        }
        if !after.is_empty() {
            among.push(Op::Break(Label::Outcome(id)));
            self.sequels.push((id, after));
        }
        among
    }
}
