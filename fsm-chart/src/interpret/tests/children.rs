//! Machines that run machines.

use super::{Diary, Played, millis, play, read_all};
use crate::interpret::{Interpreter, Outcome, Placement};

const NOTHING: Outcome =
    Outcome { moved: false, handled: false, deferred: false, refused: false, caught: false };

/// The machines `M`, `K` and `G` with these bodies, of which the first is played.
fn source(bodies: &[&str]) -> String {
    let machine = |(name, body)| {
        format!(
            "#[fsm(child, max_steps = 4, queue = 1)] machine {name} {{ events {{ Go, Hit }} error: E; {body} }}"
        )
    };
    ["M", "K", "G"].into_iter().zip(bodies).map(machine).collect()
}

fn run(bodies: &[&str], script: &str) -> Played {
    play(&source(bodies), script)
}

#[test]
fn a_child_starts_after_its_states_durations_and_stops_before_its_exit() {
    let parent = "state I { on Go => R; } state R { run k: K(); 'own: after x => I; on Go => I; }";
    let played = run(&[parent, "state A { always => B; } state B;"], "Go Go");
    assert_eq!(played.diary, "-I +R length:own +K +A -A +B -B -K -R +I");
}

#[test]
fn a_child_that_finishes_as_it_starts_gives_done_unless_it_is_placed() {
    let (parent, child) = ("state R { run k: K(); done => Z; } state Z;", "final state F;");
    assert_eq!(run(&[parent, child], "restart").diary, "-Z -M +M +R +K +F -F -K -R +Z");

    let machines = &read_all(&source(&[parent, child]));
    let crate::Machine { chart, plan, .. } = &machines[0];
    let host = &mut Diary { machines, ..Diary::new(chart) };
    let mut placed = Interpreter::place_in(chart, plan, &Placement::initial(chart, plan), host);
    assert_eq!(placed.update(Default::default(), host), Ok(NOTHING));
    assert_eq!(host.entries.join(" "), "=M =R =K =F");
}

#[test]
fn a_parallel_state_is_done_whether_a_child_or_a_final_state_comes_last() {
    let parent = "parallel state P { done do {}
        state R { run k: K(); done do {} }
        state S { state T { on Go => U; } final state U; } }";
    let bodies = [parent, "state A { after 1ms => F; } final state F;"];
    assert_eq!(run(&bodies, "Go 1 1").diary, "-T +U -A +F R.done P.done");
    assert_eq!(run(&bodies, "1 Go 1").diary, "-A +F R.done -T +U P.done");
}

#[test]
fn timers_fire_by_deadline_and_then_by_the_place_of_run_however_time_is_cut() {
    let bodies = [
        "state R { after 2ms do {} run k: K(); every 2ms do {} }",
        "state A { run g: G(); after 2ms do {} }",
        "state X { after 1ms => Y; } state Y { after 1ms do {} after 2500us do {} }",
    ];
    for script in ["3", "1 1 1", "2 0 1"] {
        let played = run(&bodies, script);
        assert_eq!(played.diary, "-X +Y R.after Y.after A.after R.every");
        assert_eq!(played.deadline, Some(std::time::Duration::from_micros(500)));
    }
}

#[test]
fn a_childs_count_is_a_deadline_but_waits_to_be_polled() {
    let bodies = ["state R { run k: K(); }", "state A { when x for 5ms do {} }"];
    assert_eq!(run(&bodies, "0 2").deadline, millis(3));
    let played = run(&bodies, "0 9");
    assert_eq!(played.diary, "A.when");
    assert_eq!(played.outcome, Some(Outcome { handled: true, ..NOTHING }));
}

#[test]
fn a_child_is_polled_and_hooked_straight_after_its_state() {
    let parent = "parallel state P {
        state R { run k: K(); when x do {} update {} } state S { when x do {} update {} } }";
    let played = run(&[parent, "state A { when x => B; } state B { update {} }"], "0");
    assert_eq!(played.diary, "R.when -A +B S.when R.hook B.hook S.hook");
    assert_eq!(played.outcome, Some(Outcome { handled: true, moved: true, ..NOTHING }));

    let again = ["state R { run k: K(); when x => R; }", "state A { when x do {} }"];
    assert_eq!(run(&again, "0").diary, "-A -K -R +R +K +A");
}

#[test]
fn a_phase_goes_by_name_and_only_through_machines_that_declare_it() {
    let parent = "phases { early, late } state R { run k: K(); }";
    let middle = "phases { late } state A { run g: G(); late {} }";
    let inner = "phases { early, late } state X { early {} late {} }";
    assert_eq!(run(&[parent, middle, inner], "early late").diary, "A.hook X.hook");
}

#[test]
fn a_forward_has_the_outcome_of_the_child_or_lets_the_search_go_on() {
    let parent = "state R { run k: K(); forward Go | _; on Go do {} }";
    let offer = |child| {
        let played = run(&[parent, child], "Go");
        (played.diary, played.outcome.unwrap())
    };
    let moved = Outcome { handled: true, moved: true, ..NOTHING };
    assert_eq!(offer("state A { on Go => A; }"), ("-A +A R.forward".into(), moved));
    let deferred = Outcome { deferred: true, ..NOTHING };
    assert_eq!(offer("state A { defer Go; }"), ("R.forward".into(), deferred));
    assert_eq!(offer("state A;"), ("R.on".into(), Outcome { handled: true, ..NOTHING }));
}

#[test]
fn a_childs_move_makes_the_parents_kept_events_due() {
    let parent = "state R { run k: K(); forward Go; defer Go; }";
    let child = "state A { after 1ms => B; } state B { on Go do {} }";
    assert_eq!(run(&[parent, child], "Go 1").diary, "-A +B again:Go B.on R.forward");
}

#[test]
fn a_childs_kept_events_age() {
    let bodies = ["state R { run k: K(); forward Go; }", "state A { defer Go for 2ms; }"];
    assert_eq!(run(&bodies, "Go 1 1").diary, "R.forward expired:Go");
}

#[test]
fn a_child_settles_before_the_parent_takes_its_always() {
    let parent = "state R { run k: K(); always => Z; } state Z;";
    let machines = &read_all(&source(&[parent, "state A { always => B; } state B;"]));
    let crate::Machine { chart, plan, .. } = &machines[0];
    let host = &mut Diary { machines, ..Diary::new(chart) };
    let mut placed = Interpreter::place_in(chart, plan, &Placement::initial(chart, plan), host);
    placed.update(Default::default(), host).unwrap();
    assert_eq!(host.entries.join(" "), "=M =R =K =A -A +B -B -K -R +Z");
}

#[test]
fn an_error_of_starting_or_stopping_waits_for_the_end_of_the_step() {
    let parent = "state I { on Go => P; } catch _ do {}
        parallel state P { on Go => I; state R { run k: K(); } state S; }";
    let played = run(&[parent, "state A { enter { a? } exit { b? } }"], "Go Go");
    assert_eq!(played.diary, "-I +P +R +K +A +S M.catch caught -S -A -K -R -P +I M.catch caught");
}

#[test]
fn an_error_after_forward_abandons_the_step() {
    let parent = "parallel state P { state S { on Go => S; } state R { run k: K(); forward Go; } }";
    let played = run(&[parent, "state A { on Go => B do { a? } } state B;"], "Go");
    assert_eq!(played.diary, "-A +B Err(a)");
}

#[test]
fn a_call_that_fails_has_moved_only_if_the_leaves_changed() {
    let parent = "state R { run k: K(); forward Go; catch _ do {} }";
    let moved = |child| run(&[parent, child], "Go").outcome.unwrap().moved;
    assert!(moved("state A { on Go => B do { a? } } state B;"));
    assert!(!moved("state A { on Go => A do { a? } }"));
}

#[test]
fn a_child_that_finishes_in_an_error_still_gives_done() {
    let parent = "state R { run k: K(); done do {} }";
    let played = run(&[parent, "state A { after 1ms => F do { a? } } final state F;"], "1 0 0");
    assert_eq!(played.diary, "-A +F Err(a) R.done");
}

#[test]
fn a_done_that_waits_in_a_child_is_due_at_once() {
    let child = "state A { done do {} state B { after 1ms => F do { a? } } final state F; }";
    let bodies = ["state R { run k: K(); after 2ms do {} }", child];
    assert_eq!(run(&bodies, "1").deadline, millis(0));
    assert_eq!(run(&bodies, "1 1").diary, "-B +F Err(a) A.done R.after");
    assert_eq!(run(&bodies, "1 Go").diary, "-B +F Err(a) A.done");
}

#[test]
fn a_childs_fault_ends_the_call_once_the_step_is_complete() {
    let parent = "parallel state P {
        state R { run k: K(); forward Go; on Go do {} }
        state S { on Go => S do { raise!(Hit) } on Hit do {} } }";
    let played = run(&[parent, "state A { on Go do { raise!(Hit); raise!(Hit) } }"], "Go");
    assert_eq!(played.diary, "A.on -S R.forward +S QueueFull");
}

#[test]
fn a_childs_timers_spend_the_parents_budget() {
    let played = run(&["state R { run k: K(); }", "state A { after 0s => A; }"], "1");
    assert_eq!(played.diary, "-A +A ".repeat(4) + "Livelock");
}

#[test]
fn a_history_starts_a_child_afresh_even_if_it_keeps() {
    let parent = "state P { #[fsm(keep)] history H; on Go => Z; state R { run k: K(); } }
        state Z { on Go => H; }";
    let played = run(&[parent, "state A { after 5ms do {} }"], "3 Go Go");
    assert_eq!(played.diary, "-A -K -R -P aside:R +Z -Z +P resume:R +K +A");
    assert_eq!(played.deadline, millis(5));
}
