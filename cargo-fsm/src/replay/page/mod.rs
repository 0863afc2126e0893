//! The page: the diagram, the steps as data, and the script that plays them.

use crate::picture;
use crate::recording::{BODY, Recording};
use serde_json::json;

const STYLE: &str = include_str!("style.css");
const SCRIPTS: [&str; 5] = [
    include_str!("run.js"),
    include_str!("explain.js"),
    include_str!("diagram.js"),
    include_str!("timeline.js"),
    include_str!("player.js"),
];

pub fn render(recording: &Recording) -> String {
    let Recording { chart, steps, cut_off } = recording;
    let data = json!({ "chart": chart, "steps": steps, "cutOff": cut_off });
    let picture = picture::embedded(chart);
    format!(
        include_str!("page.html"),
        machine = escape(&chart.nodes[BODY].name),
        style = STYLE.to_owned() + &picture.style,
        diagram = picture.svg,
        // In JSON a `<` can only be in a string, and without it nothing can end the element.
        data = data.to_string().replace('<', "\\u003c"),
        script = SCRIPTS.join("\n") + &picture.script,
    )
}

fn escape(text: &str) -> std::borrow::Cow<'_, str> {
    html_escape::encode_text(text)
}
