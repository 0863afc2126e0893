//! What the command line says of the flags that `#[cfg]` tests.

use super::features::Features;
use super::paths::Entry;
use crate::error::Result;
use fsm_chart::cfg::{Answers, Flag, Predicate};

/// Names that a build gives one value.
const SINGLE_VALUED: [&str; 8] = [
    "panic",
    "target_abi",
    "target_arch",
    "target_endian",
    "target_env",
    "target_os",
    "target_pointer_width",
    "target_vendor",
];

#[derive(clap::Args, Default)]
pub struct Flags {
    /// Set `name` or `name="value"`, as rustc does, or unset it with `not(name)` [default: take
    /// every part whose #[cfg] is undecided]
    #[arg(long, value_name = "FLAG", value_parser = setting)]
    cfg: Vec<(Flag, bool)>,
    /// Turn on these Cargo features, with those that they and `default` imply, and no others
    #[arg(short = 'F', long, value_name = "FEATURES")]
    features: Vec<String>,
    /// Do not turn on the feature `default`
    #[arg(long)]
    no_default_features: bool,
}

impl Flags {
    /// What is known of some flags, for a machine in this file.
    pub fn answers(&self, flags: &[&Flag], file: &Entry) -> Result<Answers> {
        let features = self.features(file)?;
        let answer = |&flag: &&Flag| Some((flag.clone(), self.answer(flag, features.as_ref())?));
        Ok(Answers { known: flags.iter().filter_map(answer).collect(), can_ask: false })
    }

    /// Whether a condition in this file holds, if that is decided.
    pub fn value(&self, condition: &Predicate, file: &Entry) -> Option<bool> {
        let flags: Vec<_> = condition.flags().into_iter().map(|(flag, _)| flag).collect();
        condition.value(&self.answers(&flags, file).ok()?)
    }

    fn features(&self, file: &Entry) -> Result<Option<Features>> {
        let lists = self.features.iter();
        let named = lists.flat_map(|list| list.split(|it: char| it == ',' || it.is_whitespace()));
        let default = (!self.no_default_features).then_some("default");
        let is_given = self.no_default_features || !self.features.is_empty();
        is_given.then(|| Features::of_package_with(file, named.chain(default))).transpose()
    }

    fn answer(&self, flag: &Flag, features: Option<&Features>) -> Option<bool> {
        if let Some(&(_, is_set)) = self.cfg.iter().rfind(|(given, _)| given == flag) {
            return Some(is_set);
        }
        if let (Some(features), "feature", Some(name)) = (features, &*flag.name, &flag.value) {
            return Some(features.has(name));
        }
        // The values that are given for a name are all that it has.
        let mut set = self.cfg.iter().filter(|(_, is_set)| *is_set);
        set.any(|(given, _)| given.name == flag.name || exclude(given, flag)).then_some(false)
    }
}

/// Whether no build sets both.
pub fn exclude(one: &Flag, other: &Flag) -> bool {
    let families = family(one).zip(family(other));
    one.name == other.name && one != other && SINGLE_VALUED.contains(&one.name.as_str())
        || families.is_some_and(|(one, other)| one != other)
}

/// Whether a flag says that the target is `unix` or `windows`.
fn family(flag: &Flag) -> Option<&str> {
    match (flag.name.as_str(), flag.value.as_deref()) {
        (family @ ("unix" | "windows"), None)
        | ("target_family" | "target_os", Some(family @ ("unix" | "windows"))) => Some(family),
        ("target_os", Some("android" | "ios" | "linux" | "macos")) => Some("unix"),
        _ => None,
    }
}

fn setting(text: &str) -> std::result::Result<(Flag, bool), &'static str> {
    let (predicate, is_set) = match text.parse().ok().and_then(Predicate::parse) {
        Some(Predicate::Not(inner)) => (Some(*inner), false),
        other => (other, true),
    };
    match predicate {
        Some(Predicate::Flag(flag, _)) => Ok((flag, is_set)),
        _ => Err("write `name`, `not(name)` or, in quotes for the shell, `'name=\"value\"'`"),
    }
}
