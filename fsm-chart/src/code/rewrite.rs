//! Fits user code for the place where it is pasted.

use super::scan::Move;
use super::survey::Survey;
use super::{Call, Code, Intrinsic, Return, reassemble};
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use std::ops::Range;

/// Gives what stands in for the word of a `return`, which has this span, unless it is to stay.
type Leave<'a> = &'a dyn Fn(Return, Span) -> Option<TokenStream>;

/// Goes through the tokens in the order in which the scanner counted them.
struct Rewriter<'a> {
    code: &'a Code,
    leave: Option<Leave<'a>>,
    replace: &'a dyn Fn(usize, &Call) -> TokenStream,
    before_move: Option<&'a TokenStream>,
    /// How many tokens have been passed.
    position: usize,
    next_call: usize,
    /// The closures that are still to be wrapped.
    moves: &'a [Range<usize>],
}

impl Code {
    /// The tokens with each intrinsic replaced, innermost first. `replace` gets the call's index in
    /// [`calls`](Self::calls), and the call with its arguments already rewritten.
    ///
    /// Given `leave`, it says what becomes of each `return`.
    ///
    /// Given `before_move`, each `move` closure or `async move` block that has a `raise!` is put in
    /// a block that starts with those statements. Where the closure is made once and no `raise!`
    /// follows it, or an unknown macro holds it, that block is put round the whole code instead.
    pub fn rewrite(
        &self,
        leave: Option<Leave<'_>>,
        replace: &dyn Fn(usize, &Call) -> TokenStream,
        before_move: Option<&TokenStream>,
    ) -> TokenStream {
        if leave.is_none() && self.calls.is_empty() {
            return self.tokens.clone();
        }
        let moves = if before_move.is_some() { self.raising_moves.as_slice() } else { &[] };
        let mut rewriter =
            Rewriter { code: self, leave, replace, before_move, position: 0, next_call: 0, moves };
        rewriter.changed(self.tokens.clone()).unwrap_or_else(|| self.tokens.clone())
    }
}

/// The positions of the tokens that `before_move` is put in front of.
///
/// A closure is left bare where that will do. rustc infers less for one inside a block, and a macro
/// may insist on a closure's own syntax.
pub(super) fn raising_moves(moves: Vec<Move>, survey: &Survey<'_>) -> Vec<Range<usize>> {
    let raises_in = |positions: Range<usize>| {
        let is_raise = |call: &Call| call.intrinsic == Intrinsic::Raise;
        survey.calls.iter().any(|call| is_raise(call) && positions.contains(&call.position))
    };
    let mut wraps_whole = moves.len() < survey.moves && raises_in(0..survey.size);
    let mut wrapped = Vec::new();
    for Move { positions, may_repeat } in moves {
        if !raises_in(positions.clone()) {
            continue;
        }
        if may_repeat || raises_in(positions.end..survey.size) {
            wrapped.push(positions);
        } else {
            wraps_whole = true;
        }
    }
    if wraps_whole {
        wrapped.insert(0, 0..survey.size);
    }
    wrapped
}

impl Rewriter<'_> {
    /// Nothing if the tokens can be passed on untouched, which keeps all that rustc knows of them.
    fn changed(&mut self, tokens: TokenStream) -> Option<TokenStream> {
        let mut rewritten = Vec::new();
        let mut has_changed = false;
        // For each closure being passed: where it starts in `rewritten`, and the position of its end.
        let mut open_moves = Vec::new();
        let mut trees = tokens.into_iter();
        while let Some(tree) = trees.next() {
            while let Some(closure) = self.moves.first().filter(|it| it.start == self.position) {
                open_moves.push((rewritten.len(), closure.end));
                self.moves = &self.moves[1..];
            }
            let is_call =
                self.code.calls.get(self.next_call).is_some_and(|it| it.position == self.position);
            let replacement = if is_call {
                trees.nth(1);
                Some(self.replaced_call())
            } else {
                self.changed_tree(&tree)
            };
            has_changed |= replacement.is_some();
            match replacement {
                Some(replacement) => rewritten.extend(replacement),
                None => rewritten.push(tree),
            }
            while let Some(&(start, _)) = open_moves.last().filter(|it| it.1 == self.position) {
                open_moves.pop();
                let closure = rewritten.split_off(start);
                rewritten.push(self.wrapped(closure));
            }
        }
        has_changed.then(|| reassemble(rewritten))
    }

    fn replaced_call(&mut self) -> TokenStream {
        let index = self.next_call;
        let mut call = self.code.calls[index].clone();
        self.next_call += 1;
        self.position += 3;
        if let Some(arguments) = self.changed(call.arguments.clone()) {
            call.arguments = arguments;
        }
        (self.replace)(index, &call)
    }

    fn changed_tree(&mut self, tree: &TokenTree) -> Option<TokenStream> {
        self.position += 1;
        match (tree, self.leave) {
            (TokenTree::Group(group), _) => {
                let mut copy = Group::new(group.delimiter(), self.changed(group.stream())?);
                copy.set_span(group.span());
                Some(TokenTree::from(copy).into())
            }
            (TokenTree::Ident(word), Some(leave)) => {
                let found = self.code.returns.iter().find(|it| it.position + 1 == self.position);
                leave(*found?, word.span())
            }
            _ => None,
        }
    }

    /// Lints pass over braces whose span is the macro's.
    fn wrapped(&self, mut closure: Vec<TokenTree>) -> TokenTree {
        let user = closure.first().map_or_else(Span::call_site, TokenTree::span);
        let span = Span::call_site().located_at(user);
        if let [block @ TokenTree::Group(_)] = closure.as_mut_slice() {
            block.set_span(span);
        }
        let mut statements = self.before_move.cloned().unwrap_or_default();
        statements.extend(reassemble(closure));
        let mut block = Group::new(Delimiter::Brace, statements);
        block.set_span(span);
        block.into()
    }
}
