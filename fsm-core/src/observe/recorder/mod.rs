//! Hooks that write a machine's run as JSON Lines.

mod line;
mod waiting;

use crate::{Deferral, Hooks, Machine, State, Stopwatch, Transition, Trigger, Unhandled};
use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::time::Duration;
use line::Record;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::vec::Vec;
use waiting::Waiting;

/// Records one machine's run as JSON Lines, for `cargo fsm replay`. Needs the feature `recorder`.
///
/// The first line is the chart. Each guard, trigger, exit, transition, entry and deferral follows with
/// the machine's time, which is the sum of every `dt` so far.
///
/// An I/O error never disturbs the machine: it ends the recording, and is kept for
/// [`error`](Self::error) and [`finish`](Self::finish).
///
/// ```
/// use fsm_core::Recorder;
///
/// fsm_core::fsm! {
///     machine Door(recorder: &mut Recorder<DoorState, Vec<u8>>) {
///         hooks: recorder;
///         events { Push }
///         state Shut { on Push => Open; }
///         state Open { after 2s => Shut; }
///     }
/// }
///
/// let mut recorder = Recorder::new(Vec::new()); // or Recorder::create("door.jsonl")?
/// Door::start(&mut recorder).handle(DoorEvent::Push, &mut recorder);
///
/// let text = String::from_utf8(recorder.finish()?)?;
/// assert_eq!(text.lines().last(), Some(r#"{"t":0,"type":"enter","state":"Open"}"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Recorder<S, W = File> {
    writer: W,
    line: Vec<u8>,
    unflushed: bool,
    error: Option<io::Error>,
    clock: Stopwatch,
    stage: Stage,
    waiting: Waiting,
    machine: PhantomData<S>,
}

/// Where the machine is in a step. No hook announces `start` or `stop`, but they are the only
/// entries and exits that fall outside one.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// A trigger came, and no transition yet.
    Exiting {
        left_top_level: bool,
    },
    /// A transition left the top-level state, and the next one is yet to be entered.
    ReplacingTopLevel,
    /// Entering, or at rest.
    Running,
    Stopping,
}

impl<S: State> Recorder<S> {
    /// Records to a file, replacing any that is there. Nothing is buffered, so a panic, an abort or
    /// a kill loses at most the line being written.
    ///
    /// # Errors
    ///
    /// If the file cannot be created, or the chart cannot be written to it.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let mut recorder = Self::new(File::create(path)?);
        recorder.error.take().map_or(Ok(recorder), Err)
    }
}

impl<S: State, W: Write> Recorder<S, W> {
    /// Records to any writer, beginning with the chart.
    ///
    /// Each line is one `write_all`. The writer is flushed when the machine's clock next moves and
    /// when it stops, so a crash loses at most one frame from a `BufWriter`.
    pub fn new(writer: W) -> Self {
        let mut recorder = Self {
            writer,
            line: Vec::new(),
            unflushed: false,
            error: None,
            clock: Stopwatch::new(),
            stage: Stage::Running,
            waiting: Waiting::default(),
            machine: PhantomData,
        };
        recorder.write(line::chart::<S>());
        recorder.flush();
        recorder
    }

    /// Notes which states are active. Call it when they were reached unseen: after loading a save
    /// or rolling back to a clone, or when recording begins in the middle of a run.
    pub fn resume(&mut self, machine: &impl Machine<State = S>) {
        self.stage = Stage::Running;
        self.waiting = Waiting::default();
        self.record(Record::Resume(machine.active().collect()));
    }

    /// Flushes the writer now, as a buffered recording of a machine without `update` may need.
    pub fn flush(&mut self) {
        if core::mem::take(&mut self.unflushed) && self.error.is_none() {
            self.error = self.writer.flush().err();
        }
    }

    /// The error that ended the recording, if one has.
    pub fn error(&self) -> Option<&io::Error> {
        self.error.as_ref()
    }

    /// Flushes the writer and hands it back.
    ///
    /// # Errors
    ///
    /// The error that ended the recording, now or earlier.
    pub fn finish(mut self) -> io::Result<W> {
        self.flush();
        self.error.map_or(Ok(self.writer), Err)
    }

    fn record(&mut self, record: Record<'_, S>) {
        self.write(record.at(self.clock.0));
    }

    /// Nothing follows an error, so that only the last line can be incomplete.
    fn write(&mut self, line: impl Display) {
        if self.error.is_none() {
            self.line.clear();
            let formatted = writeln!(self.line, "{line}");
            self.error = formatted.and_then(|()| self.writer.write_all(&self.line)).err();
            self.unflushed = true;
        }
    }
}

impl<S: State, W: Write> Hooks<S> for Recorder<S, W> {
    fn on_trigger(&mut self, trigger: Trigger) {
        self.stage = Stage::Exiting { left_top_level: false };
        self.record(Record::Trigger(trigger));
    }

    fn on_exit(&mut self, state: S) {
        let top_level = state.parent().is_none();
        match &mut self.stage {
            Stage::Exiting { left_top_level } => *left_top_level |= top_level,
            Stage::Stopping => {}
            Stage::ReplacingTopLevel | Stage::Running => {
                self.stage = Stage::Stopping;
                self.record(Record::Stop);
            }
        }
        self.record(Record::Exit(state));
        if top_level && self.stage == Stage::Stopping {
            self.flush();
        }
    }

    fn on_transition(&mut self, transition: &Transition<S>) {
        if let Stage::Exiting { left_top_level } = self.stage {
            self.stage = if left_top_level { Stage::ReplacingTopLevel } else { Stage::Running };
        }
        self.record(Record::Transition(transition));
    }

    fn on_enter(&mut self, state: S) {
        if state.parent().is_none() && self.stage != Stage::ReplacingTopLevel {
            self.waiting = Waiting::default();
            self.record(Record::Start);
        }
        self.stage = Stage::Running;
        self.record(Record::Enter(state));
    }

    /// To a recording, a loaded machine starts in its states.
    fn on_resume(&mut self, state: S) {
        self.on_enter(state);
    }

    fn on_unhandled(&mut self, unhandled: &Unhandled<S>) {
        self.stage = Stage::Running;
        self.record(Record::Unhandled(unhandled));
    }

    fn on_guard(&mut self, transition: &Transition<S>, held: bool) {
        self.stage = Stage::Running;
        self.record(Record::Guard { index: transition.index, held });
    }

    fn on_deferral(&mut self, deferral: &Deferral<S>) {
        self.stage = Stage::Running;
        let since = self.waiting.follow(deferral, self.clock.0);
        self.record(Record::Deferral { deferral, since });
    }

    fn on_time(&mut self, passed: Duration) {
        self.stage = Stage::Running;
        self.clock.tick(passed);
        self.flush();
    }
}

impl<S: State, W> fmt::Debug for Recorder<S, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("machine", &S::MACHINE)
            .field("time", &self.clock.elapsed())
            .field("error", &self.error)
            .finish_non_exhaustive()
    }
}
