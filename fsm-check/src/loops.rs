//! `endless_loop`.
//!
//! A leaf is trapped if some unguarded step is bound to follow it without the clock moving, and
//! every such step that can exit it enters another trapped leaf. Trapped leaves lead into cycles.
//! An error is a way out, since it either ends the call or is caught.

use super::failures::Failures;
use super::handlers::matches_any;
use super::reach::Reach;
use super::report::{Report, arm_text, mildest, state_name, trigger_text};
use super::{Facts, restless, resumptions, timers};
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, Delay, Kind, StateId, TransitionId, Trigger};
use fsm_chart::lint::{Level, Lint};
use fsm_chart::plan::Fill;

/// Leaves that follow one another for ever.
pub(super) struct Cycle {
    pub leaves: Vec<StateId>,
    /// The transition that follows each leaf, starting with the one to report. Of a choice it is
    /// the head, though any outcome would do.
    pub transitions: Vec<TransitionId>,
}

/// The cycles that hold whatever the histories remember, and those that pass through one.
pub(super) fn find(
    facts: &Facts,
    catchers: &[Option<TransitionId>],
    reach: &Reach,
    failures: &Failures,
) -> (Vec<Cycle>, Vec<Cycle>) {
    let Facts { chart, plan, .. } = *facts;
    let mut drivers = drivers(facts, catchers);
    if drivers.iter().all(Option::is_none) {
        return Default::default();
    }
    let steps = InstantSteps::new(facts);
    let is_always = |it: TransitionId| matches!(chart[it].trigger, Trigger::Always);
    let after_always = failures.after(is_always);
    let after_any =
        failures.after(|it| is_always(it) || steps.others[chart[it].source.0].contains(&it));
    for (leaf, driver) in drivers.iter_mut().enumerate() {
        let may_fail = if catchers[leaf].is_some() { &after_always } else { &after_any };
        driver.take_if(|_| may_fail[leaf]);
    }
    let all_drivers = drivers.clone();
    let entered = keep_trapped(&steps, catchers, &mut drivers);
    let is_open = |leaf: StateId| reach.has(leaf) && drivers[leaf.0].is_none();
    let exiting = |leaf: StateId| steps.exiting(leaf, catchers[leaf.0]).collect();
    let resumed = resumptions::cycles(facts, &all_drivers, &is_open, &exiting);
    let step = |leaf: StateId| {
        let driver = drivers[leaf.0]?;
        let next = match plan[driver].exits(chart, leaf) {
            true => *entered[driver.0].iter().find(|next| drivers[next.0].is_some())?,
            false => leaf,
        };
        Some((driver, next))
    };

    let mut cycles = Vec::new();
    let mut is_visited = vec![false; chart.states.len()];
    for mut leaf in chart.state_ids().filter(|&leaf| reach.has(leaf)) {
        let mut path = Vec::new();
        while let Some((driver, next)) = step(leaf).filter(|_| !is_visited[leaf.0]) {
            is_visited[leaf.0] = true;
            path.push((leaf, driver));
            leaf = next;
        }
        if let Some(start) = path.iter().position(|step| step.0 == leaf) {
            let cycle = &mut path[start..];
            cycle.rotate_left((0..cycle.len()).min_by_key(|&at| cycle[at].1).unwrap_or(0));
            let (leaves, transitions) = cycle.iter().copied().unzip();
            cycles.push(Cycle { leaves, transitions });
        }
    }
    (cycles, resumed)
}

/// For each leaf, an unguarded transition that keeps the clock from moving while it is active.
fn drivers(facts: &Facts, catchers: &[Option<TransitionId>]) -> Vec<Option<TransitionId>> {
    let Facts { chart, plan, .. } = *facts;
    let mut zero_timers: Vec<Option<TransitionId>> = Vec::new();
    for state in chart.state_ids() {
        // An `after` that leaves its state active is spent.
        let own = chart.heads(state).find(|&it| {
            matches!(timers::rank(chart, it), Some((0, _)))
                && chart[it].guard.is_none()
                && !chart[it].is_reset
                && (matches!(chart[it].trigger, Trigger::Every(_))
                    || chart.outcomes(it).all(|it| plan[it].exits(chart, state)))
        });
        let inherited = chart[state].parent.and_then(|parent| zero_timers[parent.0]);
        zero_timers.push(own.into_iter().chain(inherited).min());
    }
    let driver = |leaf: StateId| {
        if !chart[leaf].is_leaf() || chart.is_top_level_final(leaf) {
            return None;
        }
        catchers[leaf.0].or_else(|| restless::sure_done(facts, leaf)).or(zero_timers[leaf.0])
    };
    chart.state_ids().map(driver).collect()
}

/// Clears the driver of each leaf with a way out. Returns the leaves that each step surely enters.
fn keep_trapped(
    steps: &InstantSteps,
    catchers: &[Option<TransitionId>],
    drivers: &mut [Option<TransitionId>],
) -> Vec<Vec<StateId>> {
    let (facts, chart) = (steps.facts, steps.facts.chart);
    let mut exited = vec![Vec::new(); chart.transitions.len()];
    for leaf in chart.state_ids().filter(|leaf| drivers[leaf.0].is_some()) {
        steps.exiting(leaf, catchers[leaf.0]).for_each(|step| exited[step.0].push(leaf));
    }

    let mut entered = vec![Vec::new(); chart.transitions.len()];
    let mut entered_by = vec![Vec::new(); chart.states.len()];
    let mut traps_entered = vec![0_usize; chart.transitions.len()];
    let mut ways_out = Vec::new();
    for step in chart.transition_ids().filter(|step| !exited[step.0].is_empty()) {
        let mut leaves = Vec::new();
        for cut in &facts.plan[step].cuts {
            sure_leaves(facts, cut.state, &cut.fill, &mut leaves);
        }
        leaves.retain(|leaf| drivers[leaf.0].is_some());
        leaves.iter().for_each(|leaf| entered_by[leaf.0].push(step));
        traps_entered[step.0] = leaves.len();
        ways_out.extend(leaves.is_empty().then_some(step));
        entered[step.0] = leaves;
    }
    while let Some(way_out) = ways_out.pop() {
        for leaf in exited[way_out.0].iter().filter(|leaf| drivers[leaf.0].take().is_some()) {
            for &step in &entered_by[leaf.0] {
                traps_entered[step.0] -= 1;
                ways_out.extend((traps_entered[step.0] == 0).then_some(step));
            }
        }
    }
    entered
}

/// Adds the leaves that are entered whatever the histories hold.
fn sure_leaves(facts: &Facts, state: StateId, fill: &Fill, leaves: &mut Vec<StateId>) {
    match fill {
        _ if facts.chart[state].is_leaf() => leaves.push(state),
        Fill::Initial => sure_leaves(facts, state, facts.plan.initial(state), leaves),
        Fill::History(_) => {}
        Fill::Children(children) => {
            children.iter().for_each(|(child, fill)| sure_leaves(facts, *child, fill, leaves));
        }
    }
}

/// The transitions that may be taken while the clock stands still and nothing fails.
struct InstantSteps<'a> {
    facts: &'a Facts<'a>,
    /// For each state, its `always` transitions.
    rules: Vec<Vec<TransitionId>>,
    /// For each state, its others.
    others: Vec<Vec<TransitionId>>,
    /// For each parallel state, those inside it that exit more than their own region.
    crossing: Vec<Vec<TransitionId>>,
}

impl<'a> InstantSteps<'a> {
    fn new(facts: &'a Facts<'a>) -> Self {
        let Facts { chart, plan, .. } = *facts;
        // The machine may offer itself the events that are raised or kept.
        let mut queued = facts.handlers.raised(chart);
        queued.add(&facts.handlers.deferred(chart));
        let is_instant = |&it: &TransitionId| match &chart[it].trigger {
            Trigger::On(_) => matches_any(&chart[it], &queued),
            Trigger::After(delay) | Trigger::Every(delay) => {
                matches!(delay, Delay::Computed(_) | Delay::Literal { nanos: 0, .. })
            }
            Trigger::Done => true,
            Trigger::Always
            | Trigger::Defer(..)
            | Trigger::When(_)
            | Trigger::Goto
            | Trigger::Await(_)
            | Trigger::Catch(_) => false,
        };
        let rules: Vec<_> = chart.state_ids().map(|state| restless::rules(chart, state)).collect();
        let others: Vec<Vec<_>> = (chart.states.iter())
            .map(|state| state.transitions.iter().copied().filter(is_instant).collect())
            .collect();
        let mut crossing = vec![Vec::new(); chart.states.len()];
        for &step in rules.iter().chain(&others).flatten() {
            let outer = chart.lineage(chart[step].source).skip(1);
            for parallel in outer.filter(|&state| chart[state].kind == Kind::Parallel) {
                let cuts = &plan[step].cuts;
                if cuts.len() > 1 || cuts.iter().any(|cut| chart.holds(cut.state, parallel)) {
                    crossing[parallel.0].push(step);
                }
            }
        }
        Self { facts, rules, others, crossing }
    }

    /// Those that may exit a leaf. Only an `always` can, if it has a catcher.
    fn exiting(
        &self,
        leaf: StateId,
        catcher: Option<TransitionId>,
    ) -> impl Iterator<Item = TransitionId> {
        let Facts { chart, plan, .. } = *self.facts;
        let mut steps: Vec<TransitionId> = Vec::new();
        let (mut is_asked, mut has_rivals) = (true, false);
        for state in chart.lineage(leaf) {
            // Another region's leaf may reach what this one does not.
            has_rivals |= chart[state].kind == Kind::Parallel;
            if is_asked || has_rivals {
                steps.extend(&self.rules[state.0]);
            }
            if catcher.is_none() {
                steps.extend(&self.others[state.0]);
            }
            steps.extend(self.crossing[state.0].iter().filter(|&&step| {
                let source = chart[step].source;
                (catcher.is_none() || matches!(chart[step].trigger, Trigger::Always))
                    && chart.common_ancestor(source, leaf) == state
            }));
            is_asked &= catcher.is_none_or(|catcher| chart[catcher].source != state);
        }
        steps.into_iter().filter(move |&step| {
            let is_there = |targets: &Vec<_>| targets.iter().all(|&it| chart.holds(it, leaf));
            plan[step].exits(chart, leaf) && !plan[step].rests_in.as_ref().is_some_and(is_there)
        })
    }
}

pub(super) fn report<'a>(
    chart: &Chart,
    cycles: &[Cycle],
    add: fn(&mut Report<'a>, Lint, Level, Diagnostic),
    report: &mut Report<'a>,
) {
    const MOST_SHOWN: usize = 8;
    // One transition of a parent can drive a cycle in each of its children.
    let mut is_reported = vec![false; chart.transitions.len()];
    for Cycle { leaves, transitions } in cycles {
        let first = transitions[0];
        if std::mem::replace(&mut is_reported[first.0], true) {
            continue;
        }
        let mut round = String::new();
        for (&leaf, &transition) in leaves.iter().zip(transitions).take(MOST_SHOWN) {
            let leaf = state_name(chart, leaf);
            let trigger = trigger_text(chart, transition);
            round += &format!("{leaf}, by `{trigger}`{} to ", arm_text(chart, transition));
        }
        if leaves.len() > MOST_SHOWN {
            round += &format!("{} more states and so to ", leaves.len() - MOST_SHOWN);
        }
        let trigger = trigger_text(chart, first);
        let state = state_name(chart, chart[first].source);
        let message = format!("endless loop: `{trigger}` in {state} is taken again and again");
        let mut finding = Diagnostic::error(chart[first].span, message)
            .note(format!("it goes from {round}{} again", state_name(chart, leaves[0])))
            .note("no step on the way has a guard or lets time pass")
            .help("give one of the steps a guard, or a delay longer than zero");
        if transitions.iter().any(|&it| chart[it].case.is_some()) {
            finding =
                finding.note("no other outcome of a choice leads to a state where it can rest");
        }
        let outcomes = transitions.iter().flat_map(|&it| chart.outcomes(it));
        let levels = outcomes.map(|it| report.level_on(Lint::EndlessLoop, it));
        let level = mildest(levels);
        add(report, Lint::EndlessLoop, level, finding);
    }
}
