//! The output grows in step with the machine.

use super::{expand, for_each_level};

/// States that lead round in a ring, all on the same events.
fn ring(prefix: &str, length: usize, has_code: bool) -> String {
    let state = |at| {
        let (next, previous) = ((at + 1) % length, (at + length - 1) % length);
        let (hooks, end) =
            if has_code { ("enter { a() } exit { b() }", "do { c() }") } else { ("", ";") };
        format!(
            "state {prefix}{at} {{ {hooks} on Next => {prefix}{next} {end} on Back => {prefix}{previous} {end} }}"
        )
    };
    (0..length).map(state).collect()
}

fn tokens_generated(states: &str) -> usize {
    let input = format!("machine M {{ events {{ Next, Back }} {states} }}");
    let mut count = 0;
    for_each_level(expand(input.parse().unwrap()), &mut |trees| count += trees.len());
    count
}

fn regions_of_eight(count: usize, has_code: bool) -> usize {
    let region = |at| format!("state R{at} {{ {} }}", ring(&format!("R{at}S"), 8, has_code));
    let regions: String = (0..count).map(region).collect();
    tokens_generated(&format!("parallel state All {{ {regions} }}"))
}

/// Every region reacts to every event, which is the worst case.
#[test]
fn regions_add_up_rather_than_multiply() {
    for has_code in [false, true] {
        let [sixteen, many, twice] = [16, 32, 64].map(|count| regions_of_eight(count, has_code));
        let flat = tokens_generated(&ring("S", 128, has_code));
        assert!(sixteen <= 4 * flat, "{sixteen} tokens for 16 regions, {flat} for flat states");
        // Both of these are large enough to have their steps split into functions.
        assert!(twice <= 2 * many, "{twice} tokens for 64 regions, {many} for 32");
    }
}

/// Each item of these shapes could touch every state.
#[test]
fn shapes_that_tempt_a_square_stay_linear() {
    let shapes: [fn(usize) -> String; 4] = [
        |at| {
            format!(
                "on Next if pick({at}) => S{at}; state S{at}(text: String = text()) {{ exit {{ a(text) }} }}"
            )
        },
        |at| format!("when pick({at}) for 1s => S{at}; state S{at} {{ exit {{ a() }} }}"),
        |at| format!("every 1s => S{at}; state S{at} {{ after 2s => S0; exit {{ a() }} }}"),
        |at| {
            format!(
                "goto S{at}; state S{at} {{ always if pick({at}) => S0 do {{ raise!(Back) }} }}"
            )
        },
    ];
    for shape in shapes {
        let [small, large] =
            [50, 200].map(|count| tokens_generated(&String::from_iter((0..count).map(shape))));
        assert!(large <= 4 * small, "{small} tokens for 50 and {large} for 200 of {}", shape(0));
    }
}
