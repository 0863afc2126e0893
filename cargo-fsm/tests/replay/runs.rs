//! Machines, and recordings of them.

use core::time::Duration;
use fsm_core::{Hooks, Recorder, fsm};
use std::panic::{AssertUnwindSafe, catch_unwind};

struct Body {
    health: i32,
    sees_player: bool,
}

#[derive(Clone, Copy)]
enum Input {
    Hit,
    Parry,
}

fsm! {
    #[fsm(queue = 1)]
    machine Sentry(body: &mut Body, recorder: &mut Recorder<SentryState, Vec<u8>>) {
        hooks: recorder;
        events { Hit(i32), Noise, Fire, Say(&'static str) }
        initial Duty;
        state Alive {
            on Hit(damage) if damage >= body.health => Dead;
            on Hit(damage) => Stunned do { body.health -= damage }

            parallel state Duty {
                deep history Resume;
                state Legs {
                    state Patrol {
                        when body.sees_player => Chase;
                        on Noise => Search;
                        on Say(word) if word == "口令" => Search;
                    }
                    state Search { after 5s => Patrol; }
                    state Chase { when !body.sees_player for 2s => Search; }
                }
                state Gun {
                    state Loaded { on Fire => Reloading; }
                    state Reloading {
                        defer Fire;
                        done => Loaded;
                        state Feeding { after 1.5s => Fed; }
                        final state Fed;
                    }
                }
            }
            state Stunned {
                every 200ms do {}
                after 500ms => Resume;
            }
        }
        final state Dead;
    }

    machine 标记(text: &str, recorder: &mut Recorder<标记State, Vec<u8>>) {
        hooks: recorder;
        goto 终, r#loop;
        state r#loop { when text != "</script><script>document.title = 'ran'</script>" => 终; }
        state 终 { always if text == "<!--<script> <img src=x> &amp; {data} ]]> \\\"" => r#loop; }
    }

    machine Caller(recorder: &mut Recorder<CallerState, Vec<u8>>, signal: u8) {
        hooks: recorder;
        error: &'static str;
        events { Dial(u8), Key }
        state Idle {
            on Dial(number) if number > 99 => if signal > 0 { Ringing } else { do {} }
            on Dial(number) if number > 0 try { signal.checked_sub(1).ok_or("<no signal>")?; }
                => match number {
                    1 => Ringing,
                    2..=9 => if signal > 1 { Talking } else { Idle },
                    _ => do {},
                }
            catch "<no signal>" => Waiting;
        }
        state Line {
            on Dial(number) => match number.checked_sub(signal).map(|it| it * 2) {
                None => Ringing,
                _ => Idle,
            }
            state Ringing { after 1s => Talking; }
            state Talking;
        }
        state Waiting {
            'retry: after 2s => Idle;
            on Key do { reset!('retry) }
        }
    }

    #[fsm(child)]
    machine Attack(style: &str) {
        events: Input;
        state WindUp {
            on Parry if style != "wild" => Over;
            after 1s => Strike;
        }
        state Strike { after 1s => Over; }
        final state Over;
    }

    machine Knight(recorder: &mut Recorder<KnightState, Vec<u8>>) {
        hooks: recorder;
        events: Input;
        state Fighting {
            #[fsm(keep)]
            deep history Before;
            state Swinging {
                run swing: Attack("<neat>");
                forward Parry;
                on Parry => Dazed;
                done => Resting;
            }
            state Resting {
                on Hit => Dazed;
                after 3s => Swinging;
            }
        }
        state Dazed { after 1s => Before; }
    }

    pub machine Golem(hooks: &mut impl Hooks<GolemState>, awake: bool) {
        hooks: hooks;
        events { Hit(u8), Order, Whisper, Rain, Crash }
        ignore Rain;
        parallel state Whole {
            on Hit(force) if force > 50 => Rubble;
            on Hit(_) do {}
            on Crash => Whole do { panic!("it crashed") }
            state Mind {
                state Asleep {
                    when awake => Serving;
                    defer Order;
                    defer Whisper for 1s;
                    after 2s if awake => Serving;
                }
                state Serving { on Order => Asleep; }
            }
            state Arm {
                state Low { on Whisper if awake => High; }
                state High { after 1s => Low; }
            }
        }
        final state Rubble;
    }

    machine Frames(recorder: &mut Recorder<FramesState, Vec<u8>>) {
        hooks: recorder;
        events { Tick }
        state Running { on Tick do {} }
    }

    machine Ring(recorder: &mut Recorder<RingState, Vec<u8>>) {
        hooks: recorder;
        state A { after 1ms => B; }
        state B { after 1ms => C; }
        state C { after 1ms => A; }
    }
}

/// A run with every type of line.
pub fn sentry() -> String {
    use SentryEvent::{Fire, Hit, Noise, Say};
    let body = &mut Body { health: 10, sees_player: false };
    let mut recorder = Recorder::new(Vec::new());
    let mut sentry = Sentry::start(body, &mut recorder);
    let script = [
        (1000, false, Some(Say("口令"))),
        (6000, false, Some(Fire)),
        (200, true, Some(Fire)),
        (100, true, Some(Fire)),
        (3000, true, Some(Noise)),
        (400, true, Some(Hit(3))),
        (600, false, None),
        (2000, false, None),
        (700, false, Some(Hit(9))),
    ];
    for (millis, sees_player, event) in script {
        body.sees_player = sees_player;
        sentry.update(Duration::from_millis(millis), body, &mut recorder);
        if let Some(event) = event {
            sentry.handle(event, body, &mut recorder);
        }
    }
    sentry.restart(body, &mut recorder);
    recorder.resume(&sentry);
    text(recorder)
}

/// A run whose names and guards would be markup if they were not kept as text.
pub fn markup() -> String {
    let mut recorder = Recorder::new(Vec::new());
    标记::start("", &mut recorder).update(Duration::ZERO, "", &mut recorder);
    text(recorder)
}

/// A run with choices, a caught error and a timer that is reset.
pub fn caller() -> String {
    use CallerEvent::{Dial, Key};
    let mut recorder = Recorder::new(Vec::new());
    let mut caller = Caller::start(&mut recorder, 0).unwrap();
    for (event, signal, seconds) in
        [(Dial(1), 0, 1), (Key, 0, 2), (Dial(50), 2, 0), (Dial(5), 2, 0)]
    {
        caller.handle(event, &mut recorder, signal).unwrap();
        caller.update(Duration::from_secs(seconds), &mut recorder, signal).unwrap();
    }
    text(recorder)
}

/// A run in which a child takes one event and passes on another, and a timer is kept.
pub fn knight() -> String {
    let mut recorder = Recorder::new(Vec::new());
    let mut knight = Knight::start(&mut recorder);
    for (input, millis) in [(Input::Parry, 2000), (Input::Hit, 3500), (Input::Parry, 0)] {
        knight.handle(input, &mut recorder);
        knight.update(Duration::from_millis(millis), &mut recorder);
    }
    text(recorder)
}

/// A run with false guards, and with events that are ignored, recalled and dropped.
pub fn run_golem(hooks: &mut impl Hooks<GolemState>) -> Golem {
    use GolemEvent::{Hit, Order, Rain, Whisper};
    let mut golem = Golem::start(hooks, false);
    for event in [Hit(3), Order, Whisper, Rain] {
        golem.update(Duration::from_millis(250), hooks, false);
        golem.handle(event, hooks, false);
    }
    golem.update(Duration::from_secs(2), hooks, false);
    golem.update(Duration::from_secs(1), hooks, true);
    golem
}

pub fn golem() -> String {
    let mut recorder = Recorder::new(Vec::new());
    run_golem(&mut recorder);
    text(recorder)
}

/// That run, and then a panic in the block of a transition.
pub fn crashed() -> String {
    let mut recorder = Recorder::new(Vec::new());
    let mut golem = run_golem(&mut recorder);
    let crash = || golem.handle(GolemEvent::Crash, &mut recorder, false);
    catch_unwind(AssertUnwindSafe(crash)).unwrap_err();
    text(recorder)
}

/// A step for each frame of two seconds, at 60 frames a second.
pub fn frames() -> String {
    let mut recorder = Recorder::new(Vec::new());
    let mut frames = Frames::start(&mut recorder);
    for _ in 0..120 {
        frames.update(Duration::from_secs_f64(1. / 60.), &mut recorder);
        frames.handle(FramesEvent::Tick, &mut recorder);
    }
    text(recorder)
}

/// Step `n`, counted from 1, is at `n - 1` milliseconds.
pub fn ring(steps: u64) -> String {
    let mut recorder = Recorder::new(Vec::new());
    Ring::start(&mut recorder).update(Duration::from_millis(steps - 1), &mut recorder);
    text(recorder)
}

fn text<S: fsm_core::State>(recorder: Recorder<S, Vec<u8>>) -> String {
    String::from_utf8(recorder.finish().unwrap()).unwrap()
}
