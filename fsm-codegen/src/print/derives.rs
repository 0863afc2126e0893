//! What the machine derives, which the private enums inside it must then derive too.

use super::printer::Printer;
use super::tokens::{commas, concat, flatten, ident, is_punct};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Attribute;

/// The standard traits that can be derived for a machine, each with its module.
const STANDARD: [(&str, &str); 8] = [
    ("Clone", "clone"),
    ("Copy", "marker"),
    ("PartialEq", "cmp"),
    ("PartialOrd", "cmp"),
    ("Eq", "cmp"),
    ("Ord", "cmp"),
    ("Hash", "hash"),
    ("Debug", "fmt"),
];
/// How many of those an enum without fields has in any case.
const ALWAYS: usize = 4;

/// A trait that the machine asks for, under the conditions of any `cfg_attr` around it.
struct Derive {
    name: String,
    conditions: Vec<TokenStream>,
}

#[derive(Default)]
pub struct Derives {
    /// The attributes for the struct, less `cfg` and the standard `Debug`, which is written out.
    pub attrs: Vec<TokenStream>,
    /// The conditions of each `Debug` that was taken out.
    debug: Vec<Vec<TokenStream>>,
    others: Vec<Derive>,
    /// A helper attribute shows that `Debug` is some other crate's derive.
    has_foreign_debug: bool,
}

impl Derives {
    pub fn new(attrs: &[Attribute]) -> Self {
        let has_foreign_debug = attrs.iter().any(|attr| attr.path().is_ident("debug"));
        let mut derives = Self { has_foreign_debug, ..Self::default() };
        for attr in attrs.iter().filter(|attr| !attr.path().is_ident("cfg")) {
            let before = derives.debug.len();
            let meta = derives.read(&flatten(attr.meta.to_token_stream()), &[]);
            if derives.debug.len() == before {
                derives.attrs.push(attr.to_token_stream());
            } else if !meta.is_empty() {
                derives.attrs.push(quote!(#[#meta]));
            }
        }
        derives
    }

    /// Notes what one attribute derives, and gives it without `Debug`.
    fn read(&mut self, meta: &[TokenTree], conditions: &[TokenStream]) -> TokenStream {
        let [path @ .., TokenTree::Ident(word), TokenTree::Group(list)] = meta else {
            return meta.iter().cloned().collect();
        };
        let inside = flatten(list.stream());
        let mut parts = inside.split(|tree| is_punct(tree, ',')).filter(|part| !part.is_empty());
        let mut kept = Vec::new();
        if word == "cfg_attr" {
            kept.extend(parts.next().map(|condition| condition.iter().cloned().collect()));
            let conditions = [conditions, &kept].concat();
            parts.for_each(|part| kept.push(self.read(part, &conditions)));
        } else if word == "derive" {
            for part in parts {
                let words: Vec<_> =
                    part.iter().filter(|it| !is_punct(it, ':')).map(TokenTree::to_string).collect();
                let is_standard =
                    matches!(words.as_slice(), [_]) || words[0] == "core" || words[0] == "std";
                let name = words.last().cloned().unwrap_or_default();
                if name == "Debug" && is_standard && !self.has_foreign_debug {
                    self.debug.push(conditions.to_vec());
                } else {
                    self.others.push(Derive { name, conditions: conditions.to_vec() });
                    kept.push(part.iter().cloned().collect());
                }
            }
        } else {
            // Crates such as `educe` take the names of traits in an attribute of their own.
            self.note_words(&inside, conditions);
            return meta.iter().cloned().collect();
        }
        if kept.iter().filter(|it| !it.is_empty()).count() == usize::from(word == "cfg_attr") {
            return TokenStream::new();
        }
        let list = proc_macro2::Group::new(Delimiter::Parenthesis, commas(kept));
        quote!(#(#path)* #word #list)
    }

    fn note_words(&mut self, trees: &[TokenTree], conditions: &[TokenStream]) {
        for tree in trees {
            match tree {
                TokenTree::Ident(word) => self
                    .others
                    .push(Derive { name: word.to_string(), conditions: conditions.to_vec() }),
                TokenTree::Group(group) => self.note_words(&flatten(group.stream()), conditions),
                _ => {}
            }
        }
    }

    /// The condition on which `Debug` is to be written out, as an attribute, if it ever is.
    pub fn debug_condition(&self) -> Option<TokenStream> {
        let condition = (!self.debug.is_empty())
            .then(|| either(self.debug.iter().map(Vec::as_slice).collect()))?;
        Some(condition.map(|condition| quote!(#[cfg(#condition)])).unwrap_or_default())
    }

    /// `derive` attributes for those of some traits that the machine has. With `shows_too`, the
    /// `Debug` that is written out counts.
    pub fn forward(&self, traits: Vec<(String, TokenStream)>, shows_too: bool) -> TokenStream {
        let (mut plain, mut attrs) = (Vec::new(), Vec::new());
        for (name, path) in traits {
            let mut ways: Vec<_> = self
                .others
                .iter()
                .filter(|it| it.name == name)
                .map(|it| it.conditions.as_slice())
                .collect();
            ways.extend(
                self.debug.iter().map(Vec::as_slice).filter(|_| shows_too && name == "Debug"),
            );
            match (!ways.is_empty()).then(|| either(ways)) {
                Some(Some(condition)) => attrs.push(quote!(#[cfg_attr(#condition, derive(#path))])),
                Some(None) => plain.push(path),
                None => {}
            }
        }
        let plain = commas(plain);
        attrs.extend((!plain.is_empty()).then(|| quote!(#[derive(#plain)])));
        concat(attrs)
    }
}

/// The condition that all of any one list hold, unless that is always so.
fn either(lists: Vec<&[TokenStream]>) -> Option<TokenStream> {
    let all = |list: &[TokenStream]| Some(commas(list.to_vec())).map(|list| quote!(all(#list)));
    let has_sure = lists.iter().any(|list| list.is_empty());
    let any = commas(lists.into_iter().filter_map(all).collect());
    (!has_sure).then(|| quote!(any(#any)))
}

pub fn standard(names: &[(&str, &str)]) -> Vec<(String, TokenStream)> {
    let mut traits = Vec::new();
    for (name, module) in names {
        let (word, module) = (ident(name), ident(module));
        traits.push((name.to_string(), quote!(::core::#module::#word)));
    }
    traits
}

pub fn of_plain_enum(p: &Printer<'_>) -> TokenStream {
    let always = commas(standard(&STANDARD[..ALWAYS]).into_iter().map(|it| it.1).collect());
    let wanted = p.derives.forward(standard(&STANDARD[ALWAYS..]), true);
    quote!(#[derive(#always)] #wanted)
}

/// In a flat machine it stands in for the public enum, so it also gets what that and the machine both
/// derive. Says whether there is any such, for which it needs the states' attributes.
pub fn of_data_enum(p: &Printer<'_>) -> (TokenStream, bool) {
    let mut shared = Vec::new();
    if *p.names.tips(crate::layout::RegionId::BODY) == p.state_enum {
        for path in &p.chart.options.state_derives {
            shared.extend(
                path.segments.last().map(|last| (last.ident.to_string(), path.to_token_stream())),
            );
        }
    }
    shared.retain(|(name, _)| STANDARD.iter().all(|it| it.0 != name));
    let shared = p.derives.forward(shared, false);
    let has_shared = !shared.is_empty();
    (concat(vec![p.derives.forward(standard(&STANDARD), false), shared]), has_shared)
}
