//! Parents of several kinds that have the combo in one state. Each is written once, and given either the
//! child or its states.

/// Declares a module with both sides of a parent, which a macro of the same name writes.
macro_rules! twins {
    ($parent:ident, $start:expr) => {
        pub mod $parent {
            pub mod child {
                use crate::cases::children::events::child::Combo;

                $parent! { trail,
                    run combo: Combo(trail);
                    forward Press | Feint | Hit;
                }
                side!($start);
            }

            pub mod inline {
                $parent! { trail,
                    state Ready {
                        enter { trail.enter(Name::Ready) }
                        exit { trail.exit(Name::Ready) }
                        on Press => Jab;
                    }
                    state Jab {
                        enter { trail.enter(Name::Jab) }
                        exit { trail.exit(Name::Jab) }
                        on Press => Hook;
                        on Feint => Ready;
                    }
                    state Hook {
                        enter { trail.enter(Name::Hook) }
                        exit { trail.exit(Name::Hook) }
                        on Press => Over;
                        ignore Hit;
                    }
                    final state Over;
                }
                side!($start);
            }
        }
    };
}

macro_rules! side {
    ($start:expr) => {
        use crate::cases::children::events::{EVENTS, Input, Name};
        use crate::cases::trail::Trail;

        bench! {
            machine: Boxer,
            start: $start,
            context: Trail,
            events: Input = EVENTS,
            state: |boxer| boxer.is_in(BoxerState::Attacking),
            feed: |boxer, events, trail| {
                for &event in events {
                    let _ = boxer.handle(event, trail);
                }
            },
        }
    };
}

/// A boxer who walks up, attacks and walks again, with more items for its body and for being stunned.
macro_rules! boxer {
    ($trail:ident, body { $($body:tt)* } stunned { $($stunned:tt)* } $($combo:tt)*) => {
        fsm_core::fsm! {
            pub machine Boxer($trail: &mut Trail) {
                events: Input;

                state Fighting {
                    enter { $trail.enter(Name::Fighting) }
                    exit { $trail.exit(Name::Fighting) }
                    on Hit => Stunned;

                    state Walking { on Press => Attacking; }
                    state Attacking {
                        enter { $trail.enter(Name::High) }
                        exit { $trail.exit(Name::High) }
                        $($combo)*
                        done => Walking;
                    }
                }
                state Stunned {
                    exit { $trail.exit(Name::Stunned) }
                    $($stunned)*
                }
                $($body)*
            }
        }
    };
}

macro_rules! plain {
    ($trail:ident, $($combo:tt)*) => {
        boxer! { $trail, body {} stunned { on Recover => Fighting; } $($combo)* }
    };
}

macro_rules! settling {
    ($trail:ident, $($combo:tt)*) => {
        boxer! { $trail,
            body {
                state Rising {
                    always if $trail.is_even() => Attacking;
                    always => Walking;
                }
            }
            stunned {
                enter { raise!(Feint) }
                on Feint do { $trail.transition(Name::Stunned) }
                on Recover => Rising;
            }
            $($combo)*
        }
    };
}

macro_rules! deferring {
    ($trail:ident, $($combo:tt)*) => {
        boxer! { $trail, body {} stunned { defer Feint; on Recover => Fighting; } $($combo)* }
    };
}

macro_rules! failing {
    ($trail:ident, $($combo:tt)*) => {
        boxer! { $trail,
            body { error: (); }
            stunned {
                on Recover try {
                    // Unless each attempt changes the trail, one that fails would fail for ever.
                    $trail.transition(Name::Stunned);
                    $trail.is_even().then_some(()).ok_or(())?;
                } => Fighting;
            }
            $($combo)*
        }
    };
}

macro_rules! regions {
    ($trail:ident, $($combo:tt)*) => {
        fsm_core::fsm! {
            pub machine Boxer($trail: &mut Trail) {
                events: Input;

                parallel state Standing {
                    state Arms {
                        state Guarding { on Press => Attacking; }
                        state Attacking {
                            $($combo)*
                            on Hit => Guarding;
                            done => Guarding;
                        }
                    }
                    state Legs {
                        state Upright { on Recover => Crouching; }
                        state Crouching {
                            enter { $trail.enter(Name::Low) }
                            exit { $trail.exit(Name::Low) }
                            on Recover => Upright;
                        }
                    }
                }
            }
        }
    };
}

/// Where the combo is a child, so is the round that runs it.
macro_rules! nested {
    ($trail:ident, run $($combo:tt)*) => {
        fsm_core::fsm! {
            #[fsm(child)]
            pub machine Round($trail: &mut Trail) {
                events: Input;

                state Walking { on Press => Punching; }
                state Punching { run $($combo)* done => Walking; }
            }
        }
        nested! { @bout $trail, run round: Round($trail); forward Press | Feint | Hit; }
    };
    ($trail:ident, $($combo:tt)*) => {
        nested! { @bout $trail,
            state Walking { on Press => Punching; }
            state Punching { $($combo)* done => Walking; }
        }
    };
    (@bout $trail:ident, $($round:tt)*) => {
        fsm_core::fsm! {
            pub machine Boxer($trail: &mut Trail) {
                events: Input;

                state Attacking { $($round)* on Hit => Stunned; }
                state Stunned {
                    enter { $trail.enter(Name::Stunned) }
                    exit { $trail.exit(Name::Stunned) }
                    on Recover => Attacking;
                }
            }
        }
    };
}

twins!(plain, Boxer::start);
twins!(nested, Boxer::start);
twins!(settling, Boxer::start);
twins!(deferring, Boxer::start);
twins!(failing, |trail| Boxer::start(trail).unwrap());
twins!(regions, Boxer::start);
