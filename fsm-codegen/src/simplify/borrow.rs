//! Lets the arm of a `match` on a cell borrow the fields that its body uses, as it would by hand.
//!
//! The borrow holds until the machine is next used as a whole. After that, and in code that no such
//! arm surrounds, the fields are looked up again.

use crate::layout::{CellId, FieldId, Layout, RegionId};
use crate::program::{
    Arm, Block, EventArm, Expr, Holding, Label, Node, Op, Program, Receiver, Runs, Site, Subject,
    Switch, Take,
};
use fsm_chart::Chart;
use fsm_chart::chart::{StateId, TransitionId};
use fsm_chart::code::Intrinsic;

pub fn run<'c>(layout: &Layout<'c>, program: &mut Program<'c>) {
    if layout.cells.with_data().is_empty() {
        return;
    }
    let receivers: Vec<_> = program.functions.iter().map(|it| it.job.receiver()).collect();
    for function in program.functions.iter_mut().filter(|it| it.is_live) {
        let is_shared = function.job.receiver() == Receiver::Shared;
        Borrows { layout, receivers: &receivers, is_shared, open: Vec::new(), breaks: Vec::new() }
            .block(&mut function.body);
    }
}

fn reads_states(chart: &Chart, id: TransitionId) -> bool {
    let mut code = chart[id].first_stage().into_iter();
    code.any(|code| code.uses(Intrinsic::IsIn) || code.uses(Intrinsic::State))
}

fn ends_guard_with_call(arm: &EventArm<'_>) -> bool {
    matches!(&arm.guard, Some(Expr::All(parts)) if matches!(parts.last(), Some(Expr::Call(..))))
}

/// An arm around the statement in hand, for a state that has fields.
struct Open {
    state: StateId,
    still_holds: bool,
    fields: Vec<FieldId>,
    borrows_inner: bool,
}

struct Borrows<'a, 'c> {
    layout: &'a Layout<'c>,
    receivers: &'a [Receiver],
    /// Shared borrows never end early.
    is_shared: bool,
    open: Vec<Open>,
    /// Each `break` so far whose block has not ended, with the borrows that held there.
    breaks: Vec<(Label, Vec<bool>)>,
}

impl<'c> Borrows<'_, 'c> {
    fn block(&mut self, block: &mut Block<'c>) {
        block.iter_mut().for_each(|op| self.op(op));
    }

    fn op(&mut self, op: &mut Op<'c>) {
        // A step inside a guard looks at the machine itself, and the later arms follow it.
        if matches!(op, Op::Match(it) if it.arms.iter().any(|arm| arm.runs == Runs::AsGuard)) {
            self.end(&|_| true);
        }
        // The guard of a `forward` runs again for each alternative, after the child has been called.
        if matches!(op, Op::Match(it) if it.arms.iter().any(ends_guard_with_call)) {
            self.end(&|_| true);
        }
        // Guards are visited together, though a later one does not run before an earlier arm.
        op.each_value(&mut |node| self.node(node));
        match op {
            Op::Switch(switch) => return self.switch(switch),
            Op::Take(take) => self.take(take),
            Op::Break(label) => self.breaks.push((*label, self.holding())),
            Op::Store(store) => store.is_borrowed = self.change(store.cell),
            Op::Vacate(cell) => self.end_in(self.layout.cells[*cell].region),
            Op::PutAside(state) => self.end_in(self.layout.regions.of(*state)),
            Op::Loop(_) | Op::Race(_) | Op::Remember(_) | Op::Lend(..) => self.end(&|_| true),
            Op::Prepare(id) if reads_states(self.layout.chart, *id) => self.end(&|_| true),
            _ => {}
        }
        let (before, mut after) = (self.holding(), self.holding());
        op.each_block(&mut |block| self.branch(&before, &mut after, &mut |it| it.run(block)));
        if let Op::Labeled(label, _) = op {
            for (_, at_break) in self.breaks.iter().filter(|it| it.0 == *label) {
                after.iter_mut().zip(at_break).for_each(|(holds, held)| *holds &= held);
            }
            self.breaks.retain(|it| it.0 != *label);
        }
        self.restore(&after);
    }

    /// Says whether what follows the branch can be reached from it.
    fn run(&mut self, block: &mut Block<'c>) -> bool {
        self.block(block);
        !matches!(block.last(), Some(Op::Return(_) | Op::Fail(_)))
    }

    fn branch(
        &mut self,
        before: &[bool],
        after: &mut [bool],
        run: &mut dyn FnMut(&mut Self) -> bool,
    ) {
        self.restore(before);
        if run(self) {
            after.iter_mut().zip(&self.open).for_each(|(holds, open)| *holds &= open.still_holds);
        }
    }

    fn holding(&self) -> Vec<bool> {
        self.open.iter().map(|open| open.still_holds).collect()
    }

    fn restore(&mut self, holding: &[bool]) {
        self.open.iter_mut().zip(holding).for_each(|(open, &holds)| open.still_holds = holds);
    }

    fn switch(&mut self, switch: &mut Switch<'c>) {
        let is_cell = matches!(switch.subject, Subject::Cell(_));
        if let Subject::Cell(cell) = switch.subject {
            switch.is_borrowed = self.change(cell);
        }
        let (before, mut after) = (self.holding(), self.holding());
        for arm in &mut switch.arms {
            self.branch(&before, &mut after, &mut |it| it.arm(arm, is_cell));
        }
        self.branch(&before, &mut after, &mut |it| it.run(&mut switch.otherwise));
        self.restore(&after);
    }

    fn arm(&mut self, arm: &mut Arm<'c>, is_of_cell: bool) -> bool {
        let state = match arm.states[..] {
            [state] if is_of_cell && !self.layout.chart[state].fields.is_empty() => state,
            _ => return self.run(&mut arm.body),
        };
        self.open.push(Open { state, still_holds: true, fields: Vec::new(), borrows_inner: false });
        let goes_on = self.run(&mut arm.body);
        if let Some(open) = self.open.pop() {
            (arm.fields, arm.borrows_inner) = (open.fields, open.borrows_inner);
        }
        goes_on
    }

    fn node(&mut self, node: Node<'_, 'c>) {
        let regions = &self.layout.regions;
        match node {
            Node::Site(site) => self.site(site),
            Node::Expr(Expr::IsActive(state)) => self.end_in(regions.of(*state)),
            Node::Expr(Expr::Child(state, holding, ..)) => {
                if self.lend(FieldId::of_child(self.layout.chart, *state)) {
                    *holding = Holding::Arm;
                } else {
                    self.end_in(regions.of(*state));
                }
            }
            Node::Expr(Expr::IsInterrupted) => self.end(&|_| true),
            Node::Expr(Expr::Tip(region)) => self.end_in(*region),
            Node::Expr(Expr::Call(callee, _)) if self.receivers[callee.0] == Receiver::None => {}
            Node::Expr(Expr::Runtime(service, _)) if !service.reads_states() => {}
            Node::Expr(Expr::Call(..) | Expr::CallLending(_) | Expr::Runtime(..)) => {
                self.end(&|_| true)
            }
            _ => {}
        }
    }

    fn site(&mut self, site: &mut Site<'c>) {
        if site.code.uses(Intrinsic::State) || site.code.uses(Intrinsic::IsIn) && !site.is_mid_step
        {
            self.end(&|_| true);
        }
        let regions = &self.layout.regions;
        for it in site.fields.iter().filter(|it| it.holding == Holding::Cell) {
            if self.opened(it.field.0).is_none() {
                self.end_in(regions.of(it.field.0));
            }
        }
        for it in site.fields.iter_mut().filter(|it| it.holding == Holding::Cell) {
            if self.lend(it.field) {
                it.holding = Holding::Arm;
            }
        }
    }

    fn take(&mut self, take: &mut Take<'c>) {
        if take.leaves.is_some() {
            take.is_borrowed = self.change(self.layout.cells.of(take.states[0]));
        } else if take.named.iter().all(|field| self.opened(field.0).is_some()) {
            take.is_borrowed = take.named.iter().all(|&field| self.lend(field));
        } else {
            self.end_in(self.layout.regions.of(take.states[0]));
        }
    }

    fn opened(&mut self, state: StateId) -> Option<&mut Open> {
        self.open.iter_mut().rev().find(|open| open.state == state).filter(|open| open.still_holds)
    }

    fn lend(&mut self, field: FieldId) -> bool {
        let Some(open) = self.opened(field.0) else { return false };
        open.fields.extend((!open.fields.contains(&field)).then_some(field));
        true
    }

    /// Gets hold of a whole cell, and says whether the arm for its owner can lend it.
    fn change(&mut self, cell: CellId) -> bool {
        let (layout, cell) = (self.layout, &self.layout.cells[cell]);
        let Some((owner, open)) = cell.owner.and_then(|owner| Some((owner, self.opened(owner)?)))
        else {
            self.end_in(cell.region);
            return false;
        };
        open.borrows_inner = true;
        self.end(&|state| state != owner && layout.chart.holds(owner, state));
        true
    }

    fn end_in(&mut self, region: RegionId) {
        let regions = &self.layout.regions;
        self.end(&|state| regions.of(state) == region);
    }

    fn end(&mut self, is_ended: &dyn Fn(StateId) -> bool) {
        for open in &mut self.open {
            open.still_holds &= self.is_shared || !is_ended(open.state);
        }
    }
}
