//! Writes the batch of random charts that the tests compile.

use fsm_random::{Dressing, Events, Family, PHASES, Patch, Sample, VARIANTS};
use std::path::Path;
use std::{env, fs};

/// A family is several machines, so there is one of each kind for this many seeds of lone charts.
const CHARTS_PER_FAMILY: u64 = 10;

/// About half of these have a cycle after all, and settle as the others do.
const DIRECT_PER_SEED: u64 = 2;

fn main() {
    let (first, charts) = (setting("FSM_SEED", 0), setting("FSM_CHARTS", 20));
    let families = first..first + setting("FSM_FAMILIES", charts.div_ceil(CHARTS_PER_FAMILY));
    let mut batch = Batch::default();
    for seed in first..first + charts {
        for dressing in Dressing::ALL {
            let recipe = format!("Recipe::Alone({seed}, Dressing::{dressing:?})");
            batch.add(
                &format!("{dressing:?}_{seed}"),
                &recipe,
                seed,
                &Sample::with_extras(seed, dressing),
            );
        }
    }
    for seed in families.clone() {
        let direct = (0..DIRECT_PER_SEED).map(|at| (seed * DIRECT_PER_SEED + at, Family::Direct));
        let others = [(seed, Family::Inlinable), (seed, Family::Free)];
        for (seed, family) in others.into_iter().chain(direct) {
            let recipe = format!("Recipe::Parent({seed}, Family::{family:?})");
            batch.add(
                &format!("{family:?}_{seed}"),
                &recipe,
                seed,
                &Sample::with_children(seed, family),
            );
        }
    }
    let Batch { modules, cases } = batch;
    let batch = format!(
        "{modules}pub const BATCH: &[Case] = &[\n{cases}];\npub const FAMILY_SEEDS: Range<u64> = {families:?};\n"
    );
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("batch.rs"), batch).expect("OUT_DIR is writable");
}

#[derive(Default)]
struct Batch {
    modules: String,
    cases: String,
}

impl Batch {
    fn add(&mut self, name: &str, recipe: &str, seed: u64, sample: &Sample) {
        let name = name.to_lowercase();
        let patch = sample.features.serde.then(|| Patch::new(sample, seed));
        let source = patch.as_ref().map_or_else(|| sample.whole_source(), |it| it.before.clone());
        self.modules += &format!("mod {name} {{\n{}}}\n", module(sample, &source));
        self.cases += &format!("Case::of::<{name}::M>({recipe})");
        let features = &sample.features;
        let abilities = [
            ("saved", features.serde),
            ("crowded", features.crowd),
            ("cloned", features.family.is_some()),
        ];
        for (ability, _) in abilities.into_iter().filter(|it| it.1) {
            self.cases += &format!(".{ability}::<{name}::M>()");
        }
        if let Some(patch) = &patch {
            self.modules += &format!("mod {name}_patched {{\n{}}}\n", patched(sample, patch));
            self.cases += &format!(".patched::<{name}::M, {name}_patched::M>()");
        }
        if let Some(inlined) = sample.inlined() {
            let module = module(&inlined, &inlined.source);
            self.modules += &format!("mod {name}_inlined {{\n{module}}}\n");
            self.cases += &format!(".inlined::<{name}_inlined::M>()");
        }
        self.cases += ",\n";
    }
}

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_or(default, |text| {
        text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number, not `{text}`"))
    })
}

/// The machine, and the `generated!` that gives the tests one way to call any machine.
fn module(sample: &Sample, source: &str) -> String {
    let features = &sample.features;
    let mut parts = vec![if features.is_async { "async".to_owned() } else { "sync".to_owned() }];
    if features.events != Events::None {
        let ty = match features.events {
            Events::Existing => "Input",
            Events::Cloned => "Message",
            _ => "MEvent",
        };
        let variants = (0..VARIANTS.len())
            .map(|variant| format!("{ty}::{}", features.events.carrying(variant, "payload")));
        let payload = if features.events == Events::Plain { "_payload" } else { "payload" };
        parts.push(format!("events {payload} [{}]", variants.collect::<Vec<_>>().join(", ")));
    }
    if features.phases {
        parts.push(format!("phases [{}]", PHASES.map(|phase| format!("try_{phase}")).join(", ")));
    }
    if sample.has_goto {
        parts.push("goto try_goto".to_owned());
    }
    if features.extras.resume {
        parts.push("resume try_resume".to_owned());
    }
    if features.has_awaits() {
        parts.push("wait wait".to_owned());
    }
    if features.extras.new {
        parts.push("new new".to_owned());
    }
    if features.extras.elapsed {
        parts.push("ages elapsed".to_owned());
    }
    if features.extras.start_in {
        parts.push(format!("targets number [{}]", targets(sample).join(", ")));
    }
    let twins = PHASES.iter().filter(|_| features.phases).map(|phase| format!(", {phase}_all"));
    let crowd =
        features.crowd.then(|| format!("crowd!(update_all{});\n", String::from_iter(twins)));
    format!(
        "use crate::context::*;\nfsm_core::fsm! {{\n{source}}}\ngenerated!({});\n{}{}",
        parts.join(", "),
        String::from_iter(sample.members().into_iter().map(member)),
        crowd.unwrap_or_default()
    )
}

/// The machine after a patch, and the `patched!` that loads it.
fn patched(sample: &Sample, patch: &Patch) -> String {
    let members = patch.renamed(&String::from_iter(sample.members().into_iter().map(member)));
    let means = match (patch.needs_context, sample.features.is_async) {
        (false, _) => "",
        (true, false) => "sync",
        (true, true) => "async",
    };
    let source = &patch.after;
    format!("use crate::context::*;\nfsm_core::fsm! {{\n{source}}}\npatched!({means});\n{members}")
}

/// For each state that takes arguments, its place and the target that counts up from `number`.
fn targets(sample: &Sample) -> Vec<String> {
    let argument = |(at, &is_counted): (usize, &bool)| {
        let number = if at == 0 { "number".to_owned() } else { format!("number + {at}") };
        if is_counted { format!("Token::new({number})") } else { number }
    };
    let states = sample.parameters.iter().enumerate().filter(|it| !it.1.is_empty());
    let targets = states.map(|(place, parameters)| {
        let arguments = Vec::from_iter(parameters.iter().enumerate().map(argument));
        format!("{place} => MTarget::S{place}({})", arguments.join(", "))
    });
    targets.collect()
}

/// The `member!` of one machine, and the conversion to its events if it is a child with its own.
fn member(sample: &Sample) -> String {
    let (name, events) = (sample.name(), sample.features.events);
    let children = sample.children.iter();
    let children = children
        .map(|it| format!(", {name}State::S{} => {name}Fields {{ {} }}", it.state, it.name));
    let mut text = format!("member!({name}{});\n", String::from_iter(children));
    if sample.features.is_child && events != Events::Cloned {
        let arms = (0..VARIANTS.len()).map(|variant| {
            let payload = if events.has_payload(variant) { "payload" } else { "_" };
            let (from, to) =
                (Events::Cloned.carrying(variant, payload), events.carrying(variant, payload));
            format!("Message::{from} => Self::{to},")
        });
        let from = format!(
            "fn from(it: Message) -> Self {{ match it {{ {} }} }}",
            String::from_iter(arms)
        );
        text += &format!("impl From<Message> for {name}Event {{ {from} }}\n");
    }
    text
}
