//! Reads a JSON list of Rust texts, and writes the outline of each as `syn` sees it.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use serde_json::{Value, json};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Stmt};

fn main() -> Result<(), serde_json::Error> {
    let texts: Vec<String> = serde_json::from_reader(std::io::stdin().lock())?;
    println!("{}", json!(texts.iter().map(|text| outline(text)).collect::<Vec<_>>()));
    Ok(())
}

fn outline(text: &str) -> Option<Value> {
    let mut file = syn::parse_file(text).ok()?;
    let (mut strings, mut meaning) = (Vec::new(), String::new());
    let mut statements = Statements(Vec::new());
    statements.visit_file_mut(&mut file);
    Canonical.visit_file_mut(&mut file);
    flatten(file.to_token_stream(), &mut meaning, &mut strings);
    Some(json!({ "statements": statements.0, "strings": strings, "meaning": meaning }))
}

struct Statements(Vec<Value>);

impl Statements {
    fn add(&mut self, node: &impl Spanned, movable: bool) {
        let (start, end) = (node.span().start(), node.span().end());
        self.0.push(json!({
            "start": start.line - 1, "end": end.line, "column": start.column, "endColumn": end.column,
            "movable": movable,
        }));
    }
}

impl VisitMut for Statements {
    fn visit_stmt_mut(&mut self, node: &mut Stmt) {
        self.add(node, matches!(node, Stmt::Local(_) | Stmt::Expr(_, Some(_))));
        visit_mut::visit_stmt_mut(self, node);
    }

    fn visit_item_mut(&mut self, node: &mut syn::Item) {
        self.add(node, false);
        visit_mut::visit_item_mut(self, node);
    }

    fn visit_impl_item_mut(&mut self, node: &mut syn::ImplItem) {
        self.add(node, false);
        visit_mut::visit_impl_item_mut(self, node);
    }

    fn visit_arm_mut(&mut self, node: &mut syn::Arm) {
        self.add(node, false);
        visit_mut::visit_arm_mut(self, node);
    }
}

/// Removes what has no meaning: braces around one expression, `;` after a jump, and the order of
/// the names in a `use`.
struct Canonical;

impl VisitMut for Canonical {
    fn visit_use_group_mut(&mut self, node: &mut syn::UseGroup) {
        visit_mut::visit_use_group_mut(self, node);
        let mut items = Vec::from_iter(node.items.iter().cloned());
        items.sort_by_key(|item| item.to_token_stream().to_string());
        node.items = items.into_iter().collect();
    }

    fn visit_expr_mut(&mut self, node: &mut Expr) {
        visit_mut::visit_expr_mut(self, node);
        if let Expr::Block(block) = node
            && let [Stmt::Expr(inner, None)] = &block.block.stmts[..]
        {
            *node = inner.clone();
        }
    }

    fn visit_stmt_mut(&mut self, node: &mut Stmt) {
        if let Stmt::Expr(Expr::Return(_) | Expr::Break(_) | Expr::Continue(_), semicolon) = node {
            *semicolon = None;
        }
        visit_mut::visit_stmt_mut(self, node);
    }

    fn visit_arm_mut(&mut self, node: &mut syn::Arm) {
        node.comma = Some(Default::default());
        visit_mut::visit_arm_mut(self, node);
    }
}

/// Writes the tokens without trailing commas, and notes the lines inside literals.
fn flatten(tokens: TokenStream, meaning: &mut String, strings: &mut Vec<usize>) {
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let ends_list = tokens.peek().is_none_or(|next| match next {
            TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
            next => next.to_string() == ">",
        });
        match token {
            // In a macro, `Canonical` does not see the braces around the body of an arm.
            TokenTree::Group(body)
                if body.delimiter() == Delimiter::Brace && meaning.ends_with("= > ") =>
            {
                flatten(body.stream(), meaning, strings);
                tokens.next_if(|next| next.to_string() == ",");
                meaning.push_str(if tokens.peek().is_some() { ", " } else { "" });
            }
            TokenTree::Group(group) => {
                meaning.push_str(&format!("{:?}( ", group.delimiter()));
                flatten(group.stream(), meaning, strings);
                meaning.push_str(") ");
            }
            TokenTree::Punct(sign) if sign.as_char() == ',' && ends_list => {}
            token => {
                strings.extend(token.span().start().line..token.span().end().line);
                meaning.push_str(&format!("{token} "));
            }
        }
    }
}
