//! The instrumentation behind `cargo llvm-cov` counts the lines of users' blocks.

use super::{Project, output_of};
use std::collections::HashMap;
use std::path::Path;

/// Each `// runs N` gives the count that its line should have.
const GAME: &str = r#"
use std::time::Duration;

fsm_core::fsm! {
    machine Guard(log: &mut Vec<u32>) {
        events { Hit(u32), Calm, Quit }
        on Quit => Patrol do {
            log.push(0); // runs 0
        }
        state Patrol {
            enter {
                log.push(1); // runs 1
            }
            exit {
                log.push(2); // runs 1
            }
            on Hit(damage) => Alert(damage) do {
                log.push(3); // runs 1
            }
        }
        state Alert(anger: u32) {
            update {
                log.push(*anger); // runs 2
            }
            on Hit(damage) do {
                *anger += damage; // runs 3
                if damage > 5 {
                    log.push(4); // runs 1
                }
            }
            on Calm => Patrol do {
                log.push(5); // runs 0
            }
            every 1s do {
                log.push(6); // runs 4
            }
        }
    }

    machine Hero(log: &mut Vec<u32>) {
        events { Jump }
        parallel state Body {
            state Legs {
                state Stand {
                    on Jump => Air do {
                        log.push(7); // runs 1
                    }
                }
                state Air {
                    always if log.len() > 1_000 => Stand do {
                        log.push(8); // runs 0
                    }
                }
            }
            state Arms {
                on Jump do {
                    log.push(9); // runs 2
                }
            }
        }
    }
}

fn main() {
    let log = &mut Vec::new();
    let mut guard = Guard::start(log);
    for damage in [1, 2, 3, 9] {
        guard.handle(GuardEvent::Hit(damage), log);
    }
    let mut hero = Hero::start(log);
    for _ in 0..2 {
        guard.update(Duration::from_secs(2), log);
        hero.handle(HeroEvent::Jump, log);
    }
}
"#;

#[test]
#[ignore = "needs FSM_TOOLCHAIN"]
fn each_line_of_a_block_is_counted() {
    let project = Project::new("coverage", GAME);
    let counts = line_counts(&project);
    let (mut expected, mut found) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(project.source.lines()) {
        if let Some((code, runs)) = text.trim().split_once(" // runs ") {
            expected.push((code, runs.parse().ok()));
            found.push((code, counts.get(&line).copied()));
        }
    }
    assert_eq!(found.len(), 12);
    assert_eq!(found, expected);
}

/// Runs the game, and reads how often each line of it ran.
fn line_counts(project: &Project) -> HashMap<usize, u64> {
    let flags = ["rustc", "--quiet", "--", "-C", "instrument-coverage"];
    output_of(project.command("cargo").args(flags));
    let game = project.folder.join("target/debug/game");
    output_of(project.command(&game).env("LLVM_PROFILE_FILE", "game.profraw"));

    let libraries = output_of(project.command("rustc").args(["--print", "target-libdir"]));
    let llvm = |tool| project.command(Path::new(libraries.trim()).with_file_name("bin").join(tool));
    output_of(llvm("llvm-profdata").args(["merge", "game.profraw", "-o", "game.profdata"]));
    let export = ["export", "--format=lcov", "--instr-profile=game.profdata"];
    let report = output_of(llvm("llvm-cov").args(export).arg(game).arg("src/main.rs"));
    let counts = report.lines().filter_map(|line| line.strip_prefix("DA:")?.split_once(','));
    counts.map(|(line, count)| (line.parse().unwrap(), count.parse().unwrap())).collect()
}
