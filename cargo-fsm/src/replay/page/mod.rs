//! The page: the diagram, the steps as data, and the script that plays them.

use crate::picture;
use crate::recording::{BODY, Recording};
use html_escape::encode_text as escape;
use serde_json::{Value, json};

const STYLE: &str = include_str!("style.css");
const SCRIPTS: [&str; 8] = [
    include_str!("run.js"),
    include_str!("explain.js"),
    include_str!("diagram.js"),
    include_str!("timeline.js"),
    include_str!("jump.js"),
    include_str!("player.js"),
    include_str!("live.js"),
    include_str!("start.js"),
];

/// With the number of a `run`, the page asks its server for the steps that follow.
pub fn render(recording: &Recording, run: Option<u64>) -> String {
    let chart = &recording.chart;
    let mut data = steps_from(recording, 0);
    (data["chart"], data["run"]) = (json!(chart), json!(run));
    let picture = picture::embedded(chart);
    format!(
        include_str!("page.html"),
        connect = if run.is_some() { "self" } else { "none" },
        machine = escape(&chart.nodes[BODY].name),
        style = STYLE.to_owned() + &picture.style,
        diagram = picture.svg,
        // In JSON a `<` can only be in a string, and without it nothing can end the element.
        data = data.to_string().replace('<', "\\u003c"),
        script = SCRIPTS.join("\n") + &picture.script,
    )
}

/// The steps from an index on, and how they end.
pub fn steps_from(Recording { chart, steps, cut_off }: &Recording, from: usize) -> Value {
    let steps = steps.all();
    let from = from.min(steps.len());
    let unfinished = steps.last().is_some_and(|it| it.is_unfinished(chart));
    json!({ "from": from, "steps": steps[from..], "cutOff": cut_off, "unfinished": unfinished })
}

/// Stands in until the program has written its chart.
pub fn waiting(trouble: Option<String>) -> String {
    format!(include_str!("waiting.html"), trouble = escape(&trouble.unwrap_or_default()))
}
