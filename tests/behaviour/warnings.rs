//! A pattern's binding warns when it is unused, and only then, however the event is offered.
#![deny(unfulfilled_lint_expectations, unused)]

use fsm_core::fsm;

pub enum Input {
    Hit(u8, u8),
}

#[test]
#[expect(unused_variables)]
fn an_unused_binding_warns() {
    fsm! {
        machine Flat {
            events: Input;
            state A { on Hit(force, _) => A; }
        }
    }
    assert!(Flat::start().handle(Input::Hit(1, 2)).moved());
}

#[test]
#[expect(unused_variables)]
fn an_unused_binding_warns_among_regions() {
    fsm! {
        machine Regions {
            events: Input;
            parallel state Both {
                state A { on Hit(used, _) if used > 0 => A; }
                state B { on Hit(used, force) if used > 0 => B; }
            }
        }
    }
    assert!(Regions::start().handle(Input::Hit(1, 2)).moved());
}

#[test]
#[expect(unused_variables)]
fn an_unused_binding_warns_in_defer() {
    fsm! {
        machine Keeper {
            events: Input;
            state A { defer Hit(used, force) if used > 0; }
        }
    }
    assert!(Keeper::start().handle(Input::Hit(1, 2)).deferred());
}

#[test]
fn a_binding_that_either_the_guard_or_the_block_uses_is_quiet() {
    fsm! {
        machine Quiet(total: &mut u8, unused: &str) {
            events: Input;
            parallel state Both(idle: u8 = 0) {
                update(dt) {}
                state A {
                    on Hit(mut amount, force) if force > 0 => A do { amount += 1; *total += amount }
                }
                state B {
                    defer Hit(length, force) if force > 9 for crate::support::ms(length.into());
                }
            }
        }
    }
    let mut total = 0;
    Quiet::start(&mut total, "").handle(Input::Hit(1, 2), &mut total, "");
    assert_eq!(total, 2);
}
