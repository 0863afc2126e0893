//! One machine, watched through `log`, `tracing`, `defmt` or a recording.
//!
//! ```text
//! cargo run --example observe -- log
//! cargo run --example observe -- tracing
//! cargo run --example observe -- defmt
//! cargo run --example observe -- record lift.jsonl
//! ```

use fsm_core::{DefmtHooks, Hooks, LogHooks, Recorder, TracingHooks, fsm};
use std::error::Error;
use std::time::Duration;

fsm! {
    machine Lift(floor: &mut u8, watcher: &mut impl Hooks<LiftState>) {
        hooks: watcher;
        events { Call(u8), Obstruct }

        state Idle {
            on Call(wanted) if wanted == *floor => Doors;
            on Call(wanted) => Moving(wanted);
        }
        state Moving(wanted: u8) {
            defer Call;
            every 2s do { *floor = if *floor < *wanted { *floor + 1 } else { *floor - 1 } }
            always if *floor == *wanted => Doors;
        }
        state Doors {
            defer Call;
            done => Idle;
            state Open { after 3s => Closing; }
            state Closing {
                on Obstruct => Open;
                after 1s => Shut;
            }
            final state Shut;
        }
    }
}

fn ride(watcher: &mut impl Hooks<LiftState>) {
    use LiftEvent::{Call, Obstruct};
    let floor = &mut 0;
    let mut lift = Lift::start(floor, watcher);
    for (event, then_wait) in [(Call(2), 1.), (Call(1), 0.5), (Obstruct, 6.), (Obstruct, 12.)] {
        lift.handle(event, floor, watcher);
        lift.update(Duration::from_secs_f64(then_wait), floor, watcher);
    }
    lift.stop(floor, watcher);
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["log"] => {
            env_logger::init_from_env(env_logger::Env::new().default_filter_or("fsm=trace"));
            ride(&mut LogHooks::new());
        }
        ["tracing"] => {
            tracing_subscriber::fmt().with_max_level(tracing::Level::DEBUG).init();
            tracing::info_span!("tower").in_scope(|| ride(&mut TracingHooks::labelled("east")));
        }
        ["defmt"] => ride(&mut DefmtHooks::new()),
        ["record", path] => {
            let mut recorder = Recorder::create(path).map_err(|it| format!("{path}: {it}"))?;
            ride(&mut recorder);
            recorder.finish()?;
            println!("Recorded. To see it: cargo fsm replay {path}");
        }
        _ => return Err("give log, tracing, defmt, or record FILE".into()),
    }
    Ok(())
}

/// Prints each frame's bytes. Firmware links `defmt-rtt` instead, and the probe decodes them.
#[allow(unsafe_code, reason = "a defmt logger is an unsafe trait")]
mod frames {
    #[defmt::global_logger]
    struct Printer;

    // SAFETY: this program has one thread, and no frame is begun inside another.
    unsafe impl defmt::Logger for Printer {
        fn acquire() {}

        unsafe fn write(bytes: &[u8]) {
            print!("{}", bytes.escape_ascii());
        }

        unsafe fn release() {
            println!();
        }

        unsafe fn flush() {}
    }

    defmt::timestamp!("");
}
