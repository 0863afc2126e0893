//! Claims on large machines. Their cost is judged by the work that they take, never by a clock.

use super::{expect, regions, rings};
use crate::Facts;
use crate::claims::{WORK, prove};
use crate::handlers::Handlers;
use fsm_chart::diagnostic::Severity;
use fsm_chart::{Diagnostic, Machine};

/// What is said of a machine's claims, if each may take a twentieth of the usual work.
fn on_a_budget(body: &str) -> Vec<Diagnostic> {
    let read = fsm_chart::read(format!("machine M {{ {body} }}").parse().unwrap());
    assert!(read.diagnostics.is_empty(), "{:?}", read.diagnostics);
    let Machine { chart, plan, .. } = &read.machines[0];
    prove(&Facts { chart, plan, handlers: Handlers::new(chart) }, WORK / 20)
}

fn all_of(count: usize, state: impl Fn(usize) -> String) -> String {
    (0..count).map(state).collect::<Vec<_>>().join(" && ")
}

/// Tabs that each remember which of their pages is open. A blank page is one that nothing leads to.
fn tabs(count: usize, has_blank: bool) -> String {
    let page = |tab, at| format!("state T{tab}x{at} {{ on Next => T{tab}x{}; }}", (at + 1) % 4);
    let tab = |tab: usize| {
        let pages: String = (0..4).map(|at| page(tab, at)).collect();
        let blank =
            if has_blank { format!("state B{tab} {{ ignore Tab; }}") } else { String::new() };
        format!(
            "state T{tab} {{ history H{tab}; on Tab => H{}; {pages} {blank} }}",
            (tab + 1) % count
        )
    };
    format!("events {{ Tab, Next }} {}", (0..count).map(tab).collect::<String>())
}

#[test]
fn the_tree_alone_decides_what_it_can() {
    let storm = regions(64, |n| format!("state X{n} {{ always if c => Y{n}; }} state Y{n};"));
    let every_x = all_of(64, |n| format!("X{n}"));
    let claims = format!(
        "assert never {every_x} && Y7; assert never P && !X3 && !Y3; assert never X1 && !R2;
        assert can_reach X5 || Y5;"
    );
    assert!(on_a_budget(&format!("{claims} {storm}")).is_empty());
}

#[test]
fn regions_that_a_claim_cannot_depend_on_are_left_out() {
    let claims = "assert can_reach S0x3 && S15x2; assert never S7x2 && S9x1;";
    let found = on_a_budget(&format!("{claims} {}", rings(16, 8)));
    assert_eq!(found.len(), 1);
    assert!(found[0].message.ends_with("following `E7`, `E7`, `E9`"), "{found:?}");
    assert!(found[0].notes[0].starts_with("it starts in R0, R1, R2, R3, R4, R5, R6, S7x0, R8"));
}

#[test]
fn a_region_is_followed_once_a_claim_turns_out_to_depend_on_it() {
    let machine = |mark: &str, claim: &str, first: &str, second: &str| {
        expect(
            "allow(all)",
            &format!(
                "events {{ A, B }} assert {mark}{claim};
                parallel state P {{
                    state Q {{ state X {{ {first} }} state Y; }}
                    state R {{ state V {{ {second} }} state W; }}
                }}
                state Out;"
            ),
        )
    };
    machine("", "never Y", "on A if is_in!(W) => Y;", "");
    machine("/*claim*/", "never Y", "on A if is_in!(W) => Y;", "on B => W;");
    machine("", "can_reach Y", "on A if is_in!(W) => Y;", "on B => W;");
    machine("/*claim*/", "can_reach Y", "on A if is_in!(V) => Y;", "on B => W;");
    machine("/*claim*/", "can_reach X", "", "on B => Out;");
    machine("", "can_reach X", "", "on B if is_in!(W) => Out;");
    machine("/*claim*/", "can_reach X", "after 2s => X;", "after 1s => [Y, W];");
    machine("", "never X", "on A => Y;", "enter { raise!(A) }");
}

#[test]
fn histories_that_a_claim_cannot_depend_on_are_left_out() {
    let claims = "assert can_reach T7x2; assert never T1x1 && T2; assert never T3x2;";
    let found = on_a_budget(&format!("{claims} {}", tabs(12, false)));
    assert_eq!(found.len(), 1);
    assert!(found[0].message.ends_with("`Tab`, `Tab`, `Tab`, `Next`, `Next`"), "{found:?}");
}

#[test]
fn independent_moves_are_tried_in_one_order() {
    let all = all_of(12, |n| format!("S{n}x2"));
    let found =
        on_a_budget(&format!("assert can_reach {all}; assert never {all}; {}", rings(12, 4)));
    assert_eq!(found.len(), 1);
    assert!(found[0].message.contains("is false"), "{found:?}");
    assert_eq!(found[0].message.matches("`E").count(), 24);

    // The first part could be met by finishing, after which no other can be.
    let ring = |n| format!("state X{n} {{ on E => Y{n}; }} state Y{n};");
    let claim = "assert can_reach !P && !Y0 && !Y1 && !Y2 && !Y3 && !F;";
    let body =
        format!("events {{ E, Quit }} {claim} on Quit => F; {} final state F;", regions(4, ring));
    assert!(on_a_budget(&body)[0].message.contains("is false"));

    // Each region alone can get there, but they move together.
    let ring = |n| format!("state X{n} {{ on E => Y{n}; }} state Y{n} {{ on E => X{n}; }}");
    let claim = "assert can_reach X0 && X1 && X2 && X3 && Y4;";
    let found = on_a_budget(&format!("events {{ E }} {claim} {}", regions(5, ring)));
    assert!(found[0].message.ends_with("right from the start, no way leads there"), "{found:?}");
}

#[test]
fn past_the_limit_the_message_names_what_was_large() {
    let every_y = all_of(24, |n| format!("Y{n}"));
    let gears = regions(24, |n| {
        let guard = format!("is_in!(X{}) && c", (n + 1) % 24);
        format!("state X{n} {{ when {guard} => Y{n}; }} state Y{n} {{ when c => X{n}; }}")
    });
    let found = on_a_budget(&format!("assert never {every_y}; {gears}"));
    assert_eq!(found[0].severity, Severity::Error);
    assert!(
        found[0].message.contains("too many combinations of the regions `R0`, `R1`"),
        "{found:?}"
    );

    // Only what each history really holds shows that no tab is resumed in its blank page.
    let found = on_a_budget(&format!("assert can_reach T0x0; {}", tabs(12, true)));
    assert!(found[0].message.contains("too many combinations of the histories `H1`"), "{found:?}");
    assert!(!format!("{found:?}").contains("region"), "{found:?}");

    let drift = "assert never Y && V; parallel state P {
        state Q { state X { after 60min => Y; } state Y { after 1ns => X; } }
        state R { state V { after 3ns => W; } state W { after 1ms => V; } }
    }";
    let found = on_a_budget(drift);
    assert_eq!(found[0].severity, Severity::Warning);
    assert!(found[0].message.contains("the timers `after 60min` in `X`"), "{found:?}");
}

#[test]
fn the_limit_admits_seven_regions_that_all_count() {
    let events: String = (0..7).map(|n| format!("E{n},")).collect();
    let ring = |n| {
        let step = |at| format!("state S{n}x{at} {{ on E{n} => S{n}x{}; }}", (at + 1) % 3);
        format!("{} final state F{n};", (0..3).map(step).collect::<String>())
            .replace(&format!("=> S{n}x0;"), &format!("=> if c {{ S{n}x0 }} else {{ F{n} }}"))
    };
    let whole = regions(7, ring).replacen('{', "{ done => End;", 1);
    expect("", &format!("events {{ {events} }} assert can_reach End; {whole} final state End;"));
}
