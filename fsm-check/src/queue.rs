//! `queue_size`.

use super::Facts;
use super::report::{Report, state_name};
use super::rivals::other_regions;
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, EventId, Events, Kind, Pattern, StateId, TransitionId, Trigger};
use fsm_chart::code::{Call, Code, Intrinsic, Runs};
use fsm_chart::lint::{Level, Lint};
use fsm_chart::plan::Fill;
use fsm_chart::sorted;
use std::collections::VecDeque;

/// A queue is too large for a small stack past either of these.
const MOST_EVENTS: usize = 4096;
const MOST_BYTES: usize = 64 * 1024;
/// The most steps that are followed, in all.
const MOST_STEPS: usize = 20_000;

pub(super) fn report(
    facts: &Facts,
    is_faultless: &dyn Fn(TransitionId) -> bool,
    report: &mut Report,
) {
    report_too_large(facts.chart, report);
    report_overflows(facts, is_faultless, report);
}

fn report_too_large(chart: &Chart, report: &mut Report) {
    let (Some(span), room) = (chart.options.queue_span, chart.options.queue) else { return };
    let bytes = room.saturating_mul(least_event_size(chart));
    if room > MOST_EVENTS || bytes > MOST_BYTES {
        let finding = Diagnostic::error(span, format!("`queue = {room}` may be too large for a stack"))
            .note(format!(
                "that is at least {bytes} bytes: in every call if the machine raises events, and in \
                 the machine itself if it defers them"
            ))
            .help("make it smaller, or box large payloads; it need only hold the events that wait at once");
        report.advise(Lint::QueueSize, report.level_in(Lint::QueueSize, StateId::ROOT), finding);
    }
}

fn least_event_size(chart: &Chart) -> usize {
    let Events::Declared { variants, .. } = &chart.events else { return 1 };
    let size = |variant: &syn::Variant| sum(&mut variant.fields.iter().map(|it| &it.ty));
    variants.iter().map(size).fold(1, usize::max)
}

fn sum(types: &mut dyn Iterator<Item = &syn::Type>) -> usize {
    types.map(least_size).fold(0, usize::saturating_add)
}

/// A type that cannot be read counts as one byte.
fn least_size(ty: &syn::Type) -> usize {
    match ty {
        syn::Type::Group(it) => least_size(&it.elem),
        syn::Type::Tuple(it) => sum(&mut it.elems.iter()),
        syn::Type::Array(it) => match &it.len {
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(length), .. }) => {
                least_size(&it.elem).saturating_mul(length.base10_parse().unwrap_or(1))
            }
            _ => 1,
        },
        syn::Type::Path(it) => {
            let name = it.path.get_ident().map(ToString::to_string).unwrap_or_default();
            let bits = name.strip_prefix(['i', 'u', 'f']).and_then(|it| it.parse::<usize>().ok());
            bits.map_or(1, |bits| bits / 8)
        }
        _ => 1,
    }
}

/// What is sure to follow from one step, for as long as that can be told.
struct Burst<'a> {
    facts: &'a Facts<'a>,
    waiting: VecDeque<Option<EventId>>,
    /// The innermost state that is sure to be active, with nothing unknown active beside it.
    state: Option<StateId>,
    /// The most events that have waited at once.
    peak: usize,
    /// The first `raise!` that has found the queue full, and the state that it is written in.
    overflow: Option<(&'a Call, StateId)>,
}

fn report_overflows<'a>(
    facts: &'a Facts<'a>,
    is_faultless: &dyn Fn(TransitionId) -> bool,
    report: &mut Report,
) {
    let chart = facts.chart;
    if facts.handlers.raised(chart).is_empty() {
        return;
    }
    let mut bursts = Vec::new();
    let mut budget = MOST_STEPS;
    let mut follow = |level: Level, begin: &dyn Fn(&mut Burst<'a>)| {
        let mut burst =
            Burst { facts, waiting: VecDeque::new(), state: None, peak: 0, overflow: None };
        begin(&mut burst);
        let ends = burst.drain(&mut budget);
        bursts.extend(burst.overflow.map(|site| (site, ends.then_some(burst.peak), level)));
    };
    let of_machine = report.level_in(Lint::QueueSize, StateId::ROOT);
    follow(of_machine, &|burst| burst.state = burst.enter(StateId::ROOT, true, &Fill::Initial));
    for it in chart.transition_ids().filter(|&it| is_faultless(chart[it].head)) {
        follow(report.level_on(Lint::QueueSize, it), &|burst| burst.take(chart[it].source, it));
    }
    for state in chart.state_ids() {
        for hook in &chart[state].frame_hooks {
            follow(of_machine, &|burst| burst.run_frame(state, hook.phase));
        }
    }

    let enough = bursts.iter().filter_map(|it| it.1).max();
    let mut reported: Vec<&Call> = Vec::new();
    for ((call, state), peak, level) in bursts {
        if level == Level::Allow || reported.iter().any(|it| std::ptr::eq(*it, call)) {
            continue;
        }
        reported.push(call);
        let (room, name) = (chart.options.queue, state_name(chart, state));
        let finding =
            Diagnostic::error(call.span, format!("this `raise!` in {name} overflows the queue"))
                .note(format!(
                    "there is room for {room}, and that many events are sure to be waiting"
                ))
                .help(match peak.and(enough) {
                    Some(enough) => {
                        format!("make room with `#[fsm(queue = {enough})]`, or raise fewer")
                    }
                    None => {
                        "no `queue` would do, since these events raise more without end".to_owned()
                    }
                });
        report.advise(Lint::QueueSize, report.level_in(Lint::QueueSize, state), finding);
    }
}

impl<'a> Burst<'a> {
    fn run(&mut self, state: StateId, code: &'a Code) {
        let Facts { chart, handlers, .. } = self.facts;
        for call in code.calls_of(Intrinsic::Raise) {
            if call.runs != Runs::Once {
                // Another event may come first, and lead anywhere.
                self.state = None;
                continue;
            }
            if self.waiting.len() >= chart.options.queue {
                self.overflow.get_or_insert((call, state));
            }
            self.waiting.push_back(handlers.event_of(chart, call));
            self.peak = self.peak.max(self.waiting.len());
        }
    }

    /// Runs the hooks of one phase, of all that is sure to be active with a state.
    fn run_frame(&mut self, state: StateId, phase: Option<usize>) {
        let chart = self.facts.chart;
        self.state = Some(state);
        for state in active_with(chart, state) {
            let hooks = chart[state].frame_hooks.iter().filter(|hook| hook.phase == phase);
            hooks.for_each(|hook| self.run(state, &hook.block));
        }
    }

    /// Takes a transition while a state is active.
    fn take(&mut self, active: StateId, it: TransitionId) {
        let Facts { chart, plan, .. } = *self.facts;
        self.state = Some(active);
        let exits = active_with(chart, active).into_iter().rev();
        for state in exits.filter(|&state| plan[it].exits(chart, state)) {
            chart[state].exit.iter().for_each(|hook| self.run(state, hook));
        }
        for it in self.taken_with(it) {
            chart[it].actions().for_each(|code| self.run(chart[it].source, code));
        }
        // States that are not known to be active may be exited too, and raise events of their own.
        if !chart[active].is_leaf() {
            self.state = None;
        }
        for cut in &plan[it].cuts {
            let leaf = self.enter(cut.state, cut.inclusive, &cut.fill);
            self.state = self.state.and(leaf);
        }
    }

    /// A transition and, as written, those without a target that other regions are sure to take
    /// with it.
    fn taken_with(&self, it: TransitionId) -> Vec<TransitionId> {
        let Facts { chart, handlers, .. } = self.facts;
        let mut taken = vec![it];
        if let (Trigger::On(patterns), Some(_)) = (&chart[it].trigger, &chart[it].block) {
            let [Pattern { variant: Some((event, _)), .. }] = patterns[..] else { return taken };
            for region in other_regions(chart, chart[it].source) {
                let is_asked =
                    chart.subtree(region).skip(1).all(|it| !handlers.matched[it.0].contains(event));
                let taker =
                    first_listener(chart, &mut chart.heads(region), event).filter(|_| is_asked);
                taken.extend(taker.flatten().filter(|&it| chart[it].targets.is_empty()));
            }
        }
        sorted(taken, |it| it.0)
    }

    /// Runs the hooks of what is sure to be entered, and gives the last leaf if all is known of it.
    fn enter(&mut self, state: StateId, inclusive: bool, fill: &Fill) -> Option<StateId> {
        let Facts { chart, plan, .. } = *self.facts;
        let hooks = chart[state].enter.iter().filter(|_| inclusive);
        let is_sure = hooks
            .clone()
            .flat_map(|it| it.calls_of(Intrinsic::Raise))
            .all(|it| it.runs == Runs::Once);
        hooks.for_each(|hook| self.run(state, hook));
        let leaf = match fill {
            _ if chart[state].is_leaf() => Some(state),
            Fill::Initial => self.enter(state, false, plan.initial(state)),
            Fill::History(_) => None,
            Fill::Children(children) => {
                children.iter().fold(None, |_, (child, fill)| self.enter(*child, true, fill))
            }
        };
        leaf.filter(|_| is_sure)
    }

    /// Delivers the events for as long as it is sure what they do. Tells whether that comes to an
    /// end.
    fn drain(&mut self, budget: &mut usize) -> bool {
        let chart = self.facts.chart;
        let is_alone = |state: StateId| {
            chart[state].kind == Kind::Plain
                && chart[state].run.is_none()
                && chart
                    .heads(state)
                    .all(|it| !matches!(chart[it].trigger, Trigger::Always | Trigger::Catch(_)))
        };
        let mut half_way = self.peak;
        for step in 0..chart.options.max_steps {
            let leaf =
                self.state.filter(|&it| chart[it].is_leaf() && chart.lineage(it).all(is_alone));
            let (Some(leaf), Some(Some(event)), 1..) = (leaf, self.waiting.pop_front(), *budget)
            else {
                return true;
            };
            *budget -= 1;
            half_way = if step < chart.options.max_steps / 2 { self.peak } else { half_way };
            let mut heads = chart.lineage(leaf).flat_map(|state| chart.heads(state));
            match first_listener(chart, &mut heads, event) {
                None => {}
                Some(Some(it)) => self.take(leaf, it),
                Some(None) => return true,
            }
        }
        self.peak == half_way
    }
}

/// If one of some heads listens for an event: the first of those, if it is an `on` that is sure to
/// be taken.
fn first_listener(
    chart: &Chart,
    heads: &mut dyn Iterator<Item = TransitionId>,
    event: EventId,
) -> Option<Option<TransitionId>> {
    let names = |it: &&Pattern| it.variant.as_ref().is_none_or(|it| it.0 == event);
    for head in heads {
        let it = &chart[head];
        if let Some(pattern) = it.trigger.patterns().iter().find(names) {
            let is_plain =
                matches!(it.trigger, Trigger::On(_)) && !it.is_guarded() && it.work.is_empty();
            return Some((is_plain && pattern.scan.is_irrefutable).then_some(head));
        }
    }
    None
}

/// The states that are active whenever this one is, in written order.
fn active_with(chart: &Chart, state: StateId) -> Vec<StateId> {
    let (mut active, mut unvisited) = (Vec::new(), vec![StateId::ROOT]);
    while let Some(outer) = unvisited.pop() {
        active.push(outer);
        match chart[outer].has_no_choice_of_child() {
            true => unvisited.extend(chart[outer].children.iter().rev()),
            false => unvisited.extend(chart.child_toward(outer, state)),
        }
    }
    active
}
