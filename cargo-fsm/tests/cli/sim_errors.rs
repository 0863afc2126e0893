//! Errors and `catch` in the simulator.

use crate::sim::{assert_ends_in, machine, sim};
use crate::support::{DUELIST, Scratch};

#[test]
fn code_succeeds_with_a_note_until_its_error_is_set() {
    let run =
        sim(DUELIST, "Dial").prints(&["(an error)  Duelist: catch", "`set Waiting.try = ERROR`"]);
    assert_ends_in(run, "Talking");
    let run = sim(DUELIST, "set Waiting.try = Tripped\nDial");
    assert!(!run.out.contains("enter Talking"));
    let story = ["`Waiting.try` fails with Tripped\n  Duelist: catch Mishap::Tripped => Down\n"];
    assert_ends_in(run.prints(&story), "Down");
    assert_ends_in(sim(DUELIST, "set Waiting.try = Tripped\nunset Waiting.try\nDial"), "Talking");
}

#[test]
fn every_piece_that_can_fail_has_a_name() {
    let source = machine(
        "error: E; events { Go, Other } phases { late } catch _ => Lost;
         state A {
             exit { x.a()? } update { x.b()? } late { bail!(E) } enter { x.safe() }
             on Other if x.c()? do {}
             on Go if x.d()? try { x.e()?; } => match x.f()? { _ => B do { x.g()? } }
         }
         state B { enter { return Err(E) } } state Lost;",
    );
    let values = sim(&source, "values").exits(0);
    let failing = values.out.lines().filter(|line| line.contains("not set: an error"));
    let names: Vec<_> = failing.map(|line| line.split_whitespace().nth(1).unwrap()).collect();
    let expected = "A.exit A.update A.late A.guard A.guard.2 A.try A.choice A.do B.enter";
    assert_eq!(names.join(" "), expected);
    for name in names {
        let script = format!("set x.d()? = true\nset {name} = E\nupdate\nlate\nOther\nGo");
        let run = sim(&source, &script).prints(&[&format!("`{name}` fails with E")]);
        // Only an error of a hook or block lets its step finish.
        let finishes = ["A.exit", "A.do", "B.enter"].contains(&name);
        assert_eq!(run.out.contains("enter B"), finishes, "{name}");
        assert_ends_in(run, "Lost");
    }
}

#[test]
fn the_error_picks_its_catch() {
    let source = machine(
        "error: E; events { Go }
         state A {
             on Go do { x.go()? }
             catch E::Code(n) if n >= 500 => B;
             catch E::Code(n) => match n { 404 => C, _ => do {} }
             catch FATAL => D;
         }
         state B; state C; state D;",
    );
    for (error, state) in
        [("Code(503)", "B"), ("E::Code(404)", "C"), ("Code(1)", "A"), ("FATAL", "D")]
    {
        assert_ends_in(sim(&source, &format!("set A.do = {error}\nGo")), state);
    }
    sim(&source, "set A.do = Other\nGo").prints(&["not caught", "taken not to match `FATAL`"]);
}

#[test]
fn an_uncaught_error_ends_the_call_and_leaves_a_done_waiting() {
    let source = machine(
        "error: E;
         state A { done => B; state Work { after 1s => Over do { x.save()? } } final state Over; }
         state B;",
    );
    let run = sim(&source, "set Work.do = Full\nwait 5s\nupdate").prints(&[
        "the error Full is not caught, so the call returns it\nactive: A > Over\ntime: 1s\n",
        "waiting: the `done` of A",
    ]);
    assert_ends_in(run, "B");
}

#[test]
fn an_error_of_starting_is_caught_or_makes_no_machine() {
    let source = machine("error: E; state A { enter { x.go()? } catch Soft => B; } state B;");
    assert_ends_in(sim(&source, "set A.enter = Soft").prints(&["taken again"]), "B");
    let run = Scratch::of(&source).run("sim a.rs --set A.enter=Hard").exits(1);
    run.prints(&["fails with Hard", "exit A"])
        .reports(&["returns the error Hard, and makes no machine"]);
}

#[test]
fn resume_runs_its_hooks_which_may_fail() {
    let source = machine("error: E; state A { resume { x.play()? } catch _ => B; } state B;");
    assert_ends_in(sim(&source, "resume").prints(&["resume A"]), "A");
    assert_ends_in(sim(&source, "set A.resume = Lost\nresume"), "B");
}
