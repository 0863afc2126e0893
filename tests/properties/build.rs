//! Writes the batch of random charts that the tests compile.

use fsm_random::{Dressing, Events, PHASES, Sample, VARIANTS};
use std::path::Path;
use std::{env, fs};

fn main() {
    let first = setting("FSM_SEED", 0);
    let (mut modules, mut cases) = (String::new(), String::new());
    for seed in first..first + setting("FSM_CHARTS", 20) {
        for dressing in Dressing::ALL {
            let name = format!("{dressing:?}_{seed}").to_lowercase();
            let sample = Sample::with_extras(seed, dressing);
            modules += &format!("mod {name} {{\n{}}}\n", module(&sample));
            cases += &format!("Case::of::<{name}::M>({seed}, Dressing::{dressing:?})");
            if sample.features.serde {
                cases += &format!(".saved::<{name}::M>()");
            }
            if sample.features.crowd {
                cases += &format!(".crowded::<{name}::M>()");
            }
            cases += ",\n";
        }
    }
    let batch = format!("{modules}pub const BATCH: &[Case] = &[\n{cases}];\n");
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("batch.rs"), batch).expect("OUT_DIR is writable");
}

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_or(default, |text| {
        text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number, not `{text}`"))
    })
}

/// The machine, and the `generated!` that gives the tests one way to call any machine.
fn module(sample: &Sample) -> String {
    let features = &sample.features;
    let mut parts = vec![if features.is_async { "async".to_owned() } else { "sync".to_owned() }];
    if features.events != Events::None {
        let ty = if features.events == Events::Existing { "Input" } else { "MEvent" };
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
        "use crate::context::*;\nfsm_core::fsm! {{\n{}}}\ngenerated!({});\n{}",
        sample.source,
        parts.join(", "),
        crowd.unwrap_or_default()
    )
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
