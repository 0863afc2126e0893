//! What machines look like afterwards. `FSM_SNAPSHOTS=overwrite` records the cases again.

use crate::project;
use crate::support::workspace;

const SETTINGS: &str = "use_small_heuristics = \"Max\"";

fn read(path: &str) -> String {
    std::fs::read_to_string(workspace().join(path)).unwrap().replace("\r\n", "\n")
}

#[track_caller]
fn case(name: &str) {
    let path = format!("cargo-fsm/tests/fmt/cases/{name}");
    let formatted = project(SETTINGS).format(&read(&format!("{path}.before")));
    if std::env::var_os("FSM_SNAPSHOTS").is_some_and(|it| it == "overwrite") {
        return std::fs::write(workspace().join(path + ".after"), formatted).unwrap();
    }
    assert!(formatted == read(&(path + ".after")), "{formatted}");
}

#[test]
fn every_part_of_the_language_is_formatted() {
    case("language");
}

#[test]
fn long_lines_break() {
    case("long");
}

#[test]
fn comments_and_blank_lines_stay() {
    case("comments");
}

#[test]
fn rust_is_formatted_or_else_left_as_written() {
    case("rust");
}

#[test]
fn invocations_are_found_or_skipped() {
    case("invocations");
}

fn rust_blocks(page: &str) -> Vec<String> {
    let page = read(page);
    let blocks = page.split("```rust\n").skip(1).chain(page.split("```rs\n").skip(1));
    blocks.map(|it| it.split_once("```").unwrap().0.to_owned()).collect()
}

#[test]
fn the_manual_shows_what_it_does() {
    let (blocks, project) = (rust_blocks("docs/formatting.md"), project(SETTINGS));
    assert_eq!(project.format(&blocks[0]), blocks[1]);
    for block in &blocks[2..] {
        assert_eq!(&project.format(block), block);
    }
}
