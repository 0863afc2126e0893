//! After a call is cancelled, hooks still take turns, every timer runs, and a save loads.

use crate::breaking::{count, may_lack_fields};
use crate::case::{Trial, for_each_chart};
use crate::context::{Cx, Record};
use crate::fuse::{Fuse, Point};
use crate::model::Model;

use crate::script::{Call, Failure, Script, View};
use fsm_chart::chart::{StateId, Trigger};
use std::cell::Cell;
use std::collections::HashMap;
use std::time::Duration;

/// How many calls follow the one that is cancelled.
const SEQUEL: usize = 8;

/// By the site of its note, each `enter` and `exit` that has a partner: its state, and which it is.
fn partners(model: &Model) -> HashMap<usize, (usize, bool)> {
    let (chart, mut sites) = (&model.compiled.chart, HashMap::new());
    for state in chart.state_ids().skip(1) {
        let [enter, exit] =
            [&chart[state].enter, &chart[state].exit].map(|hooks| model.first_site(hooks.first()?));
        if let Some((enter, exit)) = enter.zip(exit) {
            sites
                .extend([(enter, (model.place(state), true)), (exit, (model.place(state), false))]);
        }
    }
    sites.extend(model.children.values().flat_map(partners));
    sites
}

fn assert_hooks_take_turns(partners: &HashMap<usize, (usize, bool)>, log: &[Record]) {
    let mut last = HashMap::new();
    for record in log {
        let (is_observer, (state, is_entry)) = match record {
            Record::Entered(state) => (true, (*state, true)),
            Record::Exited(state) => (true, (*state, false)),
            Record::Note { site, .. } if partners.contains_key(site) => (false, partners[site]),
            _ => continue,
        };
        assert_ne!(
            last.insert((is_observer, state), is_entry),
            Some(is_entry),
            "{record:?} of S{state} twice"
        );
    }
    assert!(last.values().all(|is_entry| !is_entry), "{last:?} has states that outlived the stop");
}

/// Each `every` runs, and each `after` that could only end by leaving its state.
fn assert_timers_run(model: &Model, view: &View) {
    let fsm_chart::Machine { chart, plan, .. } = &model.compiled;
    model.running(view).for_each(|(child, view)| assert_timers_run(child, view));
    for id in chart.transition_ids().filter(|&id| chart.is_head(id) && !view.is_finished) {
        let (timer, source) = (&chart[id], chart[id].source);
        let must_run = match timer.trigger {
            Trigger::Every(_) => true,
            Trigger::After(_) => {
                timer.first_stage().is_empty()
                    && plan[id].exits(chart, source)
                    && chart.keeper(source).is_none()
            }
            _ => false,
        };
        if must_run && (source == StateId::ROOT || view.active.contains(&model.place(source))) {
            assert!(view.timers.iter().any(|it| it.0 == id.0), "{id:?} is stopped in {view:?}");
        }
    }
}

/// Whether the call that the fuse cancels has fields in its hands, which poisons the machine.
fn may_poison(trial: &Trial, script: &Script, mut fuse: Fuse) -> bool {
    let mut cx = Cx::new(script.seed);
    let mut model = trial.model.start(&script.opening, &mut cx).expect("it has started before");
    fuse.guard(|| script.calls.iter().for_each(|&call| _ = model.call(call, &mut cx)));
    may_lack_fields(&trial.model)
}

/// Says whether the machine went on.
fn assert_goes_on(trial: &Trial, script: &Script, mut fuse: Fuse, is_saved: bool) -> bool {
    let start = trial.case.start_reloading.filter(|_| is_saved).unwrap_or(trial.case.start);
    let (lit, mut cx, mut calls) = (fuse, Cx::new(script.seed), script.calls.iter().copied());
    let mut machine = start(&script.opening, &mut cx).expect("it has started before");
    assert!(
        !calls.all(|call| fuse.guard(|| machine.call(call, &mut cx)).is_some()),
        "the fuse never blew"
    );
    if is_saved {
        machine.reload();
    }
    for call in [Call::Update(Duration::ZERO)].into_iter().chain(calls.take(SEQUEL)) {
        if machine.call(call, &mut cx) == Err(Failure::Poisoned) {
            assert!(may_poison(trial, script, lit), "poisoned with no fields changing hands");
            return false;
        }
        assert_timers_run(&trial.model, &machine.view());
    }
    _ = machine.stop(&mut cx);

    assert_hooks_take_turns(&partners(&trial.model), &cx.log);
    true
}

#[test]
fn a_call_can_be_cancelled_at_every_await() {
    let saves = Cell::new(0);
    for_each_chart(
        |trial| trial.scripts(2).any(|script| count(trial, &script, Point::Await) > 0),
        |trial| {
            for script in trial.scripts(2) {
                for passes in 0..count(trial, &script, Point::Await) {
                    let fuse = Fuse { point: Point::Await, passes };
                    eprintln!("script {}, {fuse:?}", script.seed);
                    if assert_goes_on(trial, &script, fuse, false)
                        && trial.case.start_reloading.is_some()
                    {
                        assert!(assert_goes_on(trial, &script, fuse, true));
                        saves.set(saves.get() + 1);
                    }
                }
            }
        },
    );
    assert!(saves.get() > 0, "no chart of the batch is both async and saved; raise FSM_CHARTS");
}
