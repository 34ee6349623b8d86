//! Splits a declaration into what is written of its type, what the rest is inferred from, and
//! what no other declaration can see.

use std::hash::{DefaultHasher, Hasher};
use std::mem::take;

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::impact::{Item, Name, Need};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    #[default]
    Written,
    Inferred,
    Hidden,
}

/// Walks one file's declarations, one at a time.
#[derive(Default)]
pub struct Surface<'a> {
    pub source: &'a str,
    pub comments: &'a [Comment],
    pub modules: Vec<String>,
    /// Local names that stand for a whole module.
    pub namespaces: FxHashMap<Name, u32>,
    pub uses: FxHashSet<Need>,
    /// The names that the last item mentions outside functions.
    pub outer_names: Vec<Name>,
    pub private_needs: FxHashSet<Name>,
    /// How often hidden code assigns to each name.
    pub assignments: FxHashMap<Name, usize>,
    /// The item has a `JSX` namespace, which every element uses without naming it.
    declares_jsx: bool,
    needs: Vec<Need>,
    part: Part,
    /// The text before this offset has been hashed.
    hashed_to: u32,
    hashers: [DefaultHasher; 2],
    function_depth: usize,
    /// A compiler's summary leaves out the types of private members, so theirs count as written.
    is_private: bool,
    /// The class has a field whose type comes from what is assigned to it.
    has_bare_field: bool,
    is_in_namespace: bool,
}

impl<'a> Surface<'a> {
    pub fn new(source: &'a str, comments: &'a [Comment]) -> Self {
        Self { source, comments, ..Self::default() }
    }

    pub fn module(&mut self, specifier: &str) -> u32 {
        let known = self.modules.iter().position(|known| known == specifier);
        known.unwrap_or_else(|| {
            self.modules.push(specifier.to_owned());
            self.modules.len() - 1
        }) as u32
    }

    /// The needs and hashes of the code at `span`, which `visit` walks.
    pub fn item(&mut self, span: Span, part: Part, visit: impl FnOnce(&mut Self)) -> Item {
        (self.part, self.hashed_to) = (part, span.start);
        self.outer_names.clear();
        visit(self);
        self.hash_to(span.end);
        let [written, inferred] = take(&mut self.hashers).map(|hasher| hasher.finish());
        self.needs.sort_unstable();
        self.needs.dedup();
        let (needs, is_global) = (self.needs.drain(..).collect(), take(&mut self.declares_jsx));
        Item { needs, is_global, written, inferred, ..Item::default() }
    }

    pub fn need(&mut self, need: Need) {
        if self.part != Part::Hidden {
            self.needs.push(need);
        }
        if matches!(need, Need::Import(..)) {
            self.uses.insert(need);
        }
    }

    /// A mention of `name`, of which only `member` is used.
    pub fn mention(&mut self, name: &str, member: Name) {
        let name = Name::of(name);
        self.need(Need::Local(name));
        if self.is_private && self.part != Part::Hidden {
            self.private_needs.insert(name);
        }
        if let Some(&module) = self.namespaces.get(&name) {
            self.need(Need::Import(module, member));
        } else if self.function_depth == 0 {
            self.outer_names.push(name);
        }
    }

    fn assign(&mut self, target: &IdentifierReference) {
        if self.part == Part::Hidden {
            *self.assignments.entry(Name::of(&target.name)).or_default() += 1;
        }
    }

    fn within(&mut self, span: Span, part: Part, visit: impl FnOnce(&mut Self)) {
        let part = if part == Part::Inferred && self.is_private { Part::Written } else { part };
        let outer = self.part;
        self.hash_to(span.start);
        self.part = outer.max(part);
        visit(self);
        self.hash_to(span.end);
        self.part = outer;
    }

    fn hash_to(&mut self, end: u32) {
        let mut start = self.hashed_to;
        self.hashed_to = start.max(end);
        let Some(hasher) = self.hashers.get_mut(self.part as usize) else { return };
        let first = self.comments.partition_point(|comment| comment.span.start < start);
        let comments = self.comments[first..].iter().map(|comment| comment.span);
        for gap in comments.take_while(|span| span.end <= end).chain([Span::empty(end)]) {
            let code = self.source.get(start as usize..gap.start as usize).unwrap_or("");
            hasher.write(if gap.is_empty() { code } else { code.trim_end() }.as_bytes());
            start = gap.end;
        }
    }

    fn function(&mut self, function: &Function<'a>, body_part: Part) {
        self.function_depth += 1;
        function.type_parameters.iter().for_each(|it| self.visit_ts_type_parameter_declaration(it));
        function.this_param.iter().for_each(|it| self.visit_ts_this_parameter(it));
        self.visit_formal_parameters(&function.params);
        function.return_type.iter().for_each(|it| self.visit_ts_type_annotation(it));
        if let Some(body) = &function.body {
            self.within(body.span, body_part, |this| this.visit_function_body(body));
        }
        self.function_depth -= 1;
    }

    fn member(&mut self, accessibility: Option<TSAccessibility>, visit: impl FnOnce(&mut Self)) {
        let outer = self.is_private;
        self.is_private |= accessibility == Some(TSAccessibility::Private);
        visit(self);
        self.is_private = outer;
    }

    /// The part for a body that gives no return type, but may assign to fields.
    fn initializer_part(&self) -> Part {
        if self.has_bare_field { Part::Written } else { Part::Hidden }
    }
}

fn hidden_if(is_annotated: bool) -> Part {
    if is_annotated { Part::Hidden } else { Part::Inferred }
}

/// Whether a function or class method is annotated or can only return `void`.
fn has_fixed_return(function: &Function) -> bool {
    struct Returns(bool);
    impl<'a> Visit<'a> for Returns {
        fn visit_return_statement(&mut self, it: &ReturnStatement<'a>) {
            self.0 |= it.argument.is_some();
        }
        fn visit_expression(&mut self, _: &Expression<'a>) {}
        fn visit_declaration(&mut self, _: &Declaration<'a>) {}
    }
    function.return_type.is_some() || {
        let mut returns = Returns(function.generator);
        function.body.iter().for_each(|body| returns.visit_function_body(body));
        !returns.0
    }
}

impl<'a> Visit<'a> for Surface<'a> {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.mention(&it.name, Name::ANY);
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        match &it.object {
            Expression::Identifier(object) => {
                self.mention(&object.name, Name::of(&it.property.name));
            }
            object => self.visit_expression(object),
        }
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(target) = it {
            self.assign(target);
        }
        walk::walk_simple_assignment_target(self, it);
    }

    fn visit_assignment_target_property_identifier(
        &mut self,
        it: &AssignmentTargetPropertyIdentifier<'a>,
    ) {
        self.assign(&it.binding);
        walk::walk_assignment_target_property_identifier(self, it);
    }

    fn visit_ts_enum_declaration(&mut self, it: &TSEnumDeclaration<'a>) {
        // A summary calls every enum `declare`, which for a constant one limits who may use it.
        self.private_needs.extend(it.r#const.then(|| Name::of(&it.id.name)));
        walk::walk_ts_enum_declaration(self, it);
    }

    fn visit_ts_qualified_name(&mut self, it: &TSQualifiedName<'a>) {
        match &it.left {
            TSTypeName::IdentifierReference(left) => {
                self.mention(&left.name, Name::of(&it.right.name));
            }
            left => self.visit_ts_type_name(left),
        }
    }

    fn visit_ts_import_type(&mut self, it: &TSImportType<'a>) {
        let module = self.module(&it.source.value);
        self.need(Need::Import(module, Name::ANY));
        walk::walk_ts_import_type(self, it);
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        let specifier = match &it.source {
            Expression::StringLiteral(literal) => Some(literal.value),
            Expression::TemplateLiteral(literal) => literal.single_quasi(),
            _ => None,
        };
        if let Some(module) = specifier.map(|specifier| self.module(&specifier)) {
            self.need(Need::Import(module, Name::ANY));
        }
        walk::walk_import_expression(self, it);
    }

    // At the top level these make bindings. Here they are inside `declare module`.
    fn visit_module_declaration(&mut self, it: &ModuleDeclaration<'a>) {
        let source = match it {
            ModuleDeclaration::ImportDeclaration(it) => Some(&it.source),
            ModuleDeclaration::ExportAllDeclaration(it) => Some(&it.source),
            ModuleDeclaration::ExportFromDeclaration(it) => Some(&it.source),
            _ => None,
        };
        if let Some(module) = source.map(|source| self.module(&source.value)) {
            self.need(Need::Import(module, Name::ANY));
        }
        walk::walk_module_declaration(self, it);
    }

    fn visit_ts_external_module_reference(&mut self, it: &TSExternalModuleReference<'a>) {
        let module = self.module(&it.expression.value);
        self.need(Need::Import(module, Name::ANY));
    }

    fn visit_ts_namespace_declaration(&mut self, it: &TSNamespaceDeclaration<'a>) {
        self.declares_jsx |= it.id.name == "JSX";
        let outer = std::mem::replace(&mut self.is_in_namespace, true);
        walk::walk_ts_namespace_declaration(self, it);
        self.is_in_namespace = outer;
    }

    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        // An expression that always throws returns `never`, so its body counts without a `return`.
        let is_fixed =
            if it.is_expression() { it.return_type.is_some() } else { has_fixed_return(it) };
        self.function(it, hidden_if(is_fixed));
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.function_depth += 1;
        it.type_parameters.iter().for_each(|it| self.visit_ts_type_parameter_declaration(it));
        self.visit_formal_parameters(&it.params);
        it.return_type.iter().for_each(|it| self.visit_ts_type_annotation(it));
        let part = hidden_if(it.return_type.is_some());
        self.within(it.body.span(), part, |this| this.visit_arrow_function_body(&it.body));
        self.function_depth -= 1;
    }

    fn visit_class_body(&mut self, it: &ClassBody<'a>) {
        let is_bare = |element: &ClassElement| match element {
            ClassElement::PropertyDefinition(it) => {
                it.type_annotation.is_none() && it.value.is_none()
            }
            ClassElement::AccessorProperty(it) => {
                it.type_annotation.is_none() && it.value.is_none()
            }
            _ => false,
        };
        let outer = std::mem::replace(&mut self.has_bare_field, it.body.iter().any(is_bare));
        walk::walk_class_body(self, it);
        self.has_bare_field = outer;
    }

    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        self.visit_decorators(&it.decorators);
        self.visit_property_key(&it.key);
        let part = match it.kind {
            MethodDefinitionKind::Constructor => self.initializer_part(),
            _ => hidden_if(has_fixed_return(&it.value)),
        };
        self.member(it.accessibility, |this| this.function(&it.value, part));
    }

    fn visit_static_block(&mut self, it: &StaticBlock<'a>) {
        self.within(it.span, self.initializer_part(), |this| walk::walk_static_block(this, it));
    }

    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        self.visit_decorators(&it.decorators);
        self.visit_property_key(&it.key);
        self.member(it.accessibility, |this| {
            it.type_annotation.iter().for_each(|it| this.visit_ts_type_annotation(it));
            let Some(value) = &it.value else { return };
            let part = hidden_if(it.type_annotation.is_some());
            this.within(value.span(), part, |this| this.visit_expression(value));
        });
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        self.visit_binding_pattern(&it.id);
        it.type_annotation.iter().for_each(|it| self.visit_ts_type_annotation(it));
        let Some(value) = &it.init else { return };
        // A value narrows its variable for the code after it, which at the top level is other items.
        let is_top_level = self.part == Part::Written && !self.is_in_namespace;
        let part = hidden_if(it.type_annotation.is_some() && is_top_level);
        self.within(value.span(), part, |this| this.visit_expression(value));
    }
}
