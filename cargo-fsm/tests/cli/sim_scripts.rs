//! Scripts as other programs save them, and long ones.

use crate::sim::{assert_ends_in, sim};
use crate::support::{FENCER, GUNNER, SENTRY, Scratch};

#[test]
fn any_line_ending_gives_the_same_run() {
    let lines = ["# A comment first.", "Noise", "", "Nonsense", "wait 6s", "Hit(3)"];
    let expected = sim(SENTRY, &lines.join("\n")).exits(1).reports(&["line 4: "]);
    assert_eq!(expected.lines_after("active: ").last(), Some(&"Alive > Stunned"));
    for ending in ["\r", "\r\n"] {
        assert_eq!(sim(SENTRY, &lines.join(ending)), expected);
        assert_eq!(sim(SENTRY, &(lines.join(ending) + ending)), expected);
    }
    assert_eq!(sim(SENTRY, "# Mixed.\rNoise\n\rNonsense\r\nwait 6s\rHit(3)\n"), expected);
}

#[test]
fn a_script_in_utf_16_is_refused_once() {
    let units = || "\u{feff}Noise\r\nwait\r\n".encode_utf16();
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let run = Scratch::of(SENTRY).feed("sim a.rs", Vec::from_iter(units().flat_map(bytes)));
        assert_eq!(run.exits(1).reports(&["UTF-16", "UTF-8"]).err.matches("error").count(), 1);
    }
}

#[test]
fn a_start_inside_a_child_is_refused_with_a_way_that_works() {
    let scratch = Scratch::of(FENCER);
    scratch.run("sim a.rs --start-in Heavy/Strike").exits(1).reports(&["`Heavy`", "--machine"]);
    assert_ends_in(scratch.run("sim a.rs --machine Attack --start-in Strike"), "Strike");
}

#[test]
fn undo_retraces_a_long_script() {
    let gunner = "Jump|Land|Empty|Fire|Pause|Resume|wait 70ms|restart|start_in Air|set gun.reload_time = 90ms|unset gun.reload_time";
    let fencer = "Hit|Parry|wait 250ms|wait 1s|restart|start_in Light|set Heavy/wind_up = 600ms|unset Heavy/wind_up";
    let mut random = fastrand::Rng::with_seed(7);
    for (source, commands) in [(GUNNER, gunner), (FENCER, fencer)] {
        let commands: Vec<_> = commands.split('|').collect();
        let chosen = (0..150).map(|_| commands[random.usize(..commands.len())]);
        let lines = chosen.chain(["undo"; 150]).map(|it| format!("{it}\nshow\nvalues\n"));
        let run = sim(source, &format!("show\nvalues\n{}", String::from_iter(lines))).exits(0);
        let situations: Vec<_> = (run.out.split("\n> show\n").skip(1))
            .map(|rest| Vec::from_iter(rest.split("\n> ").take(2)))
            .collect();
        assert_eq!(situations.len(), 301);
        assert!(situations.iter().eq(situations.iter().rev()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_script() {
    use std::io::{BufRead, BufReader, Write};

    let states = (0..1000).map(|at| format!("state S{at} {{ on Go => S{}; }}", (at + 1) % 1000));
    let body = format!("events {{ Go }} {}", String::from_iter(states));
    let scratch = Scratch::of(crate::sim::machine(&body));
    let mut child =
        scratch.command("sim a.rs").stdin(std::process::Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut kilobytes_after = |lines: usize| -> usize {
        let script = "Go\n".repeat(lines) + "help\n";
        child.stdin.as_ref().unwrap().write_all(script.as_bytes()).unwrap();
        output.find(|line| line == "> help").unwrap();
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let size = status.lines().find_map(|line| line.strip_prefix("VmData:")).unwrap();
        size.trim_end_matches("kB").trim().parse().unwrap()
    };
    let (early, late) = (kilobytes_after(10), kilobytes_after(4000));
    // A copy of this machine for each line would take 64,000.
    assert!(late < early + 8000, "{early} KB became {late} KB");
    assert!(child.wait().unwrap().success());
}
