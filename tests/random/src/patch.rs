//! The routine edits that a machine's source gets between two releases of a game.

use crate::Sample;
use crate::dice::Dice;
use crate::family::PLACES;
use crate::outline::{Contents, Item, Named, Outline, State, Timer};
use std::collections::{BTreeMap, BTreeSet};

/// Two versions of a chart and its children, each of which loads the saves of the other.
///
/// The later one has its items and events in another order, and some new names. It has gained states,
/// timers, guards and defaulted fields, which the way back therefore loses. A timer that both have
/// has the same doc comment in both.
pub struct Patch {
    /// The chart as it was, with the `was` and `forget` that the way back needs.
    pub before: String,
    /// The chart as it becomes. It is only meant to be loaded and saved.
    pub after: String,
    /// Whether that has to be loaded by `load`.
    pub needs_context: bool,
    /// The key and the value of each field that it has gained.
    pub gained_fields: BTreeMap<String, u32>,
    renames: BTreeMap<String, String>,
}

impl Patch {
    /// The length of every timer that a chart gains, in seconds.
    pub const GAINED_SECONDS: u64 = 3600;

    /// The patch of a seed.
    pub fn new(sample: &Sample, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let patch = Self {
            before: String::new(),
            after: String::new(),
            needs_context: dice.percent(50) && !sample.features.extras.new,
            gained_fields: BTreeMap::new(),
            renames: BTreeMap::new(),
        };
        let mut in_lengths = BTreeSet::new();
        sample.members().iter().for_each(|it| note_lengths(&it.outline.body, &mut in_lengths));
        let mut editor =
            Editor { patch, dice, timers: 0, spare_place: 0, forgets: String::new(), in_lengths };
        for member in sample.members() {
            editor.spare_place = member.base + PLACES / 2;
            editor.machine(member.outline.clone());
        }
        editor.patch
    }

    /// Some text with the new names in place of the old.
    pub fn renamed(&self, text: &str) -> String {
        let mut result = String::new();
        for piece in text.split_inclusive(|it: char| !it.is_alphanumeric()) {
            let word = piece.trim_end_matches(|it: char| !it.is_alphanumeric());
            result += self.renames.get(word).map_or(word, String::as_str);
            result += &piece[word.len()..];
        }
        result
    }
}

/// What stands for an old name in a `was` until all other names have been replaced.
const OLD: &str = "old";

struct Editor {
    patch: Patch,
    dice: Dice,
    timers: usize,
    spare_place: usize,
    /// The attributes by which the earlier version skips what the later has gained.
    forgets: String,
    /// The words in the triggers of timers. A timer whose length is edited along with anything else is
    /// a new one, so those fields keep their names.
    in_lengths: BTreeSet<String>,
}

fn note_lengths(contents: &Contents, words: &mut BTreeSet<String>) {
    for item in &contents.items {
        match item {
            Item::State(state) => note_lengths(&state.contents, words),
            Item::Timer(timer) => {
                let is_gap = |it: char| !it.is_alphanumeric();
                words.extend(timer.trigger.split(is_gap).map(str::to_owned));
            }
            _ => {}
        }
    }
}

impl Editor {
    fn machine(&mut self, mut before: Outline) {
        let mut after = before.clone();
        self.contents(&mut before.body, &mut after.body);
        if let Some(events) = &mut after.events {
            self.dice.shuffle(&mut events.variants);
        }
        if self.patch.needs_context {
            after.attributes += "#[fsm(load)]\n";
        }
        before.attributes += &std::mem::take(&mut self.forgets);
        self.patch.before += &before.text();
        self.patch.after += &self.patch.renamed(&after.text()).replace(&format!("\"{OLD}"), "\"");
    }

    fn contents(&mut self, before: &mut Contents, after: &mut Contents) {
        for pair in before.items.iter_mut().zip(&mut after.items) {
            match pair {
                (Item::State(before), Item::State(after)) => self.state(before, after),
                (Item::History(before), Item::History(after)) => {
                    self.rename(&before.name, &mut before.text, &mut after.text);
                }
                (Item::Timer(before), Item::Timer(after)) => self.timer(before, after),
                _ => {}
            }
        }
        let first = after.items.iter().position(|it| matches!(it, Item::State(_)));
        let first = first.filter(|_| !after.is_order_free).map(|at| after.items.remove(at));
        if after.is_choice && self.dice.percent(40) {
            self.spare_place += 1;
            after.items.push(Item::Other(format!("state S{};", self.spare_place)));
        }
        // A state that has finished is owed a `done` that would now win, so those keep their order.
        let is_done = |it: &&mut Item| matches!(it, Item::Done(_));
        let dones = Vec::from_iter(after.items.iter_mut().filter(is_done).map(|it| it.clone()));
        self.dice.shuffle(&mut after.items);
        after.items.iter_mut().filter(is_done).zip(dones).for_each(|(it, done)| *it = done);
        after.items.splice(..0, first);
    }

    fn state(&mut self, before: &mut State, after: &mut State) {
        self.rename(&before.name, &mut before.keywords, &mut after.keywords);
        for (before, after) in before.fields.iter_mut().zip(&mut after.fields) {
            if !self.in_lengths.contains(&before.name) {
                self.rename(&before.name, &mut before.text, &mut after.text);
            }
        }
        if self.dice.percent(15) {
            self.gain_field(after);
        }
        self.contents(&mut before.contents, &mut after.contents);
        if !after.is_final && self.dice.percent(25) {
            self.gain_timer(after);
        }
    }

    /// Now and then gives a part a new first letter, and tells each version of the other's name.
    fn rename(&mut self, name: &str, before: &mut String, after: &mut String) {
        if self.dice.percent(35) {
            let new = format!("{}{}", char::from(name.as_bytes()[0] + 1), &name[1..]);
            before.insert_str(0, &format!("#[fsm(was = \"{new}\")] "));
            after.insert_str(0, &format!("#[fsm(was = \"{OLD}{name}\")] "));
            self.patch.renames.insert(name.to_owned(), new);
        }
    }

    fn timer(&mut self, before: &mut Timer, after: &mut Timer) {
        self.timers += 1;
        before.trigger.insert_str(0, &format!("/// {}\n", self.timers));
        after.trigger.clone_from(&before.trigger);
        if after.guard.as_deref() == Some("") && self.dice.percent(25) {
            after.guard = Some(" if true".to_owned());
        }
    }

    fn gain_field(&mut self, state: &mut State) {
        let (name, value) = (format!("new{}", &state.name[1..]), self.dice.below(1000) as u32);
        let default = self.perhaps_from_context(value.to_string());
        let key = format!("{}.{name}", self.patch.renamed(&state.name));
        let field = Named { text: format!("{name}: u32 = {default}"), name };
        state.fields.insert(self.dice.below(state.fields.len() + 1), field);
        self.forgets += &format!("#[fsm(forget = \"{key}\")]\n");
        self.patch.gained_fields.insert(key, value);
    }

    fn gain_timer(&mut self, state: &mut State) {
        let (keyword, seconds) = (self.dice.pick(&["after", "every"]), Patch::GAINED_SECONDS);
        // A history that lacks a computed timer counts as never recorded.
        let length = match self.patch.needs_context && !state.is_kept && self.dice.percent(50) {
            true => format!("time(core::time::Duration::from_secs(cx.echo({seconds})))"),
            false => format!("{seconds}s"),
        };
        let items = &mut state.contents.items;
        let timer = Item::Other(format!("{keyword} {length} do {{}}"));
        items.insert(self.dice.below(items.len() + 1), timer);
    }

    fn perhaps_from_context(&mut self, value: String) -> String {
        let asks = self.patch.needs_context && self.dice.percent(50);
        if asks { format!("cx.echo({value})") } else { value }
    }
}
