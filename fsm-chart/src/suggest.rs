//! "Did you mean".

/// Comparing longer names costs more than it could tell.
const LONGEST_NAME: usize = 64;

/// The known name that `written` is most likely a slip for. Of equals it is the first.
pub(crate) fn closest<'a>(
    written: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let written = fold(written);
    let length = written.chars().count();
    if length > LONGEST_NAME {
        return None;
    }
    let tolerance = if length > 1 { length.max(3).div_ceil(4).max(length / 3) } else { 0 };
    let distance = |name: &str| {
        let name = fold(name);
        let gap = name.chars().count().abs_diff(length);
        let edits = if gap > tolerance { gap } else { strsim::osa_distance(&written, &name) };
        // `Stun` for `Stunned`, or the reverse.
        let is_stem = written.len().min(name.len()) >= 4
            && (name.starts_with(&written) || written.starts_with(&name));
        (edits <= tolerance || is_stem).then_some(edits)
    };
    let near = known.into_iter().filter_map(|name| Some((distance(name)?, name)));
    near.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}

/// The question to ask about a name.
pub(crate) fn did_you_mean(name: &str) -> String {
    format!("did you mean `{name}`?")
}

/// Names in backticks, such as "`a`, `b` and `c`". A long list is cut short.
pub(crate) fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 24;
    let mut names: Vec<_> = names.into_iter().take(SHOWN + 1).map(|it| format!("`{it}`")).collect();
    if let Some(overflow) = names.get_mut(SHOWN) {
        "more".clone_into(overflow);
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// Makes `saw_player` and `SawPlayer` alike.
fn fold(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}
