//! Diagrams drawn by the real Graphviz and Mermaid. Run these with `-- --ignored`.

use crate::support::{AWKWARD, Run, Scratch, command, workspace};
use std::path::PathBuf;
use std::process::Command;

const FOLDERS: &str = "examples/src cargo-fsm/tests/cli/machines";

/// What must be read in a picture of the awkward machine.
const AWKWARD_TEXTS: [&str; 16] = [
    r#"<img src=x onerror="alert(1)"> *not bold* `code` [link](https://example.com) end note"#,
    r#"end if x.text == "a \"b\" <i>c</i>; d: e #35; &amp; \\N %%{init: {}}%% $$x$$""#,
    "note if x.a < x.b && x.c > *x.d * 2 || x.e[0] != '}'",
    "1. style x:#fff; direction LR <<fork>> [[join]] fa:fa-car --> [*]",
    "note if x.is::<Vec<u8>>()",
    r"# A heading ]]> \l \G",
    "__items__: Vec<&'static str>",
    "守卫沿着城墙来回走动，直到看见玩家为止，然后立刻开始追击。",
    r#"help => match x.say("<<choice>>")"#,
    r#""*a*; --> [*]""#,
    "[b, ..] if b < 1",
    "_, if let Some::<u8>(_) = x.y",
    "ChangeDirection",
    "_hidden_",
    "constructor",
    "default",
];

#[track_caller]
pub fn assert_awkward_text_is_whole(shown: &str) {
    let squeeze = |text: &str| text.split_whitespace().collect::<String>();
    for text in AWKWARD_TEXTS {
        assert!(squeeze(shown).contains(&squeeze(text)), "{text:?} is not in {shown:?}");
    }
}

fn graph(words: &str) -> Run {
    let output = command(workspace(), &format!("graph {FOLDERS} {words}")).output().unwrap();
    Run::from(output).exits(0)
}

pub fn text_of(svg: &str) -> String {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(svg, options).unwrap();
    let texts = document.descendants().filter(|it| it.has_tag_name("text"));
    texts
        .flat_map(|it| it.descendants())
        .filter(|it| it.is_text())
        .filter_map(|it| it.text())
        .collect()
}

/// The text in Graphviz's picture.
fn draw_with_graphviz(dot: &str) -> String {
    let scratch = Scratch::new().with("a.dot", dot);
    let output = Command::new("dot").arg("-Tsvg").arg(scratch.0.join("a.dot")).output();
    text_of(&Run::from(output.expect("no Graphviz")).exits(0).out)
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_draws_every_machine_alone_and_together() {
    let together = draw_with_graphviz(&graph("--format dot").out);
    assert!(draw_with_graphviz(&graph("--format dot --depth 1").out).contains("states inside"));
    assert!(draw_with_graphviz(&graph("--format dot --state Legs").out).contains("Air"));
    for machine in graph("").lines_after("### ") {
        assert!(together.contains(machine));
        let alone = graph(&format!("--format dot --direction right --machine {machine}"));
        assert!(draw_with_graphviz(&alone.out).contains(machine));
    }
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_keeps_text_as_text() {
    assert_awkward_text_is_whole(&draw_with_graphviz(
        &Scratch::of(AWKWARD).run("graph a.rs -f dot").out,
    ));
}

#[test]
#[ignore = "needs Chromium and Mermaid"]
fn mermaid_draws_every_arrow_and_keeps_text_as_text() {
    let markdown = graph("").out + &graph("--depth 1").out + &graph("--state Legs -f markdown").out;
    let blocks = markdown.split("```mermaid\n").skip(1);
    let diagrams: Vec<_> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    let pictures = draw_with_mermaid(&diagrams);
    assert_eq!(pictures.len(), diagrams.len());
    for (diagram, (arrows, text)) in diagrams.iter().zip(&pictures) {
        let written = diagram.lines().filter(|line| line.split_whitespace().nth(1) == Some("-->"));
        assert!(*arrows >= written.count(), "{text}\n{diagram}");
    }
    let awkward = diagrams.iter().position(|it| it.contains("巡逻")).unwrap();
    assert_awkward_text_is_whole(&pictures[awkward].1);
}

/// For each diagram, the number of arrows and the text in its picture.
fn draw_with_mermaid(diagrams: &[&str]) -> Vec<(usize, String)> {
    let installed = || workspace().join("target/mermaid/node_modules/mermaid/dist/mermaid.min.js");
    let library = std::env::var_os("MERMAID_JS").map_or_else(installed, PathBuf::from);
    let library = std::fs::read(library)
        .expect("run `npm install --prefix target/mermaid mermaid@11`, or set MERMAID_JS");
    let scratch = Scratch::new()
        .with("mermaid.js", library)
        .with("diagrams.js", format!("const diagrams = {};", serde_json::json!(diagrams)))
        .with("page.html", include_str!("mermaid.html"));

    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args(["--headless", "--disable-gpu", "--no-first-run", "--dump-dom"]);
    chromium.args(["--disable-background-networking", "--disable-component-update"]);
    chromium.args(["--disable-sync", "--virtual-time-budget=60000"]);
    #[cfg(unix)]
    if nix::unistd::geteuid().is_root() {
        chromium.arg("--no-sandbox");
    }
    chromium.arg(format!("--user-data-dir={}", scratch.0.join("profile").display()));
    let page = Run::from(chromium.arg(scratch.0.join("page.html")).output().expect("no Chromium"));
    let result = page.out.split(['\u{2045}', '\u{2046}']).nth(1);
    serde_json::from_str(result.unwrap_or_else(|| panic!("nothing was drawn: {page:?}"))).unwrap()
}
