//! Compiles and runs the Rust in the README and the manual, as doctests.

macro_rules! pages {
    ($($module:ident: $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../", $path))]
        mod $module {}
    )*};
}

pages! {
    readme: "README.md",
    architecture: "docs/architecture.md",
    cfg: "docs/cfg.md",
    checks: "docs/checks.md",
    children: "docs/children.md",
    coverage: "docs/coverage.md",
    expansion: "docs/expansion.md",
    failing: "docs/failing.md",
    language: "docs/language.md",
    order: "docs/order.md",
    patterns: "docs/patterns.md",
    runtime: "docs/runtime.md",
    saves: "docs/saves.md",
    starting: "docs/starting.md",
    statecharts: "docs/statecharts.md",
    transitions: "docs/transitions.md",
    tutorial: "docs/tutorial.md",
}
