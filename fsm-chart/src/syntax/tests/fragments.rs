//! Input from a user's `macro_rules!`.

use super::{chart_of, transitions, with_fragments};
use crate::chart::{Chart, Delay, StateId};

/// Reads a machine in which `$(..)` stands for a fragment.
fn chart(source: &str) -> Chart {
    chart_of(with_fragments(source))
}

#[test]
fn fragments_stand_anywhere() {
    let chart = chart(
        "#[$(fsm(queue = $(4), $(allow(dead_end))))] #[$(derive(Debug))] #[doc = $(\"Docs.\")]
        $(pub(crate)) machine $(M)<$('a)>($(cx): &$('a) mut $(Vec<u8>)) {
            events { $(A), $(B)($(u8)) }
            assert never $(S && T);
            state $(S) {
                enter $({ raise!($(B(1))) })
                on $(A | B(_)) if $(cx.ok()) => $(T(1)) do $({})
                after $($(3s)) => $(T)($(1 + 2));
            }
            state T($(x): $(u8));
        }",
    );
    assert!(matches!(chart.vis, syn::Visibility::Restricted(_)));
    assert_eq!((chart.options.queue, chart[StateId::ROOT].attrs.len()), (4, 2));
    assert_eq!(transitions(&chart), ["on A | B(_) if cx.ok() => T(1) do", "after 3s => T(1 + 2)"]);
    assert!(matches!(
        chart.transitions[1].trigger.delay(),
        Some(Delay::Literal { nanos: 3_000_000_000, .. })
    ));
}

#[test]
fn an_empty_visibility_is_private() {
    assert!(matches!(chart("$() machine M { state S; }").vis, syn::Visibility::Inherited));
}

#[test]
fn an_expression_stays_one_operand() {
    for (written, read) in [
        ("!$(a && b) || c == $(d | e)", "!(a && b) || c == (d | e)"),
        ("$(A + B) * 2 > $(&x).len()", "(A + B) * 2 > (&x).len()"),
        ("$(f(|x| x) - 1) as u8 == $(y as u8)", "(f(|x| x) - 1) as u8 == (y as u8)"),
        ("$(m::f)() && $(A + B)..$(-1) == r", "m::f() && (A + B)..(-1) == r"),
    ] {
        let chart = chart(&format!("machine M {{ state S {{ when {written} => S; }} }}"));
        assert_eq!(chart.transitions[0].guard_text().unwrap(), read);
    }
}
