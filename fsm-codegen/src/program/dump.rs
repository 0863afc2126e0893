//! A program as text, one operation to a line, for the snapshots that test the passes.

use super::{
    Block, EventArm, Expr, Function, Holding, Label, Local, Op, Patterns, Program, Site, Store,
    Subject, Switch,
};
use crate::layout::{CellId, FieldId, Layout, RegionId};
use crate::print::names::{describe, field_name, job_name, local_name, slot_name, state_name};
use fsm_chart::chart::{StateId, TransitionId};

/// The start of a piece of user code is enough to know it by.
const LONGEST_CODE: usize = 40;

/// Lists the functions that are live.
pub fn dump<'c>(layout: &Layout<'c>, program: &Program<'c>) -> String {
    let d = Dumper { layout, program };
    let mut text = String::new();
    if program.can_be_poisoned {
        text += "can be poisoned\n";
    }
    for store in &program.first_values {
        text += &format!("at first {}\n", d.store(store));
    }
    for function in program.functions.iter().filter(|it| it.is_live) {
        text += &d.function(function);
    }
    text
}

struct Dumper<'a, 'c> {
    layout: &'a Layout<'c>,
    program: &'a Program<'c>,
}

fn list<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    Vec::from_iter(items.into_iter().map(text)).join(", ")
}

/// The words that apply, each after a space.
fn flags<const N: usize>(flags: [(bool, &str); N]) -> String {
    flags.iter().filter(|flag| flag.0).map(|flag| format!(" {}", flag.1)).collect()
}

fn under(head: &str, lines: &str) -> String {
    lines.lines().fold(format!("{head}\n"), |text, line| text + "  " + line + "\n")
}

impl Dumper<'_, '_> {
    fn function(&self, function: &Function<'_>) -> String {
        let (name, access) = (job_name(self.layout, function.job), &function.access);
        let params = list(&function.params, |&it| self.local(it));
        let needs = flags([
            (access.receiver != function.job.receiver(), "-machine"),
            (access.run, "+run"),
            (access.context, "+context"),
            (access.awaits, "+await"),
            (access.can_fault, "+fault"),
            (access.can_fail, "+error"),
        ]);
        let head = format!("fn {name}({params}) inline {:?}{needs}", function.inlining);
        self.nested(&head, &function.body)
    }

    fn nested(&self, head: &str, body: &Block<'_>) -> String {
        under(head, &String::from_iter(body.iter().map(|op| self.op(op))))
    }

    fn otherwise(&self, body: &Block<'_>) -> String {
        if body.is_empty() { String::new() } else { self.nested("else", body) }
    }

    fn op(&self, op: &Op<'_>) -> String {
        let (local, expr) = (|it: &Local| self.local(*it), |it| self.expr(it));
        let line = match op {
            Op::Let(it, value) => format!("let {} = {}", local(it), expr(value)),
            Op::Var(it, value) => format!("var {} = {}", local(it), expr(value)),
            Op::Declare(it) => format!("let {}", local(it)),
            Op::Unpack(all, value) => format!("let ({}) = {}", list(all, local), expr(value)),
            Op::Set(place, value) => format!("{} = {}", expr(place), expr(value)),
            Op::Do(value) => expr(value),
            Op::If(test, then, otherwise) => {
                return self.nested(&format!("if {}", expr(test)), then)
                    + &self.otherwise(otherwise);
            }
            Op::IfSome(it, value, then, otherwise) => {
                let head = format!("if some {} = {}", local(it), expr(value));
                return self.nested(&head, then) + &self.otherwise(otherwise);
            }
            Op::IfGiven(state, then, otherwise) => {
                return self.nested(&format!("if given {}", self.states(&[*state])), then)
                    + &self.otherwise(otherwise);
            }
            Op::Switch(switch) => return self.switch(switch),
            Op::Match(it) => {
                let arms = it.arms.iter().map(|arm| self.event_arm(arm));
                let rest = it.otherwise.iter().map(|body| self.otherwise(body));
                return under("match event", &String::from_iter(arms.chain(rest)));
            }
            Op::Choice(subject, arms) => {
                let arms = arms.iter().map(|(ids, body)| {
                    self.nested(&list(ids, |&id| self.transition(Some(id))), body)
                });
                return under(&format!("choice {}", expr(subject)), &String::from_iter(arms));
            }
            Op::Scope(body) => return self.nested("scope", body),
            Op::Labeled(label, body) => return self.nested(&self.label(*label), body),
            Op::Loop(body) => return self.nested("loop", body),
            Op::Race(body) => return self.nested("race", body),
            Op::Open { fields, .. } => format!("open {}", self.fields(fields)),
            Op::Bind(_, value) => format!("bind {}", expr(value)),
            Op::Break(label) => format!("break {}", self.label(*label)),
            Op::Continue => "continue".to_owned(),
            Op::Return(value) => format!("return {}", expr(value)),
            Op::Fail(value) => format!("fail with {}", expr(value)),
            Op::Check => "fail with any error that is held".to_owned(),
            Op::Try(site) => format!("try {}", self.site(site)),
            Op::Pick(pick) => {
                let arms = pick.arms.iter().map(|arm| {
                    let guard = arm.guard.as_ref().map(|it| format!(" if {}", self.site(it)));
                    self.nested(
                        &format!("{}{}", arm.pattern.tokens, guard.unwrap_or_default()),
                        &arm.body,
                    )
                });
                return under(
                    &format!("pick {}", self.site(&pick.subject)),
                    &String::from_iter(arms),
                );
            }
            Op::Rebind(it) => format!("own {}", list(&it.wanted, |it| it.name.to_string())),
            Op::Restore(all, value) => {
                format!("let ({}) = {}", list(all, |it| it.name.to_string()), expr(value))
            }
            Op::Prepare(_) => "prepare".to_owned(),
            Op::Lend(fields, _) => format!("lend {}", self.fields(fields)),
            Op::Name(fields) => format!("name {}", self.fields(fields)),
            Op::EndOfBindings | Op::LendAgain => "unfinished".to_owned(),
            Op::Unreachable => "unreachable".to_owned(),
            Op::Run(site) => format!("run {}", self.site(site)),
            Op::Mention(names) => format!("mention {}", list(names, ToString::to_string)),
            Op::Notify(site) => format!("notify {}", self.site(site)),
            Op::BeginRun { .. } => "begin run".to_owned(),
            Op::Take(take) => {
                let leaving = take.leaves.as_ref().map(|it| format!(", leaving {}", expr(it)));
                let borrowed = flags([(take.is_borrowed, "(borrowed)")]);
                format!(
                    "take {}{}{borrowed}",
                    self.fields(&take.named),
                    leaving.unwrap_or_default()
                )
            }
            Op::DeclareTaken(take) => format!("declare {}", self.fields(&take.named)),
            Op::Vacate(cell) => format!("vacate {}", self.cell(*cell)),
            Op::Store(store) => self.store(store),
            Op::Remember(history) => format!("remember {}", self.layout.chart[*history].name),
            Op::Forget(history) => format!("forget {}", self.layout.chart[*history].name),
            Op::PutAside(state) => format!("put aside {}", self.states(&[*state])),
            Op::TakeBack(state) => format!("take back {}", self.states(&[*state])),
            Op::LookUp(rows) => {
                let rows = rows.iter().map(|row| {
                    let cells = list(&row.cells, |(patterns, next, outcome)| {
                        let next = next.as_ref().map_or("stay".to_owned(), |it| self.expr(it));
                        format!("{} => {next} {outcome:?}", self.patterns(patterns))
                    });
                    format!("{}: {cells}\n", self.states(&row.leaves))
                });
                return under("look up", &String::from_iter(rows));
            }
        };
        line + "\n"
    }

    fn switch(&self, switch: &Switch<'_>) -> String {
        let subject = match &switch.subject {
            Subject::Cell(cell) => self.cell(*cell),
            Subject::Tip(_, value) | Subject::State(value) => self.expr(value),
        };
        let how = flags([(switch.is_sparse, "(sparse)"), (switch.is_borrowed, "(borrowed)")]);
        let arms = switch.arms.iter().map(|arm| {
            let fields = format!("borrows {}", self.fields(&arm.fields));
            let borrows = flags([
                (!arm.fields.is_empty(), &fields),
                (arm.borrows_inner, "borrows its inside"),
            ]);
            self.nested(&(self.states(&arm.states) + &borrows), &arm.body)
        });
        let arms = String::from_iter(arms) + &self.otherwise(&switch.otherwise);
        under(&format!("switch {subject}{how}"), &arms)
    }

    fn event_arm(&self, arm: &EventArm<'_>) -> String {
        let guard = arm.guard.as_ref().map(|it| format!(" if {}", self.expr(it)));
        self.nested(&(self.patterns(&arm.patterns) + &guard.unwrap_or_default()), &arm.body)
    }

    fn patterns(&self, patterns: &Patterns<'_>) -> String {
        let chart = self.layout.chart;
        match patterns {
            Patterns::Written(patterns) => list(patterns, |pattern| {
                pattern.variant.as_ref().map_or("_".to_owned(), |(_, name)| name.to_string())
            }),
            Patterns::Error(pattern) => pattern.tokens.to_string(),
            Patterns::Class(class) => {
                list(&self.layout.classes[*class].events, |&event| chart[event].to_string())
            }
        }
    }

    fn store(&self, store: &Store<'_>) -> String {
        let how = flags([(store.drops, "(drops)"), (store.is_borrowed, "(borrowed)")]);
        format!("{} = {}{how}", self.cell(store.cell), self.expr(&store.value))
    }

    fn site(&self, site: &Site<'_>) -> String {
        let fields = site.fields.iter().map(|it| {
            let place = match it.holding {
                Holding::Cell => "its cell".to_owned(),
                Holding::Aside => "its history".to_owned(),
                Holding::Arm => "the arm".to_owned(),
                Holding::Local(local) => self.local(local),
                Holding::Owned | Holding::Lent | Holding::Named => "the transition".to_owned(),
            };
            format!(" [{} from {place}]", self.fields(&[it.field]))
        });
        let code = String::from_iter(site.code.tokens.to_string().chars().take(LONGEST_CODE));
        format!("`{code}`{}", String::from_iter(fields))
    }

    fn expr(&self, expr: &Expr<'_>) -> String {
        let chart = self.layout.chart;
        let all = |parts: &[Expr<'_>]| list(parts, |part| self.expr(part));
        let callee = |at: usize| job_name(self.layout, self.program.functions[at].job);
        match expr {
            Expr::Unit => "()".to_owned(),
            Expr::Bool(it) => it.to_string(),
            Expr::Nanos(it) => format!("{it}ns"),
            Expr::Outcome(it) => format!("{it:?}"),
            Expr::Local(it) => self.local(*it),
            Expr::Borrow(it, _) => format!("&{}", self.local(*it)),
            Expr::Tuple(parts) => format!("({})", all(parts)),
            Expr::Some(it) => format!("some {}", self.expr(it)),
            Expr::None => "none".to_owned(),
            Expr::Not(it) => format!("not {}", self.expr(it)),
            Expr::All(parts) => format!("all({})", all(parts)),
            Expr::Any(parts) => format!("any({})", all(parts)),
            Expr::HasMatched(names) => format!("matched({})", list(names, ToString::to_string)),
            Expr::Never => "never".to_owned(),
            Expr::Code(site) => self.site(site),
            Expr::Reported(parts) => format!("reported({})", all(parts.as_slice())),
            Expr::EventNamer => "name of any event".to_owned(),
            Expr::Index(id) => format!("index of {}", describe(chart, *id)),
            Expr::Call(id, parts) => format!("{}({})", callee(id.0), all(parts)),
            Expr::CallLending(id) => format!("{}(lent event)", callee(id.0)),
            Expr::Holding(call, _) => format!("{}, holding its error", self.expr(call)),
            Expr::LentField(field) => format!("lent {}", self.fields(&[*field])),
            Expr::Variables(all) => format!("({})", list(all, |it| it.name.to_string())),
            Expr::EarlyReset(id) => format!("early reset of {}", describe(chart, *id)),
            Expr::Runtime(it, parts) => format!("{it:?}({})", all(parts)),
            Expr::Clock(it, slots, parts) => {
                format!("{it:?}[{}]({})", slot_name(chart, slots.first), all(parts))
            }
            Expr::Request(it, parts) => format!("{it:?}({})", all(parts)),
            Expr::Child(state, _, it, parts) => {
                format!("{it:?}[child of {}]({})", self.states(&[*state]), all(parts))
            }
            Expr::Wants(state, it) => format!("child of {} wants {it:?}", self.states(&[*state])),
            Expr::ChildWatch(state) => format!("child of {} is over", self.states(&[*state])),
            Expr::State(state) | Expr::TipValue(state, _) => self.states(&[*state]),
            Expr::Transition(id) => self.transition(*id),
            Expr::Is(it, id) => format!("{} is {}", self.local(*it), self.transition(*id)),
            Expr::Trigger(id) => format!("trigger of {}", describe(chart, *id)),
            Expr::Described(id) => format!("description of {}", describe(chart, *id)),
            Expr::EventName(Some(event)) => format!("name of {}", chart[*event]),
            Expr::EventName(None) => "name of the event".to_owned(),
            Expr::IsActive(state) => format!("in {}", self.states(&[*state])),
            Expr::IsWanted(state, _) => format!("wanted {}", self.states(&[*state])),
            Expr::Machine(cells, _) => format!("machine({})", list(cells, |it| self.expr(&it.1))),
            Expr::Prize(id) => format!("result of {}", describe(chart, *id)),
            Expr::Debt(account, dealing, debt) => {
                format!("{dealing:?} {debt:?} of {}", self.states(&[account.state]))
            }
            Expr::LendDebts => "lent debts".to_owned(),
            Expr::IsInterrupted => "interrupted".to_owned(),
            Expr::IsPoisoned => "poisoned".to_owned(),
            Expr::Tip(region) => format!("tip of {}", self.region(*region)),
            Expr::Memory(history, region) => {
                let inner = region.map(|it| format!(" for {}", self.region(it)));
                format!("memory of {}{}", chart[*history].name, inner.unwrap_or_default())
            }
            Expr::Slot(slots) => slot_name(chart, slots.first),
            Expr::Watch(state) => format!("watch of {}", self.states(&[*state])),
            Expr::Attempts(id) => format!("attempts of {}", describe(chart, *id)),
            Expr::Variant(it) if it.fields.is_empty() && it.inner.is_none() => {
                self.states(&[it.state])
            }
            Expr::Variant(it) => {
                let parts = list(it.fields.iter().chain(&it.inner), |part| self.expr(part));
                format!("{}({parts})", self.states(&[it.state]))
            }
            Expr::Poisoned(_, tip) => format!("poisoned at {}", self.expr(tip)),
            Expr::At(_, tip) => format!("at {}", self.expr(tip)),
            Expr::Inactive(_) => "inactive".to_owned(),
        }
    }

    fn local(&self, local: Local) -> String {
        local_name(self.layout, local)
    }

    fn states(&self, states: &[StateId]) -> String {
        list(states, |&state| state_name(self.layout.chart, state))
    }

    fn fields(&self, fields: &[FieldId]) -> String {
        list(fields, |&field| field_name(self.layout.chart, field))
    }

    fn region(&self, region: RegionId) -> String {
        self.states(&[self.layout.regions[region].top])
    }

    fn cell(&self, cell: CellId) -> String {
        let cell = &self.layout.cells[cell];
        match cell.owner {
            Some(owner) => format!("cell in {}", self.states(&[owner])),
            None => format!("cell of {}", self.region(cell.region)),
        }
    }

    fn transition(&self, id: Option<TransitionId>) -> String {
        id.map_or("nothing".to_owned(), |id| describe(self.layout.chart, id))
    }

    fn label(&self, label: Label) -> String {
        match label {
            Label::Region(region) => format!("'{}", self.region(region)),
            Label::State(state) => format!("'{}", self.states(&[state])),
            Label::Outcome(id) => format!("'{}", self.transition(Some(id))),
            Label::Past(id) => format!("'past {}", self.transition(Some(id))),
        }
    }
}
