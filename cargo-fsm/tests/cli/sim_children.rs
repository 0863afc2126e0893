//! Child machines and kept data in the simulator.

use crate::sim::{assert_ends_in, machine, sim};
use crate::support::{FENCER, Scratch};

const TIMES: &str = "set Heavy/wind_up = 600ms\nset Light/wind_up = 200ms";

/// `M` with the first body, which may run `Kid` with the second.
fn family(parent: &str, child: &str) -> String {
    format!("{} fsm! {{ #[fsm(child)] machine Kid(x: &mut X) {{ {child} }} }}", machine(parent))
}

#[test]
fn a_child_is_stepped_inside_its_state_with_unknowns_of_its_own() {
    let run = sim(FENCER, &format!("{TIMES}\nwait 900ms")).prints(&[
        "enter Heavy\n    start swing: Attack\n    enter Heavy/WindUp\n",
        "wait 600ms  Heavy/WindUp: after wind_up => Strike\n",
        "at 700ms\n  Heavy/Strike: after 100ms => Over\n",
        "Heavy: done => Light\n    stop swing: Attack\n    exit Heavy/Over\n    exit Heavy\n",
        "at 900ms\n  Light/WindUp: after wind_up => Strike\n",
    ]);
    assert_ends_in(run, "Fighting > Light > swing: Attack > Strike");
}

#[test]
fn a_prefix_is_needed_only_where_two_children_have_the_name() {
    sim(FENCER, "set wind_up = 1s").exits(1).reports(&["`Heavy/wind_up` or `Light/wind_up`"]);
    let source = family("state R { run kid: Kid(x); }", "state A { when !x.a(1) => B; } state B;");
    for name in ["!x.a(1)", "R/! x.a( 1 )"] {
        let script = format!("set R/x.a(1) = true\nupdate\nset {name} = true\nupdate");
        let run = sim(&source, &script).prints(&["`R/x.a(1)` is false", "enter R/B"]);
        assert_ends_in(run, "R > kid: Kid > B");
    }
}

#[test]
fn only_forwarded_events_reach_a_child_or_are_listed_for_it() {
    let run =
        sim(FENCER, "Parry").prints(&["Parry    Heavy/WindUp: on Parry", "offer Parry to swing"]);
    assert_ends_in(run, "Stunned");
    let run = sim(FENCER, "start_in Light\nParry");
    assert!(!run.out.contains("Light/WindUp: on Parry"));
    assert_ends_in(
        run.prints(&["  Parry is not handled\n"]),
        "Fighting > Light > swing: Attack > WindUp",
    );
}

#[test]
fn an_event_that_only_the_child_names_can_be_typed_with_its_payload() {
    let source = family(
        "events: Input; state R { run kid: Kid(x); forward _; }",
        "events: Input; state A { on Key('w') => B; } state B;",
    );
    let run = sim(&source, "Key('s')\nKey('w')").prints(&["Key('s') is not handled by kid"]);
    assert_ends_in(run, "R > kid: Kid > B");
}

#[test]
fn a_conversion_that_names_cannot_tell_is_an_unknown() {
    let source = family(
        "events { Go, Poke } state R { run kid: Kid(x); forward _; }",
        "events { Poke } state A { on Poke => B; } state B;",
    );
    assert_ends_in(sim(&source, "Poke"), "R > kid: Kid > B");
    assert_ends_in(sim(&source, "Go").prints(&["`set R/Go.into() = Poke`"]), "R > kid: Kid > A");
    assert_ends_in(sim(&source, "set R/Go.into() = Poke\nGo"), "R > kid: Kid > B");
    sim(&source, "set R/Go.into() = Pok").exits(1).reports(&["did you mean `Poke`?"]);
}

#[test]
fn questions_about_a_child_are_answered_from_it() {
    for ending in [
        "if kid.is_finished() => Yes;",
        "if !kid.is_in(KidState::A) => Yes;",
        "if kid.state() == KidState::B => Yes;",
        "if KidState::A != kid.state() => Yes;",
        "if matches!(kid.state(), KidState::B) => Yes;",
        "if let KidState::B = kid.state() => Yes;",
        "=> match kid.state() { KidState::B => Yes, _ => do {} }",
        "=> match kid.is_finished() { true => Yes, false => do {} }",
    ] {
        let parent =
            format!("events {{ Go }} state R {{ run kid: Kid(x); on Go {ending} }} state Yes;");
        let source = family(&parent, "state A { after 1s => B; } final state B;");
        let run = sim(&source, "values\nGo\nwait\nGo");
        assert!(!run.out.contains("note:"), "{}", run.out);
        assert_ends_in(run.prints(&["leaves nothing to be set", "enter R/B", "enter Yes"]), "Yes");
    }
}

#[test]
fn a_variable_with_the_childs_name_is_not_the_child() {
    let parent =
        "events { Go(K) } state R { run kid: Kid(x); on Go(kid) if kid.is_finished() => R; }";
    sim(&family(parent, "final state B;"), "Go").prints(&["`kid.is_finished()` is taken as false"]);
}

#[test]
fn undo_takes_back_what_a_child_did() {
    let run = sim(FENCER, &format!("{TIMES}\nwait 650ms\nHit\nwait\nundo"));
    let run = run.prints(&["ignore Hit", "took back `wait`", "wait 50ms  Heavy/Strike"]);
    assert_ends_in(run, "Fighting > Heavy > swing: Attack > Strike");
}

#[test]
fn a_wait_stops_at_a_childs_counts_and_kept_events() {
    let source = family(
        "events { Go } state R { run kid: Kid(x); forward Go; }",
        "events { Go } state A { defer Go for 1s; when true for 2s => B; } state B;",
    );
    sim(&source, "Go\nwait 5s").exits(0).prints(&[
        "kept by kid: Go for 1s more",
        "at 1s\n  Go is dropped by kid",
        "at 2s\n  R/A: when true for 2s => B",
    ]);
}

#[test]
fn a_childs_errors_and_faults_reach_the_parent() {
    let parent = "error: E; events { Go } state R { run kid: Kid(x); forward Go; catch Slip => Down; } state Down;";
    let source = family(parent, "error: E; events { Go } state A { on Go do { x.a()? } }");
    let run = sim(&source, "set R/A.do = Slip\nGo").prints(&["`R/A.do` fails with Slip"]);
    assert_ends_in(run, "Down");
    let source = family(parent, "events { Go } state A { on Go do { raise!(Go) } }")
        .replace("fsm(child)", "fsm(child, max_steps = 3)");
    sim(&source, "Go").exits(1).reports(&["in `kid: Kid`, it takes 3 steps"]);
}

#[test]
fn a_start_that_fails_leaves_the_old_child_running() {
    let source = family(
        "error: E; state R { run kid: Kid(x); }",
        "error: E; state A { enter { x.a()? } after 1s => B; } state B;",
    );
    let run = sim(&source, "wait\nset R/A.enter = Slip\nrestart").exits(1);
    assert_eq!(run.lines_after("active: ").last(), Some(&"R > kid: Kid > B"));
}

#[test]
fn an_unknown_child_is_a_box_at_any_depth() {
    let source = family(
        "events { Go } state R { run kid: Kid(x); forward Go; done => Over; } state Over;",
        "events { Go } state A { run far: Far(x); forward Go; on Go if far.is_finished() => B; } final state B;",
    );
    let run = sim(&source, "Go\nset R/A/takes Go = true\nGo\nfinish R/A\nGo").prints(&[
        "active: R > kid: Kid > A > far: Far\nnext:\n  finish R/A  R/A: run far: Far\n",
        "`R/A/takes Go` is taken as false",
        "Go is handled by far",
        "active: R > kid: Kid > A > far: Far (finished)\n",
    ]);
    assert_ends_in(run, "Over");
    sim(&source, "finish R\nfinish R/A\nfinish R/A").exits(1).reports(&[
        "line 1",
        "the states that do are `R/A`",
        "line 3",
        "is not running",
    ]);
}

#[test]
fn a_child_is_found_in_another_file_and_can_be_simulated_alone() {
    let scratch = Scratch::of(machine("state R { run kid: moves::Kid(x); }"))
        .with("moves.rs", "fsm! { #[fsm(child)] machine Kid(x: &mut X) { state A; } }");
    assert_ends_in(scratch.run("sim a.rs moves.rs"), "R > kid: moves::Kid > A");
    assert_ends_in(scratch.run("sim a.rs moves.rs -m M"), "R > kid: moves::Kid > A");
    assert_ends_in(scratch.run("sim a.rs moves.rs -m Kid"), "A");
    assert_ends_in(scratch.run("sim a.rs").prints(&["was not found"]), "R > kid: moves::Kid");
}

#[test]
fn kept_data_is_shown_until_it_is_resumed_or_dropped() {
    let source = machine(
        "events { See(u32), Stun, Wake }
         state Awake { #[fsm(keep)] deep history Before; on Stun => Dazed;
             state Idle { on See(prey) => Chase(prey); } state Chase(prey: u32) { after 3s => Idle; } }
         state Dazed { after 1s => Before; on Wake => Awake; }",
    );
    let run = sim(&source, "See(7)\nwait 2s\nStun\nwait\nStun\nWake").prints(&[
        "put Chase aside",
        "aside: Chase(prey), active for 2s, with 1s left of `after 3s`\n",
        "resume Chase\nactive: Awake > Chase\ntime: 3s\nnext:\n  wait 1s  Chase",
        "drop what was kept of Chase\n    enter Awake\n",
    ]);
    assert_ends_in(run, "Awake > Idle");
}
