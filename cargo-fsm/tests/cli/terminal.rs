//! The simulator's questions, asked on a pseudo-terminal.

use crate::support::{DUELIST, GUNNER, Run, SENTRY, Scratch};
use std::fs::File;
use std::io::Write;

fn converse(source: &str, typed: &str) -> Run {
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut keyboard = File::from(terminal.master);
    // Ctrl-D comes last, so that a question too many cannot hang the test.
    keyboard.write_all(format!("{typed}\x04\x04").as_bytes()).unwrap();
    let scratch = Scratch::of(source);
    let mut command = scratch.command("sim a.rs");
    command.env("TERM", "dumb").stdin(terminal.slave).output().unwrap().into()
}

#[test]
fn asks_for_a_guard_until_it_is_answered_for_good() {
    let question = "is `damage >= body.health` true?";
    let run = converse(SENTRY, "Hit\nmaybe\nn\nHit\nalways\nrestart\nHit\n").exits(0);
    assert_eq!(run.out.matches(question).count(), 3);
    run.reports(&["answer `y` or `n`"]).prints(&["enter Stunned", "enter Dead", "enter Dead"]);
}

#[test]
fn asks_about_a_condition_once_in_a_wait() {
    let run = converse(SENTRY, "Hit\nn\nwait 10s\nn\n").exits(0);
    assert_eq!(run.out.matches("is `body.sees(world.player)` true?").count(), 1);
    run.prints(&["at 500ms", "enter Chase", "at 2.5s", "enter Patrol", "time: 10s"]);
}

#[test]
fn asks_for_a_computed_duration() {
    let run = converse(GUNNER, "Empty\n3\n3s\nwait\n").exits(0).reports(&["as in `3s`"]);
    run.prints(&["how long is `gun.reload_time`?", "wait 3s", "enter Loaded"]);
}

#[test]
fn asks_what_a_match_looks_at_until_it_is_answered_for_good() {
    let question = "what is `brain.pick()`? [Move::Jab/Move::Run/_]";
    let typed = "start_in Fighting\nwait\ndunno\n_\nwait\nRun\ny\nwait\nalways Jab\nwait 600ms\n";
    let run = converse(DUELIST, typed).exits(0).reports(&["answer with one of the patterns"]);
    assert_eq!(run.out.matches(question).count(), 4);
    run.prints(&[
        "brain.pick(): _\n",
        "is `cornered` true?",
        "enter Guard",
        "enter Swing",
        "enter Swing",
    ]);
}

#[test]
fn asks_what_becomes_of_a_forwarded_event() {
    let source = "fsm! {
        machine M { events { Go } parallel state P {
            state A { run far: Far(); forward Go; }
            state B { run kid: Kid(); forward Go; }
        } }
        #[fsm(child)] machine Kid { events { Poke } state One { on Poke if ready => Two; } state Two; }
    }";
    converse(source, "Go\ny\nProd\nPoke\ny\n")
        .exits(0)
        .reports(&["there is no event `Prod`"])
        .prints(&[
            "is `A/takes Go` true?",
            "Go is handled by far",
            "what is `B/Go.into()`? [Poke]",
            "B/One: on Poke if ready => Two",
            "is `B/ready` true?",
            "enter B/Two",
        ]);
}

#[test]
fn undo_goes_far_back_without_asking_again() {
    let frames = "update 1ms\n".repeat(20);
    let typed = format!("Hit\nmaybe\nn\n{frames}Hit\ny\n{frames}{}", "undo\n".repeat(42));
    let run = converse(SENTRY, &typed).exits(0);
    assert_eq!(run.out.matches("true? [y/n").count(), 3);
    let shown: Vec<_> =
        run.out.lines().filter_map(|it| Some(it.split_once("active: ")?.1)).collect();
    assert_eq!((shown.len(), shown[1], shown[22]), (85, "Alive > Stunned", "Dead"));
    assert!(shown.iter().eq(shown.iter().rev()), "{shown:?}");
}

#[test]
fn an_unanswered_question_changes_nothing() {
    let run = converse(GUNNER, "Empty\n\x04show\nNonsense\n").exits(0).reports(&["no answer"]);
    assert_eq!(
        run.lines_after("active: ").last(),
        Some(&"Playing > [Legs > Ground, Arms > Ready]")
    );
}
