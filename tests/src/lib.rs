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
    checks: "docs/checks.md",
    expansion: "docs/expansion.md",
    language: "docs/language.md",
    order: "docs/order.md",
    runtime: "docs/runtime.md",
    saves: "docs/saves.md",
    statecharts: "docs/statecharts.md",
    tutorial: "docs/tutorial.md",
}
