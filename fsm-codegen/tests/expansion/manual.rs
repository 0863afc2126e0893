//! In the manual, each `rs` block is an excerpt from the expansion of the `rust` block before it.
//! A line `// ..` stands for code that is left out.

use super::{expand, formatted, input_of, read};

/// Line breaks, and the commas that come with them, depend on the formatter's version.
fn without_layout(code: &str) -> String {
    code.chars().filter(|&c| !c.is_whitespace() && c != ',').collect()
}

#[test]
fn excerpts_are_current() {
    check_excerpts("../docs/expansion.md");
    check_excerpts("../docs/architecture.md");
}

fn check_excerpts(path: &str) {
    let page = read(path);
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let (mut expansion, mut excerpts) = (String::new(), 0);
    for (language, code) in blocks {
        match language {
            "rust" => expansion = formatted(expand(input_of(code))),
            "rs" => {
                let mut rest = without_layout(&expansion);
                for piece in code.split("// ..") {
                    let Some((_, after)) = rest.split_once(&without_layout(piece)) else {
                        panic!("{expansion}\ndoes not have this, from {path}:\n{piece}");
                    };
                    rest = after.to_owned();
                }
                excerpts += 1;
            }
            _ => {}
        }
    }
    assert!(excerpts > 0);
}
