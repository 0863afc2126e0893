//! Works out which names a piece of user code is given.

use super::builder::Builder;
use super::reset::{self, Occasion};
use super::sequel::{Pending, Waiting};
use super::{parent, reasons};
use crate::layout::{FieldId, Settling, raises};
use crate::program::{Block, Expr, FieldUse, Holding, Local, Op, RaiseTo, Role, Runtime, Site};
use fsm_chart::Chart;
use fsm_chart::chart::{Binding, Delay, StateId, TransitionId, unraw};
use fsm_chart::code::{Code, Runs};
use proc_macro2::Ident;

/// Where a piece of code stands.
#[derive(Clone)]
pub struct Scope<'c> {
    /// The state that it is written in.
    pub holder: StateId,
    /// The innermost state whose stored fields it sees.
    pub sees: StateId,
    /// Further fields that it sees, or sees in another way.
    pub at_hand: Vec<FieldUse>,
    pub is_mut: bool,
    pub is_mid_step: bool,
    pub is_gained: bool,
    /// Names that are bound already, which hide a field or parameter.
    pub hidden: Vec<String>,
    pub dt: Option<&'c Ident>,
}

impl<'c> Scope<'c> {
    /// That of code which reads fields between steps.
    pub fn new(holder: StateId) -> Self {
        let (at_hand, hidden) = (Vec::new(), Vec::new());
        Self {
            holder,
            sees: holder,
            at_hand,
            is_mut: false,
            is_mid_step: false,
            is_gained: false,
            hidden,
            dt: None,
        }
    }

    /// That of an `enter` or `exit`.
    pub fn of_hook(holder: StateId) -> Self {
        Self { is_mut: true, is_mid_step: true, ..Self::new(holder) }
    }

    pub fn of_guard(chart: &Chart, id: TransitionId) -> Self {
        let hidden = bound_by(chart, id).iter().map(unraw).collect();
        Self { hidden, ..Self::new(chart[id].source) }
    }

    /// That of code which sees all that a transition binds on the way to an outcome.
    pub fn past_bindings(chart: &Chart, id: TransitionId) -> Self {
        let mut scope = Self::of_guard(chart, id);
        scope.hide(&chart[id].bindings);
        scope
    }

    /// That of the duration after `for`.
    pub fn past_guard(chart: &Chart, id: TransitionId) -> Self {
        let mut scope = Self::of_guard(chart, id);
        for pattern in chart[id].work.clauses.iter().filter_map(|it| it.pattern.as_ref()) {
            scope.hide(&pattern.scan.bindings);
        }
        scope
    }

    pub fn hide(&mut self, bindings: &[Binding]) {
        self.hidden.extend(bindings.iter().map(|it| unraw(&it.name)));
    }

    /// The fields in sight that some code names, outermost first.
    pub fn fields_named_by(&self, chart: &Chart, code: &Code) -> Vec<FieldUse> {
        let mut visible = Vec::new();
        for state in chart.lineage(self.sees) {
            for at in (0..chart[state].fields.len()).rev() {
                let field = FieldId(state, at);
                if self.at_hand.iter().all(|it| it.field != field) {
                    visible.push(FieldUse { field, holding: Holding::Cell });
                }
            }
        }
        visible.reverse();
        visible.extend(&self.at_hand);
        visible.retain(|it| {
            let name = unraw(&it.field.get(chart).name);
            code.mentions(&name) && !self.hidden.contains(&name)
        });
        visible
    }

    pub fn site(&self, chart: &Chart, code: &'c Code, role: Role) -> Box<Site<'c>> {
        Box::new(Site {
            code,
            role,
            is_constant: matches!(role, Role::Value(field)
                if is_constant(chart, field.0, code) && is_constant(chart, self.holder, code)),
            holder: self.holder,
            is_mid_step: self.is_mid_step,
            is_gained: self.is_gained,
            is_mut: self.is_mut,
            fields: self.fields_named_by(chart, code),
            hidden: self.hidden.clone(),
            dt: self.dt,
            raises: Vec::new(),
            resets: Vec::new(),
            among_bindings: None,
            known_states: None,
        })
    }

    pub fn value(&self, chart: &Chart, code: &'c Code, role: Role) -> Expr<'c> {
        Expr::Code(self.site(chart, code, role))
    }

    /// A duration in nanoseconds, with the statement that evaluates it if it is computed.
    pub fn nanos(&self, chart: &Chart, delay: &'c Delay, before: &mut Block<'c>) -> Expr<'c> {
        match delay {
            Delay::Literal { nanos, .. } => Expr::Nanos(*nanos),
            Delay::Computed(code) => {
                before.push(Op::Let(Local::Length, self.value(chart, code, Role::Duration)));
                Runtime::ToNanos.of(vec![Local::Length.into()])
            }
        }
    }
}

/// Whether code that a state's fields are in sight of may be copied, or evaluated early. A name that
/// is spelt like a constant may yet be a variable.
pub fn is_constant(chart: &Chart, state: StateId, code: &Code) -> bool {
    let fields = chart.lineage(state).flat_map(|state| &chart[state].fields).map(|it| &it.name);
    let mut variables = chart.context.iter().map(|it| &it.name).chain(fields);
    code.is_constant() && !variables.any(|name| code.mentions(&unraw(name)))
}

/// The variables that a transition's patterns bind. Every alternative binds the same.
pub fn bound_by(chart: &Chart, id: TransitionId) -> Vec<Ident> {
    chart[id].trigger.facts().iter().flat_map(|it| &it.bindings).map(|it| it.name.clone()).collect()
}

/// All that must hold for a transition to be chosen, unless its guard has a `let`.
pub fn guard<'c>(b: &mut Builder<'c>, id: TransitionId) -> Option<Expr<'c>> {
    let chart = b.chart;
    if !chart[id].work.clauses.is_empty() {
        return None;
    }
    let written = chart[id].guard.as_ref().map(|code| {
        reasons::reported(b, id, Scope::of_guard(chart, id).value(chart, code, Role::Guard))
    });
    let parts = Vec::from_iter(written.into_iter().chain(parent::takes(b, id)));
    (!parts.is_empty()).then(|| Expr::all(parts))
}

/// Runs a block. Where settling is direct its raised events go to locals, which are declared in
/// `before` and added to `pending`. `is_reached` says whether the block is sure to run after that.
pub fn run<'c>(
    b: &mut Builder<'c>,
    mut site: Box<Site<'c>>,
    (occasion, is_reached): (Occasion, bool),
    before: &mut Block<'c>,
    pending: &mut Pending,
) -> Block<'c> {
    for raise in raises(b.chart, site.code) {
        if b.layout.settling != Settling::Direct {
            site.raises.push((raise.call, RaiseTo::Queue));
            continue;
        }
        let is_sure = is_reached && raise.runs == Runs::Once;
        let local = b.local_for(raise, is_sure);
        before.push(if is_sure { Op::Declare(local) } else { Op::Var(local, Expr::None) });
        site.raises.push((raise.call, RaiseTo::Local(local)));
        pending.push(Waiting::Raised(local));
    }
    reset::after(b, site, occasion, Op::Run)
}

/// Runs a state's `enter` or `exit` hooks, and gives the locals of what they raise.
pub fn hooks<'c>(
    b: &mut Builder<'c>,
    state: StateId,
    hooks: &'c [Code],
    occasion: Occasion,
) -> (Block<'c>, Vec<Local>) {
    let (mut block, mut pending) = (Vec::new(), Pending::new());
    for code in hooks {
        let site = Scope::of_hook(state).site(b.chart, code, Role::Block);
        let mut run = run(b, site, (occasion, true), &mut block, &mut pending);
        block.append(&mut run);
    }
    (block, pending.iter().filter_map(Waiting::local).collect())
}

/// A call of the function that runs those hooks, which hands on what they raise.
pub fn call_hooks<'c>(
    b: &mut Builder<'c>,
    call: Expr<'c>,
    hooks: &[Code],
    pending: &mut Pending,
) -> Op<'c> {
    let mut locals = Vec::new();
    for code in hooks.iter().filter(|_| b.layout.settling == Settling::Direct).collect::<Vec<_>>() {
        for raise in raises(b.chart, code) {
            locals.push(b.local_for(raise, raise.runs == Runs::Once));
        }
    }
    pending.extend(locals.iter().map(|&local| Waiting::Raised(local)));
    if locals.is_empty() { Op::Do(call) } else { Op::Unpack(locals, call) }
}
