//! A random chart as pieces of text that a patch can still rearrange.

/// One machine.
#[derive(Clone)]
pub struct Outline {
    /// Its attributes, each on a line.
    pub attributes: String,
    /// All from `pub` to the end of the context.
    pub head: String,
    pub events: Option<EventList>,
    /// The other declarations.
    pub declarations: Vec<String>,
    pub body: Contents,
}

#[derive(Clone)]
pub struct EventList {
    pub derives: String,
    pub variants: Vec<String>,
}

/// What is between the braces of a state or a machine.
#[derive(Clone, Default)]
pub struct Contents {
    pub items: Vec<Item>,
    /// Whether any child could be the first, and the chart would still compile.
    pub is_order_free: bool,
    /// Whether exactly one child is active at a time.
    pub is_choice: bool,
}

#[derive(Clone)]
pub enum Item {
    State(State),
    History(Named),
    Timer(Timer),
    Done(String),
    Other(String),
}

/// A state's field or a history.
#[derive(Clone)]
pub struct Named {
    pub name: String,
    /// All of it, with the name.
    pub text: String,
}

#[derive(Clone, Default)]
pub struct State {
    /// Its attributes and keywords.
    pub keywords: String,
    pub name: String,
    pub is_final: bool,
    /// Whether a history puts its data aside.
    pub is_kept: bool,
    pub fields: Vec<Named>,
    pub contents: Contents,
}

/// An `after`, an `every` or a `when .. for`.
#[derive(Clone)]
pub struct Timer {
    /// All before its guard.
    pub trigger: String,
    /// Its guard with the `if`, which may be empty. A `when` cannot have one.
    pub guard: Option<String>,
    pub sequel: String,
}

impl Outline {
    pub fn text(&self) -> String {
        let events = self.events.iter().map(|EventList { derives, variants }| {
            format!("#[derive({derives})]\nevents {{ {} }}", variants.join(", "))
        });
        let lines = events.chain(self.declarations.clone()).chain([self.body.text()]);
        format!("{}{}{}\n", self.attributes, self.head, braced(&Vec::from_iter(lines).join("\n")))
    }
}

impl Contents {
    pub fn text(&self) -> String {
        Vec::from_iter(self.items.iter().map(Item::text)).join("\n")
    }
}

impl Item {
    fn text(&self) -> String {
        match self {
            Self::State(State { keywords, name, fields, contents, .. }) => {
                let fields = Vec::from_iter(fields.iter().map(|it| it.text.clone()));
                format!("{keywords} {name}{}{}", parenthesized(&fields), braced(&contents.text()))
            }
            Self::Timer(Timer { trigger, guard, sequel }) => {
                format!("{trigger}{}{sequel}", guard.as_deref().unwrap_or_default())
            }
            Self::History(Named { text, .. }) | Self::Done(text) | Self::Other(text) => {
                text.clone()
            }
        }
    }
}

fn braced(items: &str) -> String {
    if items.is_empty() {
        return ";".to_owned();
    }
    format!(" {{\n    {}\n}}", items.replace('\n', "\n    "))
}

pub fn parenthesized(list: &[String]) -> String {
    if list.is_empty() { String::new() } else { format!("({})", list.join(", ")) }
}
