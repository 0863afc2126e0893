//! Line endings. Machines are formatted with LF, and then get their own endings back.

use super::lexed::Lexed;

pub fn to_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n")
}

/// How the first line ends, unless there is only one.
pub fn first(text: &str) -> Option<&'static str> {
    let (line, _) = text.split_once('\n')?;
    Some(if line.ends_with('\r') { "\r\n" } else { "\n" })
}

/// Ends the lines with `ending`, except that each literal is as it was in the original.
pub fn restore(formatted: &str, original: &str, ending: &str) -> Option<String> {
    if !original.contains('\r') && ending == "\n" {
        return Some(formatted.to_owned());
    }
    let (mut restored, mut passed) = (String::new(), 0);
    let (new, old) = (Lexed::new(formatted)?.verbatim, Lexed::new(original)?.verbatim);
    for (new, old) in new.into_iter().zip(old) {
        if formatted[new.clone()].contains('\n') {
            restored += &formatted[passed..new.start].replace('\n', ending);
            restored += &original[old];
            passed = new.end;
        }
    }
    Some(restored + &formatted[passed..].replace('\n', ending))
}
