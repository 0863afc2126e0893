//! What is assumed of a macro from its name.

#[derive(Clone, Copy)]
pub(super) struct Macro {
    pub ending: Ending,
    pub arguments: Arguments,
}

#[derive(Clone, Copy)]
pub(super) enum Ending {
    /// It comes back, declares nothing, and hides no `return`, `?` or `.await`.
    Returns,
    Panics,
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) enum Arguments {
    /// Expressions, of which the one at this index is a format string.
    Format(usize),
    /// Expressions, all of which it evaluates.
    Expressions,
    /// An expression, a pattern and perhaps a guard.
    Matches,
    /// It may use any of them, or none.
    Unknown,
}

impl Macro {
    pub fn named(name: &str) -> Self {
        let (ending, arguments) = match name {
            "print" | "println" | "eprint" | "eprintln" | "format" | "format_args" => {
                (Ending::Returns, Arguments::Format(0))
            }
            "assert" | "debug_assert" | "write" | "writeln" => {
                (Ending::Returns, Arguments::Format(1))
            }
            "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => {
                (Ending::Returns, Arguments::Format(2))
            }
            "panic" | "todo" | "unimplemented" | "unreachable" => {
                (Ending::Panics, Arguments::Format(0))
            }
            "dbg" | "pin" | "vec" => (Ending::Returns, Arguments::Expressions),
            "matches" => (Ending::Returns, Arguments::Matches),
            "cfg" | "compile_error" | "concat" | "env" | "file" | "include_bytes"
            | "include_str" | "line" | "module_path" | "trace" | "debug" | "info" | "warn"
            | "error" => (Ending::Returns, Arguments::Unknown),
            _ => (Ending::Unknown, Arguments::Unknown),
        };
        Self { ending, arguments }
    }
}
