//! What syn's syntax tree says of the variable `id` and of the intrinsics in a block.

use crate::chart::unraw;
use crate::code::Runs;
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Item, Macro, Pat, Stmt, Token};

#[derive(Default)]
pub struct Oracle {
    /// Whether the block would, or in a macro could, fail to compile with no outer `id`.
    pub needs_variable: bool,
    /// Whether it has a use that rustc's `unused_variables` counts.
    pub counts_as_use: bool,
    /// How often each intrinsic can run, with the column of its name. `Once` disregards jumps.
    pub calls: Vec<(usize, Runs)>,
    place: Place,
    is_unreachable: bool,
    is_malformed: bool,
}

/// What the code around a node makes of it.
#[derive(Clone, Copy, Default)]
struct Place {
    is_shadowed: bool,
    /// A `cfg`, a shadowing that rests on one, or an assignment keeps a use from counting.
    is_discounted: bool,
    may_repeat: bool,
}

impl Oracle {
    /// Nothing if the arguments of some standard macro are not Rust.
    pub fn of(block: &Block) -> Option<Self> {
        let mut oracle = Self::default();
        oracle.visit_block(block);
        for statement in &block.stmts {
            let (Stmt::Macro(syn::StmtMacro { attrs, mac, .. })
            | Stmt::Expr(Expr::Macro(syn::ExprMacro { attrs, mac }), _)) = statement
            else {
                continue;
            };
            let column = mac.path.segments[0].ident.span().start().column;
            for call in oracle.calls.iter_mut().filter(|call| attrs.is_empty() && call.0 == column)
            {
                call.1 = Runs::Once;
            }
        }
        oracle.calls.sort_by_key(|call| call.0);
        (!oracle.is_malformed).then_some(oracle)
    }

    fn note_use(&mut self) {
        self.needs_variable |= !self.place.is_shadowed;
        self.counts_as_use |=
            !(self.place.is_shadowed || self.place.is_discounted || self.is_unreachable);
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let place = self.place;
        visit(self);
        self.place = place;
    }

    /// Code that may be skipped, and so cannot make what follows unreachable.
    fn branch(&mut self, visit: impl FnOnce(&mut Self)) -> bool {
        let was_unreachable = self.is_unreachable;
        self.scoped(visit);
        std::mem::replace(&mut self.is_unreachable, was_unreachable)
    }

    fn repeated(&mut self, visit: impl FnOnce(&mut Self)) {
        self.branch(|oracle| {
            oracle.place.may_repeat = true;
            visit(oracle);
        });
    }

    /// Tokens that syn leaves unparsed, or that cannot see variables.
    fn tokens(&mut self, tokens: TokenStream, sees_variables: bool) {
        for tree in tokens {
            match tree {
                TokenTree::Group(group) => self.tokens(group.stream(), sees_variables),
                TokenTree::Ident(name) if name == "raise" || name == "is_in" => {
                    self.calls.push((name.span().start().column, Runs::Many));
                }
                _ if ["id", "r#id", "\"{id}\""].contains(&tree.to_string().as_str()) => {
                    self.needs_variable |= sees_variables && !self.place.is_shadowed;
                }
                _ => {}
            }
        }
    }

    fn assignee(&mut self, assignee: &Expr) {
        match assignee {
            Expr::Path(_) => self.scoped(|oracle| {
                oracle.place.is_discounted = true;
                oracle.visit_expr(assignee);
            }),
            Expr::Field(it) => self.assignee(&it.base),
            Expr::Paren(it) => self.assignee(&it.expr),
            Expr::Tuple(syn::ExprTuple { elems, .. })
            | Expr::Array(syn::ExprArray { elems, .. })
            | Expr::Call(syn::ExprCall { args: elems, .. }) => {
                if let Expr::Call(call) = assignee {
                    self.visit_expr(&call.func);
                }
                elems.iter().for_each(|it| self.assignee(it));
            }
            Expr::Struct(it) => {
                it.fields.iter().for_each(|it| self.assignee(&it.expr));
                it.rest.iter().for_each(|it| self.visit_expr(it));
            }
            _ => self.visit_expr(assignee),
        }
    }

    fn standard_macro(&mut self, name: &str, mac: &Macro) -> syn::Result<()> {
        if name == "matches" {
            return mac.parse_body_with(|input: ParseStream| {
                self.visit_expr(&input.parse()?);
                input.parse::<Token![,]>()?;
                self.visit_pat(&Pat::parse_multi(input)?);
                input.parse::<Token![if]>()?;
                let guard = input.parse()?;
                self.branch(|oracle| oracle.visit_expr(&guard));
                Ok(())
            });
        }
        for argument in mac.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)? {
            self.visit_expr(&argument);
        }
        if name == "format" && mac.tokens.to_string() == "\"{id}\"" {
            self.note_use();
        }
        self.is_unreachable |= name == "todo" || name == "panic";
        Ok(())
    }
}

fn has_cfg(node: &dyn ToTokens) -> bool {
    node.to_token_stream().into_iter().next().is_some_and(|first| first.to_string() == "#")
}

fn declares_id(statement: &Stmt) -> bool {
    match statement {
        Stmt::Item(Item::Fn(function)) => function.sig.ident == "id",
        Stmt::Item(Item::Use(_)) => true,
        _ => false,
    }
}

impl Visit<'_> for Oracle {
    fn visit_block(&mut self, block: &Block) {
        self.scoped(|oracle| {
            oracle.place.is_discounted |= block.stmts.iter().any(declares_id);
            block.stmts.iter().for_each(|statement| oracle.visit_stmt(statement));
        });
    }

    fn visit_local(&mut self, local: &syn::Local) {
        self.scoped(|oracle| {
            oracle.place.is_discounted |= !local.attrs.is_empty();
            let Some(init) = &local.init else { return };
            oracle.visit_expr(&init.expr);
            if let Some((_, otherwise)) = &init.diverge {
                oracle.branch(|oracle| oracle.visit_expr(otherwise));
            }
        });
        let was_shadowed = self.place.is_shadowed;
        self.visit_pat(&local.pat);
        if !local.attrs.is_empty() {
            self.place.is_discounted |= self.place.is_shadowed;
            self.place.is_shadowed = was_shadowed;
        }
    }

    fn visit_item(&mut self, item: &Item) {
        self.tokens(item.to_token_stream(), matches!(item, Item::Macro(_)));
    }

    fn visit_stmt_macro(&mut self, statement: &syn::StmtMacro) {
        self.scoped(|oracle| {
            oracle.place.is_discounted |= !statement.attrs.is_empty();
            oracle.visit_macro(&statement.mac);
        });
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        self.scoped(|oracle| {
            oracle.place.is_discounted |= !field.attrs.is_empty();
            oracle.visit_expr(&field.expr);
        });
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Ident(it) => self.place.is_shadowed |= it.ident == "id",
            Pat::Guard(it) => {
                self.visit_pat(&it.pat);
                let may_repeat = std::mem::replace(&mut self.place.may_repeat, true);
                self.visit_expr(&it.guard);
                self.place.may_repeat = may_repeat;
                return;
            }
            _ => {}
        }
        visit::visit_pat(self, pattern);
    }

    fn visit_type(&mut self, _: &syn::Type) {}

    fn visit_macro(&mut self, mac: &Macro) {
        let name = &mac.path.segments.last().unwrap().ident;
        let runs = if self.place.may_repeat { Runs::Many } else { Runs::AtMostOnce };
        self.scoped(|oracle| {
            oracle.place.may_repeat = true;
            match name.to_string().as_str() {
                "m" | "id" => oracle.tokens(mac.tokens.clone(), true),
                "raise" | "is_in" => {
                    oracle.calls.push((name.span().start().column, runs));
                    oracle.is_malformed |= oracle.standard_macro("", mac).is_err();
                }
                name => oracle.is_malformed |= oracle.standard_macro(name, mac).is_err(),
            }
        });
    }

    fn visit_expr(&mut self, expression: &Expr) {
        let was_discounted = self.place.is_discounted;
        self.place.is_discounted |= has_cfg(expression);
        match expression {
            Expr::Path(it) => {
                if it.qself.is_none() && it.path.get_ident().is_some_and(|it| unraw(it) == "id") {
                    self.note_use();
                }
            }
            Expr::Assign(it) => {
                self.visit_expr(&it.right);
                self.assignee(&it.left);
            }
            Expr::Binary(it) if is_assignment(&it.op) => {
                self.visit_expr(&it.right);
                self.assignee(&it.left);
            }
            Expr::Binary(it) if matches!(it.op, BinOp::And(_) | BinOp::Or(_)) => {
                self.visit_expr(&it.left);
                let was_unreachable = self.is_unreachable;
                self.visit_expr(&it.right);
                self.is_unreachable = was_unreachable;
            }
            Expr::Let(it) => {
                self.visit_expr(&it.expr);
                self.visit_pat(&it.pat);
            }
            Expr::If(it) => {
                let mut diverges = false;
                self.scoped(|oracle| {
                    oracle.visit_expr(&it.cond);
                    diverges = oracle.branch(|oracle| oracle.visit_block(&it.then_branch));
                });
                if let Some((_, otherwise)) = &it.else_branch {
                    self.is_unreachable |= self.branch(|it| it.visit_expr(otherwise)) && diverges;
                }
            }
            Expr::Match(it) => {
                self.visit_expr(&it.expr);
                let mut diverges = true;
                for arm in &it.arms {
                    diverges &= self.branch(|oracle| {
                        oracle.place.is_discounted |= !arm.attrs.is_empty();
                        oracle.visit_pat(&arm.pat);
                        oracle.visit_expr(&arm.body);
                    }) || !arm.attrs.is_empty();
                }
                self.is_unreachable |= diverges;
            }
            Expr::ForLoop(it) => self.repeated(|oracle| {
                oracle.visit_expr(&it.expr);
                oracle.visit_pat(&it.pat);
                oracle.visit_block(&it.body);
            }),
            Expr::Loop(it) => {
                self.repeated(|oracle| oracle.visit_block(&it.body));
                self.is_unreachable |= !it.body.to_token_stream().to_string().contains("break");
            }
            Expr::While(_) | Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) => {
                self.repeated(|oracle| visit::visit_expr(oracle, expression));
            }
            Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) => {
                visit::visit_expr(self, expression);
                self.is_unreachable = true;
            }
            _ => visit::visit_expr(self, expression),
        }
        self.place.is_discounted = was_discounted;
    }
}

fn is_assignment(operator: &BinOp) -> bool {
    let text = operator.to_token_stream().to_string();
    text.ends_with('=') && !["==", "!=", "<=", ">="].contains(&text.as_str())
}
