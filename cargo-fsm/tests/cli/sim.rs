//! The simulator, driven by scripts.

use crate::support::{AWKWARD, DUELIST, GUNNER, Run, SENTRY, Scratch};

pub fn sim(source: &str, script: &str) -> Run {
    Scratch::of(source).feed("sim a.rs", script)
}

pub fn machine(body: &str) -> String {
    format!("fsm! {{ machine M(x: &mut X) {{ {body} }} }}")
}

#[track_caller]
pub fn assert_ends_in(run: Run, states: &str) {
    assert_eq!(run.lines_after("active: ").last(), Some(&states), "{}", run.out);
    run.exits(0);
}

#[test]
fn tells_what_happened_and_what_can_happen_next() {
    sim(SENTRY, "Noise\nwait 2s\n").exits(0).prints(&[
        "Sentry at a.rs:3\n  start\n    enter Alive\n    enter Patrol\nactive: Alive > Patrol\n",
        "> Noise\n  Patrol: on Noise { at } => Search\n    exit Patrol\n    enter Search\n",
        "> wait 2s\nactive: Alive > Search\ntime: 2s\nnext:
  wait 3s  Search: after 5s => Patrol
  Hit      Alive: on Hit(damage) if damage >= body.health => Dead
  Hit      Alive: on Hit(damage) => Stunned\n",
    ]);
}

#[test]
fn next_leaves_out_what_a_child_is_sure_to_take() {
    let body = "events { A, B } on A => Two; on B => Two; state One { ignore A; } state Two;";
    let run = sim(&machine(body), "").prints(&["next:\n  A  One: ignore A\n  B  M: on B => Two\n"]);
    assert!(!run.out.contains("on A"));
}

#[test]
fn waiting_polls_as_short_frames_would() {
    let seen =
        "set body.sees(world.player) = true\nwait 1s\nset !body . sees( world.player ) yes\n";
    assert_ends_in(sim(SENTRY, &format!("{seen}wait 1999ms")), "Alive > Chase");
    assert_ends_in(sim(SENTRY, &format!("{seen}wait 2s")), "Alive > Patrol");
    assert_ends_in(sim(SENTRY, &format!("{seen}update 2s")), "Alive > Chase");
    sim(SENTRY, "Hit\nwait\n").exits(0).prints(&["at 500ms", "enter Chase", "time: 500ms"]);

    let flicker = machine("state A { when true => B; } state B { when true => A; }");
    sim(&flicker, "wait 1s").exits(0).prints(&["go on moving in every frame"]);
}

#[test]
fn a_guard_is_false_with_a_note_until_it_is_set() {
    let script = "Hit(9)\nset damage >= body.health = true\nvalues\nHit(9)\nHit(9)";
    sim(SENTRY, script).exits(0).prints(&[
        "enter Stunned",
        "`damage >= body.health` is taken as false",
        "1  damage >= body.health    = true",
        "enter Dead",
        "the machine is finished",
        "Hit(9) is not handled",
    ]);
    assert_ends_in(sim(SENTRY, "set 1 true\nunset 1\nHit"), "Alive > Stunned");
}

#[test]
fn logic_and_is_in_are_worked_out() {
    let source = machine(
        "events { Go } state B;  initial A;
         state A { on Go if is_in!(A) && !(x.a || x.b == 2) && matches!(x.c, Some(_)) => B; }",
    );
    let some = "set matches!(x.c, Some(_))";
    assert_ends_in(sim(&source, &format!("{some} = true\nGo")), "B");
    assert_ends_in(sim(&source, &format!("{some} true\nset x.b == 2 true\nGo")), "A");
    assert_ends_in(sim(&source, &format!("{some}=true\nset x.a || x.b == 2 = true\nGo")), "A");
}

#[test]
fn values_can_be_given_for_the_start_and_for_a_timer_just_armed() {
    let source = machine(
        "events { Go } state A { always if x.ready => B; } state B { on Go => C; }
         state C { after x.delay => A; }",
    );
    assert_ends_in(sim(&source, "set x.ready = true"), "B");
    assert_ends_in(Scratch::of(&source).run("sim a.rs --set x.ready=true"), "B");
    let run = sim(&source, "set x.ready = true\nGo\nset x.delay = 1.5s\nwait 2s").exits(0);
    run.prints(&["`x.delay` is taken as endless", "(never)", "wait 1.5s", "at 1.5s", "exit C"]);
}

#[test]
fn payloads_are_matched_against_patterns() {
    let air = "Playing > [Legs > Air, Arms > Ready]";
    assert_ends_in(sim(GUNNER, "Key(' ')"), air);
    assert_ends_in(sim(GUNNER, "set Key('w' | ' ') = true\nKey"), air);
    assert!(!sim(GUNNER, "Key('x')").prints(&["Key('x') is not handled"]).out.contains("note:"));
}

#[test]
fn a_certain_raise_happens_and_a_doubtful_one_is_told() {
    sim(GUNNER, "Fire").prints(&["`do` block of Ready raised Empty", "enter Reloading"]);
    sim(GUNNER, "Jump\nphysics\nraise Land").exits(0).prints(&[
        "Air: might raise Land",
        "the `physics` block of Air might have raised Land",
        "active: Playing > [Legs > Air",
        "enter Ground",
    ]);
    sim(GUNNER, "set raise!(Land) = true\nJump\nphysics").prints(&["raised Land", "enter Ground"]);

    let early =
        "events { Go } state A { enter { if x.no { return } raise!(Go); } on Go => B; } state B;";
    assert_ends_in(sim(&machine(early), "").prints(&["might have raised Go"]), "A");
}

#[test]
fn deferred_events_wait_and_expire() {
    sim(GUNNER, "Jump\nJump\nwait 40ms\nLand")
        .prints(&["Jump for 60ms more", "offer the kept Jump"]);
    sim(GUNNER, "Jump\nJump\nwait 1s").prints(&["at 100ms\n  Jump is dropped"]);
}

#[test]
fn goto_follows_the_machines_own_rules() {
    sim(GUNNER, "Jump\ngoto Paused\ngoto Paused\nResume\ngoto Air\ngoto Pasued")
        .exits(1)
        .prints(&[
            "active: Paused",
            "already active",
            "active: Playing > [Legs > Air, Arms > Ready]",
        ])
        .reports(&["line 5: no `goto` item names `Air`", "line 6", "did you mean `Paused`?"]);
}

#[test]
fn goto_leaves_from_the_deepest_region_that_allows_it() {
    let body = "parallel state Both {
        state Left { goto Far; state Moved; state Still { after 1s => Moved; } initial Still; }
        state Right { state Near { goto Far; } state Far; }
    }";
    assert_ends_in(sim(&machine(body), "wait 1s\ngoto Far"), "Both > [Left > Moved, Right > Far]");
}

#[test]
fn undo_takes_back_states_time_and_values() {
    let run = sim(SENTRY, "Noise\nset 1 = true\nwait 6s\nundo\nundo\nHit\nundo\nundo\nundo");
    let run = run.exits(1).reports(&["line 9: there is nothing to undo"]);
    let path = ["Patrol", "Search", "Patrol", "Search", "Search", "Stunned", "Search", "Patrol"];
    assert_eq!(run.lines_after("active: Alive > "), path);
    assert_eq!(run.lines_after("time: "), ["6s"]);
}

#[test]
fn restart_keeps_the_values_and_quit_stops_reading() {
    let run = sim(SENTRY, "set 1 = true\nHit\nrestart\nHit\nhelp\nquit\nNonsense").exits(0);
    assert_eq!(run.lines_after("active: "), ["Alive > Patrol", "Dead", "Alive > Patrol", "Dead"]);
    run.prints(&["wait 2s", "goto STATE", "undo"]);
}

#[test]
fn starts_in_the_states_that_are_named() {
    let both = "Playing > [Legs > Air, Arms > Reloading > Fetching]";
    assert_ends_in(sim(GUNNER, "start_in Air, Reloading Air"), both);
    assert_ends_in(Scratch::of(GUNNER).run("sim a.rs --start-in Air,Reloading"), both);
    assert_ends_in(sim(DUELIST, "start_in Asleep\nrestart\nundo"), "Asleep");
    sim(DUELIST, "start_in Swing\nplace_in Down, Asleep\nstart_in Dwon\nplace_in")
        .exits(1)
        .reports(&[
            "`Fighting` takes arguments",
            "`Down` and `Asleep` cannot be active together",
            "did you mean `Down`?",
            "`place_in State`",
        ]);
    let named_alike = machine("events { start_in } state A { on start_in => B; } state B;");
    assert_ends_in(sim(&named_alike, "start_in"), "B");
}

#[test]
fn placing_starts_timers_but_runs_no_hook_and_does_not_settle() {
    let source = machine(
        "events { Go } state A;
         state B { enter { raise!(Go) } always if x.on => A; after 2s => A; on Go => A; }",
    );
    assert_ends_in(sim(&source, "start_in B"), "A");
    let run = Scratch::of(&source).run("sim a.rs --place-in B --set x.on=true");
    assert_ends_in(run.prints(&["  place\n    in B\n", "wait 2s"]), "B");
}

#[test]
fn a_reset_starts_its_timer_afresh() {
    assert_ends_in(sim(DUELIST, "wait 20s\nTaunt\nwait 29s").prints(&["reset 'bored"]), "Waiting");
    assert_ends_in(sim(DUELIST, "wait 20s\nTaunt\nwait 30s"), "Asleep");

    let watchdog =
        machine("state A { 'dog: after 1s => B; update { if x.fed { reset!('dog) } } } state B;");
    assert_ends_in(sim(&watchdog, "wait 5s").prints(&["`set reset!('dog) = true`"]), "B");
    assert_ends_in(sim(&watchdog, "set reset!('dog) = true\nwait 5s").prints(&["time: 5s"]), "A");
}

#[test]
fn a_bad_line_names_its_cause_and_the_rest_are_read() {
    let cases = [
        ("Hti", "there is no event `Hti`"),
        ("Hit(", "cannot make out the event `Hit(`"),
        ("Hit Noise", "one event a line"),
        ("Chase", "`Chase` is a state"),
        ("wiat 2s", "did you mean `wait`?"),
        ("wait 2", "as in `2s`"),
        ("wait -1s", "`-1s` is not a duration"),
        ("wait 99999999999999999999s", "too long"),
        ("wait", "no timer is running"),
        ("goto", "`goto State`"),
        ("set hungry = true", "no guard or duration `hungry`"),
        ("set 1 = 2s", "`true` or `false`, not `2s`"),
        ("set 1", "has no value"),
        ("undo 2", "takes nothing after it"),
    ];
    let script: String = cases.iter().map(|(line, _)| format!("{line}\n")).collect();
    let run = sim(SENTRY, &(script + "Noise")).exits(1).prints(&["enter Search"]);
    run.reports(&cases.map(|(_, cause)| cause));

    let run = Scratch::of(SENTRY).feed("sim a.rs", b"caf\xe9\nNoise").exits(1);
    run.reports(&["line 1", "UTF-8"]).prints(&["enter Search"]);
}

#[test]
fn send_reaches_events_that_a_bare_name_cannot() {
    sim(AWKWARD, "send help").exits(0).prints(&["help is not handled"]);
    let open = machine("events: Input; state A { on _ => B; } state B;");
    sim(&open, "Other\nsend Other").exits(1).reports(&["`send Other`"]).prints(&["enter B"]);
}

#[test]
fn a_fault_is_explained_and_a_long_story_is_cut() {
    let looping = machine("events { Go } state A { on Go => B; } state B { always => B; }");
    let run = sim(&looping, "Go\nundo").exits(1).reports(&["would panic", "1000 steps"]);
    assert!(run.prints(&["lines left out", "active: B", "active: A"]).out.lines().count() < 250);

    let busy = machine("state A { every 1us if false; }");
    let run = sim(&busy, "update 100min\nshow").exits(1).reports(&["more than 100000 timers"]);
    assert!(run.lines_after("time: ").is_empty());
}

#[test]
fn control_characters_are_spelled_out() {
    let source = machine("state A { when x.is(\"\u{1b}[2J\") => B; } state B;");
    let run = sim(&source, "update\nvalues").exits(0).prints(&[r#"x.is("\u{1b}[2J")"#]);
    assert!(!run.out.contains('\u{1b}'));
}
