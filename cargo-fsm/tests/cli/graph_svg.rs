//! Our own pictures, measured as they are written.

use crate::renderers::{assert_awkward_text_is_whole, text_of};
use crate::support::{AWKWARD, DUELIST, GUNNER, KNIGHT, Run, SENTRY, Scratch, command, workspace};
use fsm_random::{Dressing, Family, Sample};
use roxmltree::{Document, Node};

/// Coordinates are written to a tenth of a pixel.
const BLUR: f64 = 0.2;

/// The left, top, right and bottom of something.
#[derive(Clone, Copy, Debug)]
struct Area([f64; 4]);

impl Area {
    fn of(group: Node) -> Self {
        let rect = group.children().find(|it| it.has_tag_name("rect")).unwrap();
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|it| rect.attribute(it).unwrap().parse().unwrap());
        Self([x, y, x + width, y + height])
    }

    fn between([x, y]: [f64; 2], [u, v]: [f64; 2]) -> Self {
        Self([x.min(u), y.min(v), x.max(u), y.max(v)])
    }

    fn overlaps(self, Self(other): Self) -> bool {
        (0..2).all(|at| self.0[at] + BLUR < other[at + 2] && other[at] + BLUR < self.0[at + 2])
    }

    fn holds(self, Self(other): Self) -> bool {
        (0..2).all(|at| self.0[at] - BLUR <= other[at] && other[at + 2] <= self.0[at + 2] + BLUR)
    }
}

fn of_class<'a>(svg: &'a Document, class: &str) -> Vec<Node<'a, 'a>> {
    let has_class =
        |it: &Node| it.attribute("class").is_some_and(|all| all.split(' ').any(|it| it == class));
    svg.descendants().filter(has_class).collect()
}

/// The first state, history or machine with this name.
fn area(svg: &Document, name: &str) -> Area {
    let mut names = of_class(svg, "name").into_iter();
    let found = names.find(|it| it.last_child().and_then(|it| it.text()) == Some(name));
    Area::of(found.unwrap_or_else(|| panic!("`{name}` is not drawn")).parent().unwrap())
}

fn draw(source: &str, options: &str) -> String {
    Scratch::of(source).run(&format!("graph a.rs -f svg {options}")).exits(0).out
}

#[track_caller]
fn assert_tidy(svg: &str) {
    let svg = Document::parse(svg).unwrap();
    let areas = |class| Vec::from_iter(of_class(&svg, class).into_iter().map(Area::of));
    let (states, leaves, labels) = (areas("state"), areas("leaf"), areas("label"));
    for (at, label) in labels.iter().enumerate() {
        assert!(!labels[..at].iter().chain(&leaves).any(|&it| label.overlaps(it)), "{label:?}");
    }
    for line in of_class(&svg, "line") {
        let numbers = line.attribute("d").unwrap().split([' ', 'M', 'L', 'Q']).skip(1);
        let numbers: Vec<f64> = numbers.map(|it| it.parse().unwrap()).collect();
        let points = numbers.as_chunks().0;
        let ends = [points[0], points[points.len() - 1]].map(|it| Area::between(it, it));
        let unrelated = states.iter().filter(|state| !ends.iter().any(|&end| state.holds(end)));
        for state in unrelated.chain(&leaves) {
            assert!(!points.array_windows().any(|&[a, b]| state.overlaps(Area::between(a, b))));
        }
    }
}

#[test]
fn needs_no_other_program_and_stands_alone() {
    let scratch = Scratch::of(SENTRY);
    let output = scratch.command("graph a.rs --format svg").env("PATH", &scratch.0).output();
    let text = Run::from(output.unwrap()).exits(0).out;
    let svg = Document::parse(&text).unwrap();
    assert!(svg.root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
    assert!(svg.root_element().has_attribute("width") && !text.contains("var("));
    assert!(area(&svg, "Alive").holds(area(&svg, "Chase")));
    assert_eq!(text, draw(SENTRY, ""));
}

#[test]
fn draws_children_histories_choices_forks_fields_and_docs() {
    let text = draw(KNIGHT, "--machine Knight");
    let svg = Document::parse(&text).unwrap();
    let nest =
        ["Light", "machine Attack", "WindUp", "machine Blink", "Lit"].map(|it| area(&svg, it));
    assert!(nest.array_windows().all(|&[outer, inner]| outer.holds(inner)));
    for (source, classes, words) in [
        (KNIGHT, ["history", "machine"], ["H* Before (keep)", "charge: u8", "machine Sound"]),
        (GUNNER, ["fork", "region"], ["∥ Playing", "Nothing moves.", "defer Jump for 100ms"]),
        (DUELIST, ["choice", "marker"], ["Move::Run, else", "catch Mishap::Tripped", "stay"]),
    ] {
        let text = draw(source, "");
        let svg = Document::parse(&text).unwrap();
        assert!(classes.iter().all(|class| !of_class(&svg, class).is_empty()), "{classes:?}");
        assert!(words.iter().all(|words| text_of(&text).contains(words)), "{words:?}");
    }
    assert!(!draw(GUNNER, "--no-docs").contains("Nothing moves."));
}

#[test]
fn text_stays_text() {
    assert_awkward_text_is_whole(&text_of(&draw(AWKWARD, "")));
}

#[test]
fn a_direction_holds_for_states_and_regions_keep_their_order() {
    let source = "fsm! { machine M { events { A } parallel state P {
        state First { state One { on A => Two; } state Two { on A => [One, Four]; } }
        state Second { state Three; state Four; }
        state Third;
    } } }";
    for (direction, along) in [("right", 0), ("down", 1)] {
        let text = draw(source, &format!("--direction {direction}"));
        let svg = Document::parse(&text).unwrap();
        assert!(area(&svg, "One").0[along + 2] < area(&svg, "Two").0[along]);
        let regions = ["First", "Second", "Third"].map(|name| area(&svg, name).0);
        assert!(regions.is_sorted_by_key(|it| (it[along], it[1 - along])), "{regions:?}");
    }
}

#[test]
fn the_examples_are_tidy_together() {
    let words = "graph examples/src cargo-fsm/tests/cli/machines -f svg";
    let text = Run::from(command(workspace(), words).output().unwrap()).exits(0).out;
    assert!(["Boss", "Sentry", "Knight"].iter().all(|name| text_of(&text).contains(name)));
    assert_tidy(&text);
}

#[test]
fn random_machines_are_tidy_whole_and_in_part() {
    for seed in 0..16 {
        println!("seed {seed}");
        let sample = match seed % 4 {
            0 => Sample::with_children(seed, Family::Inlinable),
            _ => Sample::with_extras(seed, Dressing::Bare),
        };
        let source = format!("fsm! {{ {} }}", sample.whole_source());
        for options in ["", "--depth 2", "--state S2 --direction right"] {
            assert_tidy(&draw(&source, &format!("--machine M {options}")));
        }
    }
}

#[test]
fn the_manuals_pictures_are_current() {
    for (file, options) in
        [("platformer.svg", ""), ("platformer-movement.svg", "--state Movement --depth 1")]
    {
        let words = format!("graph examples/src/platformer -f svg --no-docs {options}");
        let new = Run::from(command(workspace(), &words).output().unwrap()).exits(0).out;
        let path = workspace().join("docs/images").join(file);
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, &new).unwrap();
        }
        let old = std::fs::read_to_string(path).unwrap();
        assert!(
            old.lines().eq(new.lines()),
            "run `UPDATE_DOCS=1 cargo test -p cargo-fsm --test cli manual`"
        );
    }
}
