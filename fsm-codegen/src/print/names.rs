//! Names for what the macro adds: functions, locals, transitions, slots and private types.

use super::printer::Printer;
use super::tokens::{concat, ident, number, primitive, suffixed};
use crate::layout::{CellId, ClassId, FieldId, Layout, Owner, Reach, RegionId, Slot, runner_of};
use crate::program::{Call, Cue, Gain, Job, Local, Notice, Request, Route, Tail};
use fsm_chart::Chart;
use fsm_chart::chart::{HistoryId, StateId, TransitionId, unraw};
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

/// Something that has a name which no other may share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Job(Job),
    Local(Local),
    Slot(Slot),
    Transition(TransitionId),
}

#[derive(Default)]
struct Given {
    by_key: HashMap<Key, Ident>,
    taken: HashSet<String>,
    /// Those that need a declaration, in order of first use.
    slots: Vec<Slot>,
    transitions: Vec<TransitionId>,
}

pub struct Names {
    given: RefCell<Given>,
    /// The enum of each cell, and that of each region's tips.
    cells: Vec<Ident>,
    tips: Vec<Ident>,
}

impl Names {
    pub fn new(layout: &Layout<'_>) -> Self {
        let chart = layout.chart;
        let private = |kind: &str| ident(&format!("__{}{kind}", unraw(&chart.name)));
        let is_flat = chart.states.iter().all(|state| state.depth <= 1);
        let mut tips = vec![if is_flat { suffixed(&chart.name, "State") } else { private("Leaf") }];
        for region in layout.regions.ids().skip(1) {
            tips.push(private(&format!("_{}", region_name(layout, region))));
        }
        let mut cells = Vec::new();
        for cell in layout.cells.ids().map(|id| &layout.cells[id]) {
            cells.push(match cell.owner {
                Some(owner) => private(&format!("In_{}", state_name(chart, owner))),
                None if !cell.has_data() => tips[cell.region.0].clone(),
                None if cell.region == RegionId::BODY => private("Data"),
                None => private(&format!("Data_{}", region_name(layout, cell.region))),
            });
        }
        Self { given: RefCell::default(), cells, tips }
    }

    pub fn cell(&self, cell: CellId) -> &Ident {
        &self.cells[cell.0]
    }

    pub fn tips(&self, region: RegionId) -> &Ident {
        &self.tips[region.0]
    }

    fn give(&self, key: Key, wanted: &dyn Fn() -> String) -> Ident {
        if let Some(known) = self.given.borrow().by_key.get(&key) {
            return known.clone();
        }
        let wanted = wanted();
        let given = &mut *self.given.borrow_mut();
        let (mut name, mut count) = (wanted.clone(), 1);
        while !given.taken.insert(name.clone()) {
            count += 1;
            name = format!("{wanted}_{count}");
        }
        match key {
            Key::Slot(slot) => given.slots.push(slot),
            Key::Transition(id) => given.transitions.push(id),
            Key::Job(_) | Key::Local(_) => {}
        }
        given.by_key.entry(key).or_insert(ident(&name)).clone()
    }
}

pub fn private_type(p: &Printer<'_>, kind: &str) -> Ident {
    ident(&format!("__{}{kind}", unraw(&p.name)))
}

pub fn state_name(chart: &Chart, state: StateId) -> String {
    if state == StateId::ROOT { "machine".to_owned() } else { unraw(&chart[state].name) }
}

fn region_name(layout: &Layout<'_>, region: RegionId) -> String {
    state_name(layout.chart, layout.regions[region].top)
}

/// The struct's field for a region.
pub fn region_field(p: &Printer<'_>, region: RegionId) -> Ident {
    match region {
        RegionId::BODY => ident("state"),
        _ => ident(&format!("region_{}", region_name(p.layout, region))),
    }
}

/// The struct's field for what a history records of its own region, or of one inside.
pub fn history_field(p: &Printer<'_>, history: HistoryId, inner: Option<RegionId>) -> Ident {
    let name = unraw(&p.chart[history].name);
    match inner {
        None => ident(&format!("history_{name}")),
        Some(region) => ident(&format!("memory_{name}_{}", region_name(p.layout, region))),
    }
}

/// A word for a state, such as `in_Patrol`.
pub fn about(p: &Printer<'_>, word: &str, state: StateId) -> Ident {
    ident(&format!("{word}_{}", state_name(p.chart, state)))
}

/// Such as `Walk_on_Hit_to_Stand`.
pub fn describe(chart: &Chart, id: TransitionId) -> String {
    if let Some(state) = runner_of(chart, id) {
        return format!("child_of_{}", state_name(chart, state));
    }
    let transition = &chart[id];
    let mut name = format!("{}_{}", state_name(chart, transition.source), transition.keyword());
    if let Some((_, event)) =
        transition.trigger.patterns().first().and_then(|it| it.variant.as_ref())
    {
        name += &format!("_{}", unraw(event));
    }
    if let Some(target) = transition.targets.first() {
        name += &format!("_to_{}", unraw(&target.name));
    }
    name
}

/// Such as `to_Stand`, with its place in its choice if it has one.
pub fn outcome_name(chart: &Chart, id: TransitionId) -> String {
    let target = chart[id].targets.first();
    let name = target.map_or_else(|| "staying".to_owned(), |it| format!("to_{}", unraw(&it.name)));
    if chart[id].case.is_none() { name } else { format!("{name}_{}", id.0 - chart[id].head.0 + 1) }
}

pub fn transition_variant(p: &Printer<'_>, id: TransitionId) -> Ident {
    p.names.give(Key::Transition(id), &|| describe(p.chart, id))
}

pub fn transition(p: &Printer<'_>, id: Option<TransitionId>) -> TokenStream {
    let variant = id.map_or_else(|| ident("None"), |id| transition_variant(p, id));
    let name = private_type(p, "Transition");
    quote!(#name::#variant)
}

/// Transitions are numbered in written order, with room before each for the children that are written there.
fn discriminant(p: &Printer<'_>, id: TransitionId) -> usize {
    let runners = &p.layout.needs.runners;
    let (before, place) = match runner_of(p.chart, id) {
        Some(state) => {
            let run = p.chart[state].run.as_ref();
            (run.map_or(0, |run| run.transitions_before), runners.partition_point(|&it| it < state))
        }
        None => (id.0, runners.len()),
    };
    before * (runners.len() + 1) + place
}

/// A transition's place in `State::transitions`.
pub fn transition_index(p: &Printer<'_>, transition: &TokenStream) -> TokenStream {
    let (usize, needs) = (primitive("usize"), &p.layout.needs);
    let stride = needs.children().then(|| number(needs.runners.len() + 1)).map(|it| quote!(/ #it));
    quote!(#transition as #usize #stride)
}

/// The transitions that the code names.
pub fn transition_enum(p: &Printer<'_>) -> TokenStream {
    let named =
        fsm_chart::sorted(p.names.given.borrow().transitions.clone(), |&id| discriminant(p, id));
    if named.is_empty() {
        return TokenStream::new();
    }
    let mut variants = Vec::new();
    for id in named {
        let (variant, index) = (transition_variant(p, id), number(discriminant(p, id)));
        variants.push(quote!(#variant = #index,));
    }
    let (cfg, name, variants) = (&p.cfg, private_type(p, "Transition"), concat(variants));
    let derives = quote!(
        ::core::clone::Clone,
        ::core::marker::Copy,
        ::core::cmp::PartialEq,
        ::core::cmp::PartialOrd
    );
    quote!(#cfg #[derive(#derives)] enum #name { #variants None })
}

/// The constant for a slot's index.
pub fn slot(p: &Printer<'_>, slot: Slot) -> TokenStream {
    let name = p.names.give(Key::Slot(slot), &|| format!("__{}", slot_name(p.chart, slot)));
    quote!(Self::#name)
}

pub fn slot_name(chart: &Chart, slot: Slot) -> String {
    match slot.owner {
        _ if slot.is_aside => {
            format!("kept_{}", slot_name(chart, Slot { is_aside: false, ..slot }))
        }
        Owner::Timer(id) => describe(chart, id),
        Owner::Period(id) => format!("period_of_{}", describe(chart, id)),
        Owner::Done(state) => format!("done_of_{}", state_name(chart, state)),
        Owner::Stopwatch(state) => format!("age_of_{}", state_name(chart, state)),
        Owner::Debts(state) => format!("debts_of_{}", state_name(chart, state)),
        Owner::Told(id) => format!("told_of_{}", describe(chart, id)),
        Owner::Mark(state) => format!("mark_of_{}", state_name(chart, state)),
    }
}

pub fn slot_constants(p: &Printer<'_>) -> TokenStream {
    let (given, usize, mut constants) = (p.names.given.borrow(), primitive("usize"), Vec::new());
    for &slot in &given.slots {
        let (name, index) = (&given.by_key[&Key::Slot(slot)], number(slot.index));
        constants.push(quote!(const #name: #usize = #index;));
    }
    concat(constants)
}

pub fn job(p: &Printer<'_>, job: Job) -> Ident {
    p.names.give(Key::Job(job), &|| format!("__{}", job_name(p.layout, job)))
}

pub fn job_name(layout: &Layout<'_>, job: Job) -> String {
    let chart = layout.chart;
    let of = |word: &str, state| format!("{word}_{}", state_name(chart, state));
    let call = |call| match call {
        Call::Launch => "launch".to_owned(),
        Call::LaunchIn => "launch_in".to_owned(),
        Call::PlaceIn => "fill_in".to_owned(),
        Call::Handle => "handle".to_owned(),
        Call::Frame(phase) => chart.hook_name(phase),
        Call::Gain(Gain::Timer(id)) => format!("gain_{}", describe(chart, id)),
        Call::Gain(Gain::Child(state)) => of("gain_child_of", state),
        Call::Gain(Gain::InChild(state)) => of("load_child_of", state),
        Call::Goto => "goto".to_owned(),
        Call::Wait => "wait".to_owned(),
        Call::Leave => "leave".to_owned(),
        Call::AsChild(Request::Hooks(_)) => "hooks_for_parent".to_owned(),
        Call::AsChild(request) => {
            format!("{}_for_parent", super::parent::kind(request).to_string().to_lowercase())
        }
    };
    let cue = |cue| match cue {
        Cue::Always => "always".to_owned(),
        Cue::Catch => "catch".to_owned(),
        Cue::Event(ClassId::REST) => "on_event".to_owned(),
        Cue::Event(class) => format!("on_{}", unraw(&chart[layout.classes[class].events[0]])),
    };
    let tail = |word: &str, tail| match tail {
        Tail::Initial(state) => of(&format!("{word}_initial"), state),
        Tail::History(history) => format!("{word}_{}", unraw(&chart[history].name)),
    };
    match job {
        Job::Entry(it) => call(it),
        Job::Work(it) => format!("run_{}", call(it)),
        Job::Step(it) => cue(it),
        Job::Raised(class) => format!("raised_{}", cue(Cue::Event(class))),
        Job::From(state, it) => format!("{}_{}", state_name(chart, state), cue(it)),
        Job::AlwaysWithin(state) => of("always_within", state),
        Job::Done(state) => format!("{}_done", state_name(chart, state)),
        Job::Select(region, it) => format!("select_{}_{}", region_name(layout, region), cue(it)),
        Job::Part { cue: it, region, .. } => {
            format!("{}_in_{}", cue(it), region_name(layout, region))
        }
        Job::Act(id) => format!("act_{}", describe(chart, id)),
        Job::Fire(id) => format!("fire_{}", describe(chart, id)),
        Job::Poll(id) => format!("poll_{}", describe(chart, id)),
        Job::Restart(id) => format!("start_{}", describe(chart, id)),
        Job::Recover => "recover".to_owned(),
        Job::Catch => "catch".to_owned(),
        Job::Exit(state) => of("exit", state),
        Job::ExitInside(state) => of("exit_inside", state),
        Job::RememberInside(state) => of("remember_inside", state),
        Job::VacateRegions(state) => of("vacate_inside", state),
        Job::CloseRegions(state) => of("close_inside", state),
        Job::Recall(history) => tail("recall", Tail::History(history)),
        Job::Place(it) => tail("place", it),
        Job::Descend(it) => tail("enter", it),
        Job::Fill(state, None) => of("fill", state),
        Job::Fill(state, Some(Route::Initial(outer))) => {
            tail(&of("fill", state), Tail::Initial(outer))
        }
        Job::Fill(state, Some(Route::Default(it))) => tail(&of("fill", state), Tail::History(it)),
        Job::Default(field) => format!("default_{}", field_name(chart, field)),
        Job::Gained(field) => format!("gain_{}", field_name(chart, field)),
        Job::Enter(state) => of("enter", state),
        Job::PutAside(history) => tail("put_aside_in", Tail::History(history)),
        Job::Resume(state) => of("resume", state),
        Job::Forget(history) => tail("forget", Tail::History(history)),
        Job::Child(state) => of("child_of", state),
        Job::Forward(state) => of("forward_in", state),
        Job::SettleChildren => "settle_children".to_owned(),
        Job::Retry(state) => of("settle_in", state),
        Job::DoneOfChild => "deliver_done".to_owned(),
        Job::DonesOfChildren => "deliver_each_done".to_owned(),
        Job::Expire => "expire".to_owned(),
        Job::TellTime => "tell_time".to_owned(),
        Job::FireDue => "fire_due".to_owned(),
        Job::Polling => "poll".to_owned(),
        Job::UpdateHooks => "update_hooks".to_owned(),
        Job::Lapse { is_outlasted: true } => "count_down".to_owned(),
        Job::Lapse { is_outlasted: false } => "pass".to_owned(),
        Job::Tell(notice) => format!("tell_{}", hook_name(notice)),
        Job::Begin => "place_first".to_owned(),
        Job::BeginWanted => "place_wanted".to_owned(),
        Job::New => "new".to_owned(),
        Job::Deliver => "deliver".to_owned(),
        Job::Offer => "offer".to_owned(),
        Job::Settle => "settle".to_owned(),
        Job::Race => "race".to_owned(),
        Job::Mend => "mend".to_owned(),
        Job::Outlasts => "timers_outlast".to_owned(),
        Job::PassQuietly => "pass_unless_due".to_owned(),
        Job::Advance => "advance".to_owned(),
        Job::CatchUp => "catch_up".to_owned(),
        Job::NextDue => "next_due".to_owned(),
        Job::EachTimer => "each_timer".to_owned(),
    }
}

pub fn hook_name(notice: Notice) -> &'static str {
    match notice {
        Notice::Enter => "on_enter",
        Notice::Exit => "on_exit",
        Notice::Resume => "on_resume",
        Notice::Trigger => "on_trigger",
        Notice::Transition => "on_transition",
        Notice::Unhandled => "on_unhandled",
        Notice::Guard => "on_guard",
        Notice::Deferral => "on_deferral",
        Notice::Time => "on_time",
    }
}

pub fn field_name(chart: &Chart, field: FieldId) -> String {
    format!("{}_{}", state_name(chart, field.0), unraw(&field.get(chart).name))
}

pub fn local(p: &Printer<'_>, local: Local) -> Ident {
    use Local::*;
    let wanted = || format!("__{}", local_name(p.layout, local));
    match local {
        FieldMut(field) => self::local(p, FieldRef(field)),
        // These are made of the user's names, so two of them may want the same one.
        Field(_) | FieldRef(_) | Held(_) | Chosen(_) | Asked(_) | Turn(..) | Exited(_)
        | Touched(_) | Reset(_) | IsThere(_) | Carried(_) | Future(_) | FirstLength(_) => {
            p.names.give(Key::Local(local), &wanted)
        }
        _ => ident(&wanted()),
    }
}

pub fn local_name(layout: &Layout<'_>, local: Local) -> String {
    let (chart, region) = (layout.chart, |it| region_name(layout, it));
    let reach = |reach| match reach {
        Reach::Region(it) => region(it),
        Reach::Inside(parallel) => format!("regions_of_{}", state_name(chart, parallel)),
    };
    match local {
        Local::Event | Local::LentEvent | Local::SharedEvent | Local::LentSharedEvent => "event",
        Local::Next => "next",
        Local::Error => "error",
        Local::Reset(id) => return format!("resets_{}", describe(chart, id)),
        Local::IsThere(id) => return format!("needless_{}", describe(chart, id)),
        Local::Carried(id) => return format!("bound_by_{}", describe(chart, id)),
        Local::EventName => "name",
        Local::Deferral => "deferral",
        Local::Limit => "limit",
        Local::Dt => "dt",
        Local::Nanos => "nanos",
        Local::Left => "left",
        Local::Length => "length",
        Local::FirstLength(id) => return format!("length_of_{}", describe(chart, id)),
        Local::Machine => "machine",
        Local::Wanted => "wanted",
        Local::Count => "count",
        Local::Due => "due",
        Local::Visit => "visit",
        Local::Outcome => "outcome",
        Local::Step => "step",
        Local::Sequel => "steps",
        Local::Fired => "fired",
        Local::Flag => "flag",
        Local::IsResumed => "is_resumed",
        Local::Request(_) | Local::LoadedChild(_) => "request",
        Local::Reply => "reply",
        Local::Baton => "baton",
        Local::Debts => "debts",
        Local::Winner => "winner",
        Local::Future(id) => return format!("future_of_{}", describe(chart, id)),
        Local::State => "state",
        Local::Tip(it) if layout.needs.loans || !layout.needs.entrants.is_empty() => {
            return format!("tip_of_{}", region(it));
        }
        Local::Tip(_) => "tip",
        Local::Inner(_) => "inner",
        Local::First => "first",
        Local::Trigger => "trigger",
        Local::Described => "transition",
        Local::Unhandled => "unhandled",
        Local::Holds => "holds",
        Local::Report => "report",
        Local::Raised { event, serial, .. } => {
            let count = if serial > 1 { format!("_{serial}") } else { String::new() };
            return format!("raised_{}{count}", unraw(&chart[event]));
        }
        Local::Field(field) => return field_name(chart, field),
        Local::FieldRef(field) | Local::FieldMut(field) => {
            return format!("ref_{}", field_name(chart, field));
        }
        Local::Held(field) => return format!("held_{}", field_name(chart, field)),
        Local::Chosen(it) => return format!("chosen_in_{}", region(it)),
        Local::Asked(it) => return format!("asked_{}", region(it)),
        Local::Turn(it, asker) => return format!("{}_asked_for_{}", region(it), region(asker)),
        Local::Exited(it) => return format!("leaves_{}", reach(it)),
        Local::Touched(it) => return format!("moves_in_{}", reach(it)),
    }
    .to_owned()
}

/// A parameter of a public method. The block around those methods keeps constants from capturing it.
pub fn parameter(p: &Printer<'_>, wanted: &str) -> Ident {
    let mut name = wanted.to_owned();
    while p.context.iter().any(|it| it.key == name) {
        name.push('_');
    }
    ident(&name)
}
