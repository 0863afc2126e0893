//! The variables that a block leaves in scope. Only a `try` does, so they are found on demand.

use super::flow::Nesting;
use super::survey::Survey;
use super::token::{Kind, Token};
use super::{Binding, Code, PatternFacts, scan};

#[derive(Default)]
pub(super) struct Declarations {
    variables: Vec<Binding>,
    /// The names that the last statement may declare, unless that is a `let` or an item.
    of_last: Option<Vec<String>>,
}

impl Declarations {
    /// Takes account of the pattern of a `let`.
    pub fn add(&mut self, pattern: &[Token]) {
        let pattern = pattern.iter().map(|token| token.tree.clone()).collect();
        self.variables.append(&mut PatternFacts::of_pattern(pattern).bindings);
    }

    /// Takes account of the latest statement, which is given if it is an expression.
    pub fn end_with(&mut self, expression: Option<&[Token]>) {
        self.of_last = expression.map(may_declare);
    }
}

impl Code {
    /// For a block, the variables that its own statements declare.
    pub fn variables(&self) -> Vec<Binding> {
        self.declarations().variables
    }

    /// For a block: whether its last statement may diverge, and declares nothing for some later code.
    pub fn may_end_in_jump(&self, later: &[&Self]) -> bool {
        let is_used = |name: &String| later.iter().any(|code| code.mentions(name));
        self.flow.may_never_end()
            && self.declarations().of_last.is_some_and(|names| !names.iter().any(is_used))
    }

    fn declarations(&self) -> Declarations {
        let (mut survey, mut declarations) = (Survey::default(), Declarations::default());
        let fetched = survey.fetch(self.tokens.clone(), Nesting::default());
        scan::scan(&fetched, &mut survey.calls, false, Some(&mut declarations));
        declarations
    }
}

/// The variables that an expression statement may leave in scope: a macro can declare those that it is
/// given, as `pin!(future)` does.
fn may_declare(statement: &[Token]) -> Vec<String> {
    match statement {
        [.., name, bang, arguments]
            if matches!(bang.kind, Kind::Symbol('!')) && name.word != "bail" =>
        {
            let (mut names, mut open) = (Vec::new(), vec![arguments]);
            while let Some(token) = open.pop() {
                names.extend(matches!(token.kind, Kind::Name).then(|| token.name().to_owned()));
                open.extend(&token.inside);
            }
            names
        }
        _ => Vec::new(),
    }
}
