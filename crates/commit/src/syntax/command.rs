//! One command: its assignments, words and redirections.

use tree_sitter::Node;

use super::mask::Here;
use super::tree::{Assignment, Command, Form, Operator, Part, Redirect, Value, Word};
use super::{Reader, children, field};

impl Reader<'_> {
    /// A command from its node and the redirections that follow it.
    pub(super) fn command(&mut self, nodes: &[Node]) -> Option<Command> {
        let (first, last) = (*nodes.first()?, nodes.last()?);
        let mut command = Command { form: self.form(first)?, ..Command::default() };
        let mut items = nodes[1..].to_vec();
        if let Form::Simple | Form::Declaration = command.form {
            let is_alone = matches!(first.kind(), "variable_assignment" | "file_redirect");
            items.splice(..0, if is_alone { vec![first] } else { children(first) });
            if let Some(segments) = &mut self.segments {
                command.segment = Some(segments.len());
                segments.push(first.start_byte()..last.end_byte());
            }
        }
        self.only_blanks_between(&items)?;
        let mut words = Vec::new();
        for item in items {
            match item.kind() {
                "variable_assignment" => command.assignments.push(self.assignment(item)?),
                "file_redirect" => {
                    // tree-sitter counts the arguments after a redirection among its targets.
                    let targets = field(item, "destination");
                    self.only_blanks_between(&targets)?;
                    let (target, arguments) =
                        targets.split_at(targets.chunk_by(touch).next()?.len());
                    command.redirects.push(self.redirect(item, target)?);
                    words.extend(arguments);
                }
                _ => words.push(item),
            }
        }
        command.words = self.words(&words)?;
        Some(command)
    }

    /// Fails where tree-sitter dropped a token or joined two lines.
    fn only_blanks_between(&self, nodes: &[Node]) -> Option<()> {
        let is_blank = |pair: &[Node]| {
            let gap = self.masked.bytes.get(pair[0].end_byte()..pair[1].start_byte());
            gap.is_some_and(|gap| gap.iter().all(|byte| b" \t".contains(byte)))
        };
        nodes.windows(2).all(is_blank).then_some(())
    }

    /// Nodes with no blank between them are one word, whatever tree-sitter says.
    pub(super) fn words(&mut self, nodes: &[Node]) -> Option<Vec<Word>> {
        let mut words = Vec::new();
        for pieces in nodes.chunk_by(touch) {
            let pieces =
                pieces.iter().map(|piece| self.word(*piece)).collect::<Option<Vec<_>>>()?;
            words.push(pieces.into_iter().flatten().collect());
        }
        Some(words)
    }

    fn assignment(&mut self, node: Node) -> Option<Assignment> {
        let value = match node.child_by_field_name("value") {
            Some(array) if array.kind() == "array" => {
                let items: Vec<Node> = array.named_children(&mut array.walk()).collect();
                Value::Array(self.words(&items)?)
            }
            Some(word) => Value::Scalar(self.word(word)?),
            None => Value::Scalar(Word::new()),
        };
        let name = self.text(node.child_by_field_name("name")?)?.to_owned();
        Some(Assignment { name, appends: node.child(1)?.kind() == "+=", value })
    }

    fn redirect(&mut self, node: Node, target: &[Node]) -> Option<Redirect> {
        let descriptor = match node.child_by_field_name("descriptor") {
            Some(number) => Some(self.text(number)?.parse().ok()?),
            None => None,
        };
        let sign = node.child(usize::from(descriptor.is_some()))?;
        let mut target = self.words(target)?.pop()?;
        let operator = match (self.masked.here.get(&sign.start_byte()), sign.kind()) {
            (Some(Here::String), _) => {
                target.push(Part::literal("\n", true));
                Operator::Here
            }
            (Some(Here::Document { body, expands, strips_tabs }), _) => {
                let lines = self.source.get(body.clone())?.split_inclusive('\n');
                let body: String = lines
                    .map(|line| line.trim_start_matches(|c| *strips_tabs && c == '\t'))
                    .collect();
                target =
                    if *expands { self.document(&body) } else { vec![Part::literal(body, true)] };
                Operator::Here
            }
            (None, "<") => Operator::Read,
            (None, ">" | ">|" | "&>") => Operator::Write,
            (None, ">>" | "&>>") => Operator::Append,
            (None, _) => Operator::Duplicate,
        };
        let usual = if sign.kind().starts_with('<') { 0 } else { 1 };
        Some(Redirect { descriptor: descriptor.unwrap_or(usual), operator, target })
    }
}

fn touch(left: &Node, right: &Node) -> bool {
    left.end_byte() == right.start_byte()
}
