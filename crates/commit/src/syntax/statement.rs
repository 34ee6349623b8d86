//! Chains, pipelines and compound commands.

use std::rc::Rc;

use tree_sitter::Node;

use super::tree::{Arm, Chain, Command, Form, Parameter, Part, Piece, Pipeline, Script};
use super::{Reader, children, field};
use crate::text::HOLE;

impl Reader<'_> {
    /// The statements among `nodes`. Keywords and separators are passed over.
    pub(super) fn script<'t>(&mut self, nodes: impl AsRef<[Node<'t>]>) -> Option<Script> {
        let mut script = Script::new();
        for node in nodes.as_ref() {
            if node.is_named() {
                script.push(self.chain(*node)?);
            } else if node.kind() == "&" {
                script.last_mut()?.in_background = true;
            }
        }
        Some(script)
    }

    fn body<'t>(&mut self, nodes: impl AsRef<[Node<'t>]>) -> Option<Script> {
        self.deeper(|inner| inner.script(nodes))
    }

    /// tree-sitter binds the redirection in `a && b >file | c` to `a && b`, and pipes all that to
    /// `c`. So its grouping is dropped, and the operators are read in order.
    fn chain(&mut self, statement: Node) -> Option<Chain> {
        let mut chain = Chain::default();
        let mut pipeline = Pipeline::default();
        let mut command = Vec::new();
        let mut unread = vec![statement];
        while let Some(node) = unread.pop() {
            match node.kind() {
                "list" | "pipeline" | "redirected_statement" | "negated_command" => {
                    unread.extend(children(node).into_iter().rev());
                }
                "!" => pipeline.negated = !pipeline.negated,
                operator @ ("|" | "|&" | "&&" | "||") => {
                    pipeline.commands.push(self.command(&command)?);
                    command.clear();
                    if let "&&" | "||" = operator {
                        chain.pipelines.push(std::mem::take(&mut pipeline));
                        pipeline.after_failure = operator == "||";
                    }
                }
                _ => command.push(node),
            }
        }
        pipeline.commands.push(self.command(&command)?);
        pipeline.commands.shrink_to_fit();
        chain.pipelines.push(pipeline);
        Some(chain)
    }

    pub(super) fn form(&mut self, node: Node) -> Option<Form> {
        Some(match node.kind() {
            "declaration_command" => Form::Declaration,
            "subshell" => Form::Subshell(self.body(children(node))?),
            "compound_statement" => match self.text(node)?.strip_prefix("((") {
                Some(expression) => Form::Arithmetic(expression.strip_suffix("))")?.to_owned()),
                None => Form::Group(self.body(children(node))?),
            },
            "if_statement" => Form::If(self.branches(node)?),
            "while_statement" => Form::While {
                until: node.child(0)?.kind() == "until",
                condition: self.body(field(node, "condition"))?,
                body: self.loop_body(node)?,
            },
            "for_statement" => self.for_loop(node)?,
            "c_style_for_statement" => {
                let header = node.start_byte()..node.child_by_field_name("body")?.start_byte();
                let form = Form::Arithmetic(self.source.get(header)?.to_owned());
                let commands = vec![Command { form, ..Command::default() }];
                let pipelines = vec![Pipeline { commands, ..Pipeline::default() }];
                let condition = vec![Chain { pipelines, in_background: false }];
                Form::While { condition, until: false, body: self.loop_body(node)? }
            }
            "case_statement" => {
                let arms = children(node).into_iter().filter(|arm| arm.kind() == "case_item");
                Form::Case {
                    value: self.word(node.child_by_field_name("value")?)?,
                    arms: arms.map(|arm| self.arm(arm)).collect::<Option<_>>()?,
                }
            }
            "function_definition" => Form::Function {
                name: self.text(node.child_by_field_name("name")?)?.to_owned(),
                body: Rc::new(
                    self.command(&[field(node, "body"), field(node, "redirect")].concat())?,
                ),
            },
            _ => Form::Simple,
        })
    }

    fn branches(&mut self, node: Node) -> Option<Vec<(Script, Script)>> {
        let (later, own): (Vec<Node>, Vec<Node>) = (children(node).into_iter())
            .partition(|child| matches!(child.kind(), "elif_clause" | "else_clause"));
        let clauses = [own].into_iter().chain(later.into_iter().map(children));
        clauses
            .map(|nodes| {
                let then = nodes.iter().position(|node| node.kind() == "then");
                let (condition, body) = nodes.split_at(then.unwrap_or(0));
                Some((self.body(condition)?, self.body(body)?))
            })
            .collect()
    }

    fn loop_body(&mut self, node: Node) -> Option<Script> {
        self.body(children(node.child_by_field_name("body")?))
    }

    fn for_loop(&mut self, node: Node) -> Option<Form> {
        let name = self.text(node.child_by_field_name("variable")?)?.to_owned();
        let mut items = self.words(&field(node, "value"))?;
        if node.child(0)?.kind() == "select" {
            items = vec![vec![Part::literal(HOLE, false)]];
        } else if items.is_empty() {
            let arguments = Parameter { name: "@".into(), ..Parameter::default() };
            items.push(vec![Part { quoted: true, piece: Piece::Parameter(arguments) }]);
        }
        Some(Form::For { name, items, body: self.loop_body(node)? })
    }

    fn arm(&mut self, node: Node) -> Option<Arm> {
        let nodes = children(node);
        let close = nodes.iter().position(|node| node.kind() == ")")?;
        Some(Arm {
            patterns: self.words(&field(node, "value"))?,
            body: self.body(&nodes[close..])?,
            falls_through: node.child_by_field_name("fallthrough").is_some(),
        })
    }
}
