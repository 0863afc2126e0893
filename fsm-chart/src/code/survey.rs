//! Fetches a piece of code from the compiler, and notes what single tokens tell wherever they stand.

use super::flow::{Flow, Nesting, Return, Returned};
use super::intrinsic::{Call, Intrinsic, label_in};
use super::token::{Kind, Token, is_pair, is_symbol};
use proc_macro2::{Ident, TokenStream, TokenTree};

#[derive(Default)]
pub(super) struct Survey<'a> {
    /// The labels of the machine's timers. Any other `reset!` is the user's own macro.
    pub labels: &'a [String],
    /// What each `reset!` names that is the user's own macro.
    pub other_labels: Vec<Ident>,
    pub returns: Vec<Return>,
    /// How many tokens there are, at any depth.
    pub size: usize,
    /// The calls of intrinsics, in written order.
    pub calls: Vec<Call>,
    pub flow: Flow,
    /// How often the word `move` occurs.
    pub moves: usize,
    pub has_bool_literal: bool,
    pub has_attribute: bool,
}

impl Survey<'_> {
    /// The tokens, with all that they hold.
    pub fn fetch(&mut self, stream: TokenStream, mut nesting: Nesting) -> Vec<Token> {
        let (mut tokens, mut returns) = (Vec::new(), Vec::new());
        for tree in stream {
            let mut token = Token::new(tree);
            token.position = self.size;
            self.size += 1;
            match token.kind {
                Kind::Symbol('#') => self.has_attribute = true,
                Kind::Symbol(symbol) => self.flow.note_symbol(symbol, &tokens, &mut nesting),
                Kind::Literal => {}
                Kind::Move => self.moves += 1,
                Kind::Return => {
                    returns.push((tokens.len(), !nesting.may_be_inner()));
                    self.flow.note_word(&token, &mut nesting);
                }
                Kind::Bool => self.has_bool_literal = true,
                _ if token.word.is_empty() => self.group(&mut token, &tokens, nesting),
                _ => self.flow.note_word(&token, &mut nesting),
            }
            tokens.push(token);
        }
        for (at, is_own) in returns {
            let (value, position) = (Returned::of(&tokens[at + 1..]), tokens[at].position);
            self.flow.could_fail |= value != Returned::Nothing;
            self.returns.push(Return { value, is_own, position });
        }
        tokens
    }

    fn names_timer(&mut self, arguments: &TokenStream) -> bool {
        let Some(label) = label_in(arguments) else { return false };
        let is_timer = self.labels.contains(&crate::chart::unraw(&label));
        self.other_labels.extend((!is_timer).then_some(label));
        is_timer
    }

    fn group(&mut self, token: &mut Token, before: &[Token], nesting: Nesting) {
        let TokenTree::Group(group) = &token.tree else { return };
        let stream = group.stream();
        let index = self.calls.len();
        let at = before.len().wrapping_sub(2);
        if before.len() >= 2 && is_symbol(before, at + 1, '!') {
            // A path such as `other::raise!` is someone else's macro.
            let follows_path = at >= 2 && is_pair(before, at - 2, ':', ':');
            let named = Intrinsic::named(&before[at].word);
            match named.filter(|&it| it != Intrinsic::Reset || self.names_timer(&stream)) {
                Some(intrinsic) if !follows_path => {
                    self.calls.push(Call::new(intrinsic, &before[at], stream.clone()));
                }
                _ => self.flow.note_macro(&before[at], follows_path),
            }
        }
        let is_call = self.calls.len() > index;
        token.inside = self.fetch(stream, nesting.inside());
        if is_call {
            self.calls[index].note_arguments(&token.inside);
        }
    }
}
