//! `graph`, `check` and `sim`, run as a user runs them.

mod check;
mod graph;
mod graph_children;
mod graph_excerpts;
mod graph_svg;
mod manual;
mod process;
mod renderers;
mod sim;
mod sim_children;
mod sim_choices;
mod sim_errors;
mod sim_scripts;
mod sim_waiting;
mod sources;
mod support;
#[cfg(unix)]
mod terminal;
