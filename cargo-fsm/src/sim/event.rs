//! An event as it was typed or raised.

use crate::wording::printable;
use fsm_chart::Chart;
use fsm_chart::chart::{EventId, unraw};
use fsm_chart::code::text;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use std::fmt;

#[derive(Clone)]
pub struct Event {
    pub name: String,
    /// `None` for a variant that the machine never names.
    pub variant: Option<EventId>,
    pub payload: Option<Group>,
}

impl Event {
    /// Reads `Name`, `Name(..)` or `Name { .. }`, which is yet to be [known to](Self::known_to) a machine.
    pub fn parse(line: &str) -> Option<Self> {
        let mut trees = line.parse::<TokenStream>().ok()?.into_iter();
        let TokenTree::Ident(name) = trees.next()? else { return None };
        let payload = match trees.next() {
            None => None,
            Some(TokenTree::Group(group)) if group.delimiter() != Delimiter::Bracket => Some(group),
            Some(_) => return None,
        };
        trees.next().is_none().then(|| Self { name: unraw(&name), variant: None, payload })
    }

    pub fn new(name: &Ident, payload: Option<Group>, chart: &Chart) -> Self {
        Self { name: unraw(name), variant: None, payload }.known_to(chart)
    }

    /// The event of the same name in this machine.
    pub fn known_to(self, chart: &Chart) -> Self {
        Self { variant: chart.event_ids().find(|&it| unraw(&chart[it]) == self.name), ..self }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(payload) = &self.payload else { return formatter.write_str(&self.name) };
        let gap = if payload.delimiter() == Delimiter::Brace { " " } else { "" };
        let payload = printable(&text(&TokenTree::from(payload.clone()).into()));
        write!(formatter, "{}{gap}{payload}", self.name)
    }
}
