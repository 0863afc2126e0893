//! Keeps the manual's comparison of lengths true.

/// Lines and characters of code, leaving out white space, comments, attributes and imports.
fn length<'a>(lines: impl Iterator<Item = &'a str>) -> (usize, usize) {
    let is_code = |line: &&str| {
        !line.is_empty() && !["//", "#[", "use "].iter().any(|start| line.starts_with(start))
    };
    lines.map(str::trim).filter(is_code).fold((0, 0), |(lines, characters), line| {
        (lines + 1, characters + line.split_whitespace().map(str::len).sum::<usize>())
    })
}

#[test]
fn the_manual_gives_the_lengths_of_both_versions() {
    let manual = include_str!("../../../docs/examples.md");
    let fighter =
        [include_str!("../../src/fighter/mod.rs"), include_str!("../../src/attack/mod.rs")];
    for (name, sources, by_hand) in [
        ("fighter, with its attack", &fighter[..], include_str!("by_hand/fighter.rs")),
        ("boar", &[include_str!("../../src/boar/mod.rs")], include_str!("by_hand/boar.rs")),
    ] {
        // The `hooks` line only feeds the timeline, which the hand-written machines do not have.
        let declared = sources.iter().flat_map(|source| crate::machine(source));
        let ours = length(declared.filter(|line| !line.contains("hooks:")));
        let theirs = length(by_hand.lines());
        let row = format!("| {name} | {} | {} | {} | {} |", ours.0, theirs.0, ours.1, theirs.1);
        assert!(manual.contains(&row), "docs/examples.md should have the row\n{row}");
    }
}
