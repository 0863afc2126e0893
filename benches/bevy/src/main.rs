//! Times fsm-bevy beside hand-written systems and other plugins, and prints Markdown tables.
//! An argument picks the cases whose titles contain it.

mod hand;
mod level;
mod ours;

use common::{Body, Side, WARM_UP};
use fsm_bevy::FsmPlugin;
use hand::Extra;
use level::Level;
use ours::{Chasing, Door, LoudDoor, PlainSentry, Sentry, SentryState};
use std::time::Instant;

const ROUNDS: usize = 15;
const RUNS: usize = 9;

/// A side's name, and what sets it up.
type Entrant = (&'static str, fn() -> Box<dyn Side>);

struct Case {
    title: &'static str,
    warm_up: usize,
    /// The first is the hand-written one. All of them must give the same bodies.
    twins: Vec<Entrant>,
    /// Their timers drop what is left of a frame, so their bodies are only nearly the same.
    peers: Vec<Entrant>,
}

fn sentries(plugin: FsmPlugin<Sentry>, level: Level) -> Box<dyn Side> {
    ours::sentries(plugin, level)
}

fn cases() -> Vec<Case> {
    use Level::{Hasty, Mixed, Uniform};
    let frames = |title, twins| Case { title, warm_up: WARM_UP, twins, peers: Vec::new() };
    let events = |title, twins| Case { title, warm_up: 1, twins, peers: Vec::new() };
    #[cfg(feature = "peers")]
    let (frame_peers, event_peers): (Vec<Entrant>, Vec<Entrant>) = (
        vec![
            ("seldom_state", with_seldom_state::sentries),
            ("bevy_gearbox", with_gearbox::sentries),
        ],
        vec![("seldom_state", with_seldom_state::doors), ("bevy_gearbox", with_gearbox::doors)],
    );
    #[cfg(not(feature = "peers"))]
    let (frame_peers, event_peers) = (Vec::new(), Vec::new());
    let mixed: Vec<Entrant> = vec![
        ("by hand", || hand::sentries(Extra::None, Mixed)),
        ("fsm", || sentries(FsmPlugin::new(), Mixed)),
        ("fsm, with `&mut C`", || ours::sentries(FsmPlugin::<PlainSentry>::new(), Mixed)),
        ("fsm, `by_state`", || sentries(FsmPlugin::new().by_state(), Mixed)),
        ("by hand, `par_iter_mut`", || hand::sentries(Extra::Threads, Mixed)),
        ("fsm, `in_parallel`", || sentries(FsmPlugin::new().in_parallel(), Mixed)),
    ];
    let sent: Vec<Entrant> = vec![
        ("by hand", hand::doors::<false>),
        ("fsm", || ours::doors::<Door, _>(FsmPlugin::new())),
    ];
    vec![
        Case { peers: frame_peers, ..frames("A frame, mixed states", mixed) },
        frames(
            "A frame, one state",
            vec![
                ("by hand", || hand::sentries(Extra::None, Uniform)),
                ("fsm", || sentries(FsmPlugin::new(), Uniform)),
                ("fsm, with `&mut C`", || ours::sentries(FsmPlugin::<PlainSentry>::new(), Uniform)),
                ("fsm, `by_state`", || sentries(FsmPlugin::new().by_state(), Uniform)),
            ],
        ),
        frames(
            "A frame, with a marker",
            vec![
                ("by hand", || hand::sentries(Extra::Marker, Mixed)),
                ("fsm", || sentries(FsmPlugin::new().mark::<Chasing>(SentryState::Attack), Mixed)),
            ],
        ),
        frames(
            "A frame, all with a `TimeScale`",
            vec![
                ("by hand", || hand::sentries(Extra::Scale, Hasty)),
                ("fsm", || sentries(FsmPlugin::new(), Hasty)),
            ],
        ),
        Case { peers: event_peers, ..events("An event", sent) },
        events(
            "An event whose hook queues a command",
            vec![
                ("by hand", hand::doors::<true>),
                ("fsm", || ours::doors::<LoudDoor, _>(FsmPlugin::new())),
            ],
        ),
    ]
}

/// The nanoseconds for each entity, in the median of some runs.
fn round(side: &mut dyn Side) -> f64 {
    let mut times = [(); RUNS].map(|()| {
        let start = Instant::now();
        let entities = side.run();
        start.elapsed().as_nanos() as f64 / entities as f64
    });
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

fn mean_attacks(bodies: &[Body]) -> f64 {
    bodies.iter().map(|body| f64::from(body.bits()[3])).sum::<f64>() / bodies.len() as f64
}

fn measure(case: &Case) {
    let entrants = || case.twins.iter().chain(&case.peers);
    let mut sides = Vec::from_iter(entrants().map(|(_, set_up)| set_up()));
    sides.iter_mut().for_each(|side| (0..case.warm_up).for_each(|_| _ = side.run()));
    let expected = sides[0].bodies();
    for (at, (side, (name, _))) in sides.iter_mut().zip(entrants()).enumerate() {
        let bodies = side.bodies();
        let is_same = bodies.iter().map(Body::bits).eq(expected.iter().map(Body::bits));
        let is_near = (mean_attacks(&bodies) / mean_attacks(&expected) - 1.0).abs() < 0.1;
        assert!(if at < case.twins.len() { is_same } else { is_near }, "{name} plays another game");
    }
    // The sides take turns, so that a slow spell of the machine falls on all of them.
    let mut best = vec![f64::INFINITY; sides.len()];
    for _ in 0..ROUNDS {
        sides
            .iter_mut()
            .zip(&mut best)
            .for_each(|(side, best)| *best = round(&mut **side).min(*best));
    }
    for (at, ((name, _), time)) in entrants().zip(&best).enumerate() {
        let title = if at == 0 { case.title } else { "" };
        println!("| {title} | {name} | {time:.2} | {:.2}x |", time / best[0]);
    }
}

fn main() {
    let wanted = std::env::args().nth(1).unwrap_or_default();
    println!("| Work | Side | Nanoseconds per entity | Beside the hand-written |");
    println!("| --- | --- | ---: | ---: |");
    cases().iter().filter(|case| case.title.contains(&wanted)).for_each(measure);
}
