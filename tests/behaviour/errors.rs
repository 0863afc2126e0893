//! `error:`, `?` and `catch`.

use crate::support::{Log, ms};
use fsm_core::{Failure, Fault, fsm};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Trouble {
    Mild(&'static str),
    Grave(&'static str),
}
use Trouble::{Grave, Mild};

/// Logs each place that runs, and fails at some.
#[derive(Default)]
struct Script {
    log: Log,
    troubles: Vec<Trouble>,
}

impl Script {
    fn failing(troubles: &[Trouble]) -> Self {
        Self { log: Log::default(), troubles: troubles.to_vec() }
    }

    fn at(&self, place: &'static str) -> Result<bool, Trouble> {
        let trouble = self.troubles.iter().find(|(Mild(it) | Grave(it))| *it == place);
        trouble.map_or(Ok(true), |&it| Err(it)).inspect(|_| self.log.add(place))
    }
}

macro_rules! bail {
    ($error:expr) => {
        return Err($error.into())
    };
}

fsm! {
    #[fsm(allow(late_failure))]
    machine Job(script: &Script) {
        events { Go, Next }
        error: Trouble;
        catch Mild(place) => Mended do {
            script.log.add(format!("caught {place}"));
            script.at("catch")?;
        }
        on Next do { script.log.add("next") }
        state Ready {
            enter { script.at("start")?; }
            exit { script.at("exit")?; }
            on Go if script.at("guard")? try { script.at("try")?; } => match script.at("match")? {
                true => Busy do {
                    raise!(Next);
                    script.at("do")?;
                },
                false => do {},
            }
        }
        state Busy {
            enter { script.at("enter")?; }
            exit { script.at("leave")?; }
            update { script.at("frame")?; }
            every 10ms try { script.at("timer")?; }
            state Inner {
                enter { script.log.add("inner") }
                update { script.log.add("inner frame") }
            }
        }
        state Mended { on Go => Ready; }
    }
}

fn go(troubles: &[Trouble]) -> (Result<bool, Trouble>, JobState, String) {
    let (mut job, script) = (Job::start(&Script::default()).unwrap(), Script::failing(troubles));
    let result = job.handle(JobEvent::Go, &script);
    (result.map(|it| it.caught() && it.handled() && it.moved()), job.state(), script.log.take())
}

#[test]
fn an_error_in_the_first_stage_abandons_the_step() {
    for (place, log) in [("guard", ""), ("try", "guard"), ("match", "guard, try")] {
        assert_eq!(go(&[Grave(place)]), (Err(Grave(place)), JobState::Ready, log.into()));
    }
}

#[test]
fn a_later_error_lets_the_step_finish_and_the_first_is_kept() {
    let log = "guard, try, match, do, inner";
    assert_eq!(
        go(&[Grave("exit"), Mild("enter")]),
        (Err(Grave("exit")), JobState::Inner, log.into())
    );
}

#[test]
fn a_catch_comes_before_what_was_raised() {
    let log = "guard, try, match, exit, enter, inner, leave, caught do, catch, next";
    assert_eq!(go(&[Mild("do")]), (Ok(true), JobState::Mended, log.into()));
}

#[test]
fn an_error_in_a_catch_is_not_caught() {
    let log = "exit, caught guard";
    assert_eq!(
        go(&[Mild("guard"), Mild("catch")]),
        (Err(Mild("catch")), JobState::Mended, log.into())
    );
}

#[test]
fn a_timer_that_fails_has_fired_and_the_rest_of_the_frame_is_lost() {
    let (fine, script) = (Script::default(), Script::failing(&[Grave("timer")]));
    let mut job = Job::start(&fine).unwrap();
    job.handle(JobEvent::Go, &fine).unwrap();
    assert_eq!(job.update(ms(14), &script), Err(Grave("timer")));
    assert_eq!((job.next_deadline(), script.log.take()), (Some(ms(10)), String::new()));
    let script = Script::failing(&[Mild("frame")]);
    assert!(job.update(ms(1), &script).unwrap().caught());
    assert_eq!(script.log.take(), "inner frame, leave, caught frame, catch");
}

#[test]
fn starting_catches_and_stopping_does_not() {
    assert_eq!(Job::start(&Script::failing(&[Mild("start")])).unwrap().state(), JobState::Mended);
    let script = Script::failing(&[Grave("start")]);
    assert_eq!(
        (Job::start(&script).err(), script.log.take()),
        (Some(Grave("start")), "exit".into())
    );

    let script = Script::failing(&[Mild("exit")]);
    let mut job = Job::start(&Script::default()).unwrap();
    assert_eq!((job.restart(&script), script.log.take()), (Err(Mild("exit")), "start".into()));
    assert_eq!(job.try_stop(&script), Err(Failure::Error(Mild("exit"))));
}

#[test]
fn every_way_to_leave_code_keeps_its_meaning() {
    fsm! {
        machine Ways(log: &Log) {
            events { Block(u8), Guard(u8) }
            error: Box<dyn std::error::Error>;
            state On {
                on Block(way) do {
                    [way].into_iter().for_each(|way| {
                        if way == 0 {
                            return;
                        }
                        log.add(way)
                    });
                    match way {
                        0 => return,
                        1 => return Err("returned".into()),
                        2 => bail!("bailed"),
                        _ => {
                            _ = ["x"]
                                .map(|it| it.parse::<u8>())
                                .into_iter()
                                .collect::<Result<Vec<_>, _>>()?
                        }
                    }
                    log.add("never")
                }
                on Guard(way)
                    if {
                        if way == 0 {
                            return true;
                        }
                        if way == 1 {
                            bail!("bailed")
                        }
                        "1".parse::<u8>()? == way
                    } do { log.add("passed") }
            }
        }
    }
    let log = Log::default();
    let mut ways = Ways::start(&log).unwrap();
    let mut run =
        |event| ways.handle(event, &log).map(|it| it.handled()).map_err(|it| it.to_string());
    let blocks = [0, 1, 2, 3].map(|way| run(WaysEvent::Block(way)));
    assert_eq!(blocks[..3], [Ok(true), Err("returned".into()), Err("bailed".into())]);
    assert!(blocks[3].is_err());
    assert_eq!(
        [0, 1, 2].map(|way| run(WaysEvent::Guard(way))),
        [Ok(true), Err("bailed".into()), Ok(false)]
    );
    assert_eq!(log.take(), "1, 2, 3, passed");
}

#[test]
fn no_region_moves_if_one_fails_and_only_the_first_taker_catches() {
    fsm! {
        machine Twin(script: &Script) {
            events { Go }
            error: Trouble;
            parallel state Both {
                catch Mild(_) do { script.log.add("outer") }
                state Left {
                    state A { on Go => B; }
                    state B { on Go => A; }
                }
                state Right {
                    on Go if script.at("guard")?;
                    catch _ do { script.log.add("right") }
                }
            }
        }
    }
    for (trouble, taker) in [(Mild("guard"), "outer"), (Grave("guard"), "right")] {
        let script = Script::failing(&[trouble]);
        let mut twin = Twin::start(&script).unwrap();
        let outcome = twin.handle(TwinEvent::Go, &script).unwrap();
        assert_eq!((outcome.caught(), outcome.moved(), twin.state()), (true, false, TwinState::A));
        assert_eq!(script.log.take(), taker);
    }
}

#[test]
fn a_done_that_was_waiting_comes_with_the_next_call() {
    fsm! {
        #[fsm(serde)]
        machine Loader(script: &Script) {
            events { Finish }
            error: Trouble;
            state Loading {
                done => Playing;
                after 5ms => Loading;
                state Reading { on Finish => Read; }
                final state Read { enter { script.at("read")?; } }
            }
            final state Playing;
        }
    }
    let script = Script::failing(&[Grave("read")]);
    let mut loader = Loader::start(&script).unwrap();
    assert!(loader.handle(LoaderEvent::Finish, &script).is_err());
    let loaded: Loader = serde_json::from_str(&serde_json::to_string(&loader).unwrap()).unwrap();
    for mut loader in [loader, loaded] {
        assert_eq!((loader.state(), loader.next_deadline()), (LoaderState::Read, Some(ms(0))));
        assert!(loader.update(ms(9), &script).unwrap().moved() && loader.is_finished());
    }
}

#[test]
fn a_failure_that_is_caught_and_comes_again_is_a_livelock() {
    fsm! {
        #[fsm(max_steps = 20)]
        machine Stuck(script: &Script) {
            error: Trouble;
            catch _ do {}
            state Trying { always try { script.at("always")?; } => Over; }
            final state Over;
        }
    }
    let result = Stuck::try_start(&Script::failing(&[Mild("always")]));
    assert!(matches!(result, Err(Failure::Fault(Fault::Livelock { steps: 20, .. }))));
}

#[test]
fn the_error_may_belong_to_a_generic_context() {
    trait Bus {
        type Error;
        fn read(&mut self) -> Result<u8, Self::Error>;
    }
    impl Bus for Vec<u8> {
        type Error = &'static str;
        fn read(&mut self) -> Result<u8, &'static str> {
            self.pop().ok_or("empty")
        }
    }
    fsm! {
        machine Sensor<B: Bus>(bus: &mut B) {
            error: B::Error;
            state Idle {
                enter { bus.read()?; }
                when let 1.. = bus.read()? => Idle;
            }
        }
    }
    let mut bus = vec![7, 0, 9];
    let mut sensor: Sensor = Sensor::start(&mut bus).unwrap();
    let results = [(); 3].map(|()| sensor.update(ms(1), &mut bus).map(|it| it.moved()));
    assert_eq!(results, [Ok(false), Err("empty"), Err("empty")]);
}

#[test]
fn a_crowd_updates_every_agent_and_names_the_first_that_failed() {
    fsm! {
        #[fsm(crowd, rayon)]
        machine Agent(fuel: &mut u8) {
            error: &'static str;
            state Walk {
                when *fuel % 2 == 1 => Run;
                update { *fuel = fuel.checked_sub(2).ok_or("walk")? }
            }
            state Run {
                after 1min => Walk;
                update { *fuel = fuel.checked_sub(2).ok_or("run")? }
            }
        }
    }
    for (count, first, second) in [(5, 1, 3), (200, 70, 90), (200, 193, 199), (9000, 5000, 8999)] {
        let mut fuel: Vec<u8> = (0..count).map(|at| 100 + (at % 2) as u8).collect();
        let mut agents: Vec<_> = fuel.iter_mut().map(|it| Agent::start(it).unwrap()).collect();
        Agent::update_all(&mut agents, ms(1), &mut fuel).unwrap();
        (fuel[first], fuel[second]) = (1, 0);
        assert_eq!(Agent::update_all(&mut agents, ms(1), &mut fuel), Err((first, "run")));
        assert_eq!(Agent::par_update_all(&mut agents, ms(1), &mut fuel), Err((first, "run")));
        assert_eq!(fuel.iter().filter(|&&it| it == 94 || it == 95).count(), count - 2);
    }
}

#[test]
fn an_unhandled_event_can_be_made_an_error() {
    let script = Script::default();
    let mut job = Job::start(&script).unwrap();
    assert!(job.handle(JobEvent::Go, &script).unwrap().ok_or("refused").is_ok());
    assert_eq!(job.handle(JobEvent::Go, &script).unwrap().ok_or_else(|| 7), Err(7));
}

#[test]
fn a_machine_with_no_code_still_has_its_error_type() {
    fsm! {
        machine Switch {
            events { Up, Down }
            error: Trouble;
            state Off { on Up => On; }
            state On { on Down => Off; }
        }
    }
    assert_eq!(Switch::start().unwrap().handle(SwitchEvent::Up).map(|it| it.moved()), Ok(true));
}

#[test]
fn try_may_do_nothing_but_fail() {
    macro_rules! wrap {
        ($name:ident) => {
            let $name = Some($name);
        };
    }
    fsm! {
        machine Strict {
            events { Bail(&'static str), Return, Pin }
            error: Trouble;
            state On {
                on Bail(place) try { bail!(Mild(place)) } do { _ = place }
                on Return try {
                    let place = "return";
                    return Err(Grave(place));
                } => On;
                on Pin try {
                    let value = 1;
                    wrap!(value);
                } do { assert_eq!(value, Some(1)) }
            }
        }
    }
    let mut strict = Strict::start().unwrap();
    let results = [StrictEvent::Bail("bail"), StrictEvent::Return, StrictEvent::Pin];
    let results = results.map(|event| strict.handle(event).err());
    assert_eq!(results, [Some(Mild("bail")), Some(Grave("return")), None]);
}

#[test]
fn a_condition_that_fails_ends_its_count() {
    fsm! {
        machine Patient(script: &Script) {
            error: Trouble;
            state Waiting { when script.at("poll")? for 10ms => Over; }
            final state Over;
        }
    }
    let (fine, failing) = (Script::default(), Script::failing(&[Grave("poll")]));
    let mut patient = Patient::start(&fine).unwrap();
    (0..2).for_each(|_| _ = patient.update(ms(4), &fine));
    assert_eq!(patient.next_deadline(), Some(ms(6)));
    assert!(patient.update(ms(8), &failing).is_err() && patient.next_deadline().is_none());
}

#[test]
fn a_macro_named_error_may_fail() {
    macro_rules! error {
        ($place:expr) => {
            return Err(Grave($place))
        };
    }
    fsm! {
        machine Loud(log: &Log) {
            error: Trouble;
            state Outer {
                enter { error!("outer") }
                state Inner {
                    enter { log.add("inner") }
                    after 1s => Inner;
                }
            }
        }
    }
    let log = Log::default();
    assert_eq!((Loud::start(&log).err(), log.take()), (Some(Grave("outer")), "inner".into()));
}
