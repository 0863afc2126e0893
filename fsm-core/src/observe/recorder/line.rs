//! The lines of a recording. `docs/observing.md` defines the format.

use crate::text::from_fn;
use crate::{
    Arm, Deferral, DeferralKind, State, StateKind, Target, Targets, Transition, Trigger, Unhandled,
    outline,
};
use core::fmt::Display;
use serde_json::Value;
use std::string::ToString;
use std::vec::Vec;

/// It changes only if a reader of the old version would misread the new.
const VERSION: u32 = 1;

/// Something that happened.
pub enum Record<'a, S> {
    Start,
    Stop,
    Resume(Vec<S>),
    Trigger(Trigger),
    Exit(S),
    Transition(&'a Transition<S>),
    Enter(S),
    Unhandled(&'a Unhandled<S>),
    Guard {
        index: usize,
        held: bool,
    },
    /// With the time at which the event was first kept, if that is known.
    Deferral {
        deferral: &'a Deferral<S>,
        since: Option<u64>,
    },
}

impl<S: State> Record<'_, S> {
    pub fn at(&self, nanos: u64) -> impl Display {
        from_fn(move |f| {
            write!(f, r#"{{"t":{nanos},"type":"#)?;
            match self {
                Self::Start => write!(f, r#""start""#),
                Self::Stop => write!(f, r#""stop""#),
                Self::Resume(active) => {
                    write!(f, r#""resume","active":{}"#, list(|| active.iter().copied().map(name)))
                }
                Self::Trigger(trigger) => {
                    write!(f, r#""trigger","trigger":{}"#, Value::from(trigger.to_string()))
                }
                Self::Exit(state) => write!(f, r#""exit","state":{}"#, name(*state)),
                Self::Enter(state) => write!(f, r#""enter","state":{}"#, name(*state)),
                Self::Transition(it) => write!(
                    f,
                    r#""transition","index":{},"source":{},"targets":{}"#,
                    it.index,
                    name_or_null(it.source),
                    targets(Some(it.targets)),
                ),
                Self::Unhandled(it) => write!(
                    f,
                    r#""unhandled","state":{},"event":{},"refused":{}"#,
                    name(it.state),
                    Value::from(it.event),
                    it.refused,
                ),
                Self::Guard { index, held } => {
                    write!(f, r#""guard","index":{index},"held":{held}"#)
                }
                Self::Deferral { deferral, since } => write!(f, "{}", deferred(deferral, *since)),
            }?;
            f.write_str("}")
        })
    }
}

fn deferred<S>(deferral: &Deferral<S>, since: Option<u64>) -> impl Display {
    from_fn(move |f| {
        f.write_str(match deferral.kind {
            DeferralKind::Kept | DeferralKind::KeptAgain => r#""defer""#,
            DeferralKind::Recalled => r#""recall""#,
            DeferralKind::Expired => r#""expire""#,
        })?;
        if let Some(index) = deferral.transition {
            write!(f, r#","index":{index}"#)?;
        }
        write!(f, r#","event":{}"#, Value::from(deferral.event))?;
        if deferral.kind != DeferralKind::Kept {
            write!(f, r#","since":{}"#, Value::from(since))?;
        }
        Ok(())
    })
}

/// The first line.
pub fn chart<S: State>() -> impl Display {
    from_fn(|f| {
        write!(f, r#"{{"format":"fsm-recording","version":{VERSION}"#)?;
        write!(f, r#","machine":{}"#, Value::from(S::MACHINE))?;
        write!(f, r#","initial":{}"#, targets(S::initial(None)))?;
        write!(f, r#","states":{}"#, list(|| S::ALL.iter().copied().map(state)))?;
        write!(f, r#","histories":{}"#, list(|| S::histories().map(history)))?;
        let ignores = Vec::from_iter(outline::ignores::<S>());
        let written = |it: Transition<S>| transition(it, ignores.binary_search(&it.index).is_ok());
        write!(f, r#","transitions":{}"#, list(|| S::transitions().map(written)))?;
        f.write_str(r#","guards":true}"#)
    })
}

fn state<S: State>(state: S) -> impl Display {
    let kind = match state.kind() {
        StateKind::Plain => "plain",
        StateKind::Parallel => "parallel",
        StateKind::Final => "final",
    };
    from_fn(move |f| {
        write!(f, r#"{{"name":{},"parent":{}"#, name(state), name_or_null(state.parent()))?;
        write!(f, r#","kind":"{kind}","initial":{}"#, targets(S::initial(Some(state))))?;
        if let Some(run) = outline::run(state) {
            write!(f, r#","run":{}"#, Value::from(run))?;
        }
        f.write_str("}")
    })
}

fn history<S: State>(it: crate::History<S>) -> impl Display {
    from_fn(move |f| {
        write!(f, r#"{{"name":{},"parent":{}"#, Value::from(it.name), name_or_null(it.parent))?;
        write!(f, r#","deep":{},"default":{}"#, it.deep, targets(Some(it.default)))?;
        f.write_str(if outline::keeps(&it) { r#","keep":true}"# } else { "}" })
    })
}

fn transition<S: State>(it: Transition<S>, is_ignore: bool) -> impl Display {
    let (kind, subject, length) = match it.trigger {
        Trigger::On(patterns) => ("on", Some(patterns), None),
        Trigger::Defer(patterns, length) => ("defer", Some(patterns), length),
        Trigger::After(length) => ("after", Some(length), None),
        Trigger::Every(length) => ("every", Some(length), None),
        Trigger::When(condition, length) => ("when", Some(condition), length),
        Trigger::Always => ("always", None, None),
        Trigger::Done => ("done", None, None),
        Trigger::Goto => ("goto", None, None),
        Trigger::Catch(pattern) => ("catch", Some(pattern), None),
        Trigger::Forward(patterns) => ("forward", Some(patterns), None),
        Trigger::Await(future) => ("await", Some(future), None),
    };
    from_fn(move |f| {
        write!(f, r#"{{"source":{}"#, name_or_null(it.source))?;
        write!(f, r#","targets":{},"kind":"{kind}""#, targets(Some(it.targets)))?;
        for (key, text) in [("subject", subject), ("guard", it.guard), ("for", length)] {
            write!(f, r#","{key}":{}"#, Value::from(text))?;
        }
        if is_ignore {
            f.write_str(r#","ignore":true"#)?;
        }
        if let Some(label) = it.label() {
            write!(f, r#","label":{}"#, Value::from(label))?;
        }
        if let Some(Arm { first, question, answer }) = it.arm() {
            write!(f, r#","arm":{{"first":{first},"question":{}"#, Value::from(question))?;
            write!(f, r#","answer":{}}}"#, Value::from(answer))?;
        }
        f.write_str("}")
    })
}

fn name<S: State>(state: S) -> Value {
    state.name().into()
}

fn name_or_null<S: State>(state: Option<S>) -> Value {
    state.map(S::name).into()
}

fn targets<S: State>(targets: Option<Targets<S>>) -> Value {
    let name = |target| match target {
        Target::State(state) => S::name(state),
        Target::History(name) => name,
    };
    targets.iter().flat_map(Targets::iter).map(name).collect()
}

fn list<I: Iterator<Item: Display>>(items: impl Fn() -> I) -> impl Display {
    from_fn(move |f| {
        f.write_str("[")?;
        for (at, item) in items().enumerate() {
            write!(f, "{}{item}", if at == 0 { "" } else { "," })?;
        }
        f.write_str("]")
    })
}
