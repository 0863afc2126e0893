//! `unreachable_transition`.

use super::event_set::EventSet;
use super::handlers::matches_any;
use super::loops::Cycle;
use super::report::{Report, state_name, trigger_text};
use super::{Facts, catches, restless, timers};
use fsm_chart::Diagnostic;
use fsm_chart::chart::{Chart, Kind, StateId, TransitionId, Trigger};
use fsm_chart::lint::{Level, Lint};

/// Why a transition can never be taken.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    /// Unguarded transitions of the same state come first.
    Behind,
    /// Every child takes the trigger first.
    Children,
    /// This unguarded `always` keeps the machine from settling in the state.
    Always(TransitionId),
    /// This unguarded timer exits the state first.
    Timer(TransitionId),
    /// It is a `done`, and its state cannot finish.
    NothingFinishes,
    /// It is on the body, and applies only where the machine has finished.
    Finished,
    /// It is a `catch`, and no error comes while its state is active.
    NothingFails,
    /// It is a `catch`, and the states inside take every error first.
    CaughtInside,
    /// It is a `catch` in a later region, and every error is taken before that has its turn.
    FirstRegion,
}

impl Obstacle {
    /// A spare `catch` does no harm, and is often written before the code that can fail.
    fn default_level(self) -> Level {
        match self {
            Self::NothingFails | Self::CaughtInside | Self::FirstRegion => Level::Warn,
            _ => Lint::UnreachableTransition.default_level(),
        }
    }
}

/// For each transition but `catch`, what stands in its way. The outcomes of a choice share that.
pub(super) fn obstacles(
    facts: &Facts,
    catchers: &[Option<TransitionId>],
    is_stalled: &[bool],
    loops: &[Cycle],
) -> Vec<Option<Obstacle>> {
    let Facts { chart, plan, handlers } = facts;
    // A call that ends in an error can leave the machine in a state that it would pass through.
    let unfailing =
        catchers.iter().zip(is_stalled).map(|(it, &is_stalled)| it.filter(|_| !is_stalled));
    let movers = restless::movers(chart, &Vec::from_iter(unfailing));
    let beaten_by = timers::beaten(chart, plan, |_| true);
    let mut is_looping = vec![false; chart.transitions.len()];
    loops.iter().flat_map(|cycle| &cycle.transitions).for_each(|it| is_looping[it.0] = true);

    let mut obstacles = vec![None; chart.transitions.len()];
    // Gathered from each state's children, which come later and so are visited first.
    let mut offered = vec![handlers.none.clone(); chart.states.len()];
    let mut outermost_asked = vec![usize::MAX; chart.states.len()];
    for id in chart.state_ids().rev().filter(|&state| !chart.is_top_level_final(state)) {
        let state = &chart[id];
        if state.is_leaf() {
            offered[id.0].add(&handlers.all);
            outermost_asked[id.0] = catchers[id.0].map_or(0, |it| chart[chart[it].source].depth);
        }
        let is_finished = outermost_asked[id.0] == usize::MAX;
        let mut caught = handlers.none.clone();
        let (mut has_sure_always, mut has_sure_done) = (false, false);
        for &it in &state.transitions {
            let transition = &chart[it];
            let is_sure = transition.guard.is_none();
            let unsettled = movers[id.0].map(Obstacle::Always);
            obstacles[it.0] = match transition.trigger {
                _ if transition.head != it => obstacles[transition.head.0],
                _ if is_finished => Some(Obstacle::Finished),
                Trigger::On(_) | Trigger::Defer(..) => {
                    let obstacle = event_obstacle(facts, it, &caught, &offered[id.0]);
                    handlers.add_caught(transition, &mut caught);
                    unsettled.or(obstacle)
                }
                Trigger::Catch(_) => None,
                Trigger::Always if has_sure_always => Some(Obstacle::Behind),
                Trigger::Always => {
                    has_sure_always = is_sure;
                    (outermost_asked[id.0] > state.depth).then_some(Obstacle::Children)
                }
                Trigger::Done if id == StateId::ROOT => Some(Obstacle::Finished),
                Trigger::Done if unfinishable(chart, id).is_some() => {
                    Some(Obstacle::NothingFinishes)
                }
                Trigger::Done if has_sure_done => Some(Obstacle::Behind),
                Trigger::Done => {
                    has_sure_done = is_sure;
                    unsettled
                }
                Trigger::Await(_) => unsettled,
                Trigger::After(_) | Trigger::Every(_) | Trigger::When(_) | Trigger::Goto => {
                    let faster = beaten_by[it.0].filter(|faster| !is_looping[faster.0]);
                    unsettled.or(faster.map(Obstacle::Timer))
                }
            };
        }
        if let Some(parent) = state.parent {
            outermost_asked[parent.0] = outermost_asked[parent.0].min(outermost_asked[id.0]);
            if movers[id.0].is_none() {
                let passed = offered[id.0].clone().without(&caught);
                offered[parent.0].add(&passed);
            }
        }
    }
    obstacles
}

fn event_obstacle(
    facts: &Facts,
    transition: TransitionId,
    caught: &EventSet,
    offered: &EventSet,
) -> Option<Obstacle> {
    let mut obstacle = Obstacle::Behind;
    for pattern in facts.chart[transition].trigger.patterns() {
        let (is_caught, is_taken) = match pattern.variant {
            Some((event, _)) => (caught.contains(event), !offered.contains(event)),
            None if facts.handlers.all.is_empty() => return None,
            None => (*caught == facts.handlers.all, offered.clone().without(caught).is_empty()),
        };
        match (is_caught, is_taken) {
            (true, _) => {}
            (false, true) => obstacle = Obstacle::Children,
            (false, false) => return None,
        }
    }
    Some(obstacle)
}

/// The state, or a region of it, that lacks the final child it needs to finish.
fn unfinishable(chart: &Chart, state: StateId) -> Option<StateId> {
    let mut children = chart[state].children.iter();
    if chart[state].kind == Kind::Parallel {
        children.find_map(|&region| unfinishable(chart, region))
    } else if chart[state].run.is_some() {
        None
    } else {
        children.all(|&child| chart[child].kind != Kind::Final).then_some(state)
    }
}

/// Reports each transition with an obstacle, if `is_news` says that no other lint accounts for it.
pub(super) fn report(
    facts: &Facts,
    obstacles: &[Option<Obstacle>],
    is_news: impl Fn(TransitionId) -> bool,
    report: &mut Report,
) {
    for (transition, obstacle) in facts.chart.transition_ids().zip(obstacles) {
        let Some(obstacle) = obstacle.filter(|_| facts.chart.is_head(transition)) else { continue };
        let level = report.level_on_whole(
            Lint::UnreachableTransition,
            transition,
            obstacle.default_level(),
        );
        if level != Level::Allow && is_news(transition) {
            report.add(Lint::UnreachableTransition, level, explain(facts, transition, obstacle));
        }
    }
}

fn explain(facts: &Facts, transition: TransitionId, obstacle: Obstacle) -> Diagnostic {
    let chart = facts.chart;
    let source = chart[transition].source;
    let trigger = trigger_text(chart, transition);
    let state = state_name(chart, source);
    let finding =
        Diagnostic::error(chart[transition].span, format!("`{trigger}` in {state} is never taken"));
    let named = |rival: TransitionId| match chart[rival].source {
        place if place == source => format!("`{}`", trigger_text(chart, rival)),
        place => format!("`{}` in {}", trigger_text(chart, rival), state_name(chart, place)),
    };
    // A second location is a second error, worth having only to tell a state's own lines apart.
    let beside = |finding: Diagnostic, rival: TransitionId| match chart[rival].source == source {
        true => finding.label(chart[rival].span, format!("this is taken before `{trigger}`")),
        false => finding,
    };
    match obstacle {
        Obstacle::Behind => {
            let rival =
                catches::rival(chart, transition).unwrap_or_else(|| first_rival(facts, transition));
            beside(finding, rival)
                .note(format!("{} is written earlier and has no guard", named(rival)))
                .help("move this one up, give the earlier one a guard, or remove this one")
        }
        Obstacle::Children => finding
            .note(format!("children are asked first, and every child of {state} takes this itself"))
            .help("remove it, or remove or guard a child's transition"),
        Obstacle::Always(rival) => beside(finding, rival)
            .note(format!("{} has no guard, so the machine never settles in {state}", named(rival)))
            .help("give that `always` a guard, or move this to a state where the machine rests"),
        Obstacle::Timer(rival) => beside(finding, rival)
            .note(format!("{} has no guard, and always ends the state first", named(rival)))
            .help("make this one shorter, give the other a guard, or remove this one"),
        Obstacle::NothingFinishes => {
            let lacking = state_name(chart, unfinishable(chart, source).unwrap_or(source));
            finding
                .note(format!("{state} never finishes, since {lacking} has no final child"))
                .help(format!("add a `final state` to {lacking}, or use another trigger"))
        }
        Obstacle::Finished => finding
            .note("a top-level final state finishes the machine, and then no transition applies")
            .help("use that state's `enter` hook, or put the final state inside another state"),
        Obstacle::NothingFails => finding
            .note(
                "an error is offered after its step, and none can come while this state is active",
            )
            .help("remove it, or move it to a state that is active once the failing step is over"),
        Obstacle::CaughtInside => finding
            .note(format!("children are asked first, and those of {state} catch every error"))
            .help("remove it, or narrow a child's `catch` with a pattern or a guard"),
        Obstacle::FirstRegion => finding
            .note("only the first taker gets an error, and an earlier region or a parent takes all")
            .help("move this to the first region, or give the other `catch` a pattern or a guard"),
    }
}

/// The first unguarded transition of the same state that takes something from this one.
fn first_rival(facts: &Facts, later: TransitionId) -> TransitionId {
    let chart = facts.chart;
    let is_rival = |&earlier: &TransitionId| match chart[later].trigger {
        Trigger::On(_) | Trigger::Defer(..) => {
            let mut caught = facts.handlers.none.clone();
            facts.handlers.add_caught(&chart[earlier], &mut caught);
            matches_any(&chart[later], &caught)
        }
        ref trigger => {
            chart[earlier].guard.is_none() && chart[earlier].trigger.keyword() == trigger.keyword()
        }
    };
    chart[chart[later].source].transitions.iter().copied().find(is_rival).unwrap_or(later)
}
