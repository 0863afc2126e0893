//! The manual shows what the program prints. `UPDATE_DOCS=1` redraws the diagrams.

use crate::support::{DUELIST, FENCER, Run, SENTRY, Scratch, command, workspace};

fn page(name: &str) -> String {
    std::fs::read_to_string(workspace().join("docs").join(name)).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_diagrams_are_current() {
    const MARK: &str = "<!-- cargo fsm ";
    let old = page("diagrams.md");
    let mut sections = old.split(MARK);
    let mut new = sections.next().unwrap().to_owned();
    for section in sections {
        let (words, rest) = section.split_once(" -->\n```mermaid\n").unwrap();
        let diagram = Run::from(command(workspace(), words).output().unwrap()).exits(0).out;
        let (_, rest) = rest.split_once("```").unwrap();
        new += &format!("{MARK}{words} -->\n```mermaid\n{diagram}```{rest}");
    }
    assert!(new.matches("stateDiagram").count() >= 5);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(workspace().join("docs/diagrams.md"), new).unwrap();
    }
    assert!(old == new, "run `UPDATE_DOCS=1 cargo test -p cargo-fsm --test cli manual`");
}

#[test]
fn the_simulator_example_is_current() {
    let page = page("cargo-fsm.md");
    let (_, example) = page.split_once("$ cargo fsm sim src/sentry.rs < hit.txt\n").unwrap();
    let (example, _) = example.split_once("```").unwrap();
    let script: Vec<_> = example.lines().filter_map(|line| line.strip_prefix("> ")).collect();
    let scratch = Scratch::new().with("src/sentry.rs", SENTRY);
    assert_eq!(scratch.feed("sim src/sentry.rs", script.join("\n")).exits(0).out, example);
}

#[test]
fn the_example_of_an_error_is_current() {
    let page = page("cargo-fsm.md");
    let example = page.split("```text\n").find(|block| block.starts_with("> set ")).unwrap();
    let (example, _) = example.split_once("```").unwrap();
    let script: Vec<_> = example.lines().filter_map(|line| line.strip_prefix("> ")).collect();
    Scratch::of(DUELIST).feed("sim a.rs", script.join("\n")).exits(0).prints(&[example]);
}

#[test]
fn the_example_of_a_child_is_current() {
    let page = page("cargo-fsm.md");
    let example = page.split("```text\n").find(|block| block.starts_with("> wait\n")).unwrap();
    let (example, _) = example.split_once("```").unwrap();
    Scratch::of(FENCER)
        .feed("sim a.rs --set Heavy/wind_up=600ms", "wait")
        .exits(0)
        .prints(&[example]);
}

/// The first block of the README in some language.
fn readme_block(language: &str) -> String {
    let readme = page("../README.md");
    let (_, block) = readme.split_once(&format!("```{language}\n")).unwrap();
    block.split_once("```").unwrap().0.to_owned()
}

#[test]
fn the_readme_shows_its_machine_as_it_is_drawn() {
    let scratch = Scratch::new().with("src/main.rs", readme_block("rust"));
    assert_eq!(scratch.feed("graph src/main.rs", "").exits(0).out, readme_block("mermaid"));
}

#[test]
fn the_readme_shows_the_error_that_its_mistake_causes() {
    let source = readme_block("rust")
        .replace("=> Chase; }\n        }", "=> Chase; after 2s => Patrol; }\n        }");
    let run = Scratch::new().with("src/main.rs", source).feed("check src/main.rs", "").exits(1);
    let report = run.out + &run.err;
    for line in readme_block("text").lines().take(4) {
        let (_, words) = line.trim().split_once(' ').unwrap();
        let words = words.trim_end_matches(" [unreachable_transition]");
        assert!(report.contains(words), "`{words}` is not in\n{report}");
    }
}
