//! Takes a parsed file apart into its top-level declarations.

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, SourceType};

use super::outline::DIRECTIVE;
use super::surface::{Part, Surface};
use crate::impact::{Item, Name, Need, Outline, hash};

pub fn outline(program: &Program, kind: SourceType) -> Outline {
    let text = program.source_text;
    let is_module = program.body.iter().any(|statement| match statement {
        Statement::TSImportEqualsDeclaration(it) => {
            matches!(it.module_reference, TSModuleReference::ExternalModuleReference(_))
        }
        statement => statement.is_module_declaration(),
    });
    let mut builder = Builder {
        surface: Surface::new(text, &program.comments),
        outline: Outline { is_module: Some(is_module), ..Outline::default() },
        is_script: !is_module,
        exports_all: kind.is_typescript_definition(),
        statements: 0,
    };
    let header = &text[..program.body.first().map_or(text.len(), |it| it.span().start as usize)];
    builder.directives(header);
    // Imports are hoisted.
    for statement in &program.body {
        if let Statement::ImportDeclaration(import) = statement {
            builder.import(import);
        }
    }
    program.body.iter().for_each(|statement| builder.statement(statement));
    builder.finish()
}

struct Builder<'a> {
    surface: Surface<'a>,
    outline: Outline,
    is_script: bool,
    /// A declaration file may export what is not marked `export`.
    exports_all: bool,
    /// How many plain statements came so far. They narrow the variables declared after them.
    statements: usize,
}

impl<'a> Builder<'a> {
    fn finish(mut self) -> Outline {
        let (default, jsx) = (Name::of("default"), Name::of("JSX"));
        let mut has_default = false;
        for item in &mut self.outline.items {
            has_default |= item.exports.contains(&default);
            // Every element uses these without naming them.
            item.is_global |= item.exports.contains(&jsx);
            // An assignment anywhere ends the narrowing of a variable that a closure captures.
            let assignments = item.needs.iter().filter_map(|need| match need {
                Need::Local(name) => self.surface.assignments.get_key_value(name),
                Need::Import(..) => None,
            });
            item.inferred = assignments.fold(item.inferred, |sum, it| hash((sum, it)));
        }
        self.outline.whole_export = (!has_default).then_some(default);
        let uses = self.surface.uses.drain().collect();
        let Surface { modules, private_needs, .. } = self.surface;
        Outline { modules, uses, private_needs, ..self.outline }
    }

    fn directives(&mut self, header: &str) {
        for found in DIRECTIVE.captures_iter(header) {
            self.outline.directives = hash((self.outline.directives, &found[0]));
            if let Some(path) = found.get(1) {
                self.surface.module(&format!("./{}", path.as_str()));
            }
        }
    }

    fn import(&mut self, import: &ImportDeclaration<'a>) {
        let module = self.surface.module(&import.source.value);
        let attributes =
            import.with_clause.as_ref().map(|it| it.span.source_text(self.surface.source));
        for specifier in import.specifiers.iter().flatten() {
            let local = Name::of(&specifier.local().name);
            let imported = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => {
                    Some(Name::of(&it.imported.name()))
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some(Name::of("default")),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => {
                    self.surface.namespaces.insert(local, module);
                    None
                }
            };
            let needs: Vec<Need> =
                imported.map(|name| Need::Import(module, name)).into_iter().collect();
            self.surface.uses.extend(&needs);
            let text = specifier.span().source_text(self.surface.source);
            let written =
                hash((text, &*import.source.value, import.import_kind.is_type(), attributes));
            self.outline.items.push(Item { names: vec![local], needs, written, ..Item::default() });
        }
    }

    fn statement(&mut self, statement: &Statement<'a>) {
        let span = statement.span();
        match statement {
            Statement::ImportDeclaration(_) => {}
            Statement::ExportDeclaration(it) => self.declaration(&it.declaration, true),
            Statement::ExportNamedDeclaration(it) => {
                self.export_list(&it.specifiers, None, it.export_kind);
            }
            Statement::ExportFromDeclaration(it) => {
                self.export_list(&it.specifiers, Some(&it.source.value), it.export_kind);
            }
            Statement::ExportAllDeclaration(it) => {
                let module = self.surface.module(&it.source.value);
                let item = self.surface.item(span, Part::Written, |surface| match it.exported {
                    Some(_) => surface.need(Need::Import(module, Name::ANY)),
                    None => self.outline.passes_on.push(module),
                });
                let name = it.exported.as_ref().map_or(Name::ANY, |name| Name::of(&name.name()));
                self.outline.items.push(Item { exports: vec![name], ..item });
            }
            Statement::ExportDefaultDeclaration(it) => {
                let (id, part) = match &it.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(it) => {
                        (it.id.as_ref(), Part::Written)
                    }
                    ExportDefaultDeclarationKind::ClassDeclaration(it) => {
                        (it.id.as_ref(), Part::Written)
                    }
                    ExportDefaultDeclarationKind::TSInterfaceDeclaration(it) => {
                        (Some(&it.id), Part::Written)
                    }
                    _ => (None, Part::Inferred),
                };
                let mut item = self
                    .surface
                    .item(span, part, |surface| surface.visit_export_default_declaration(it));
                item.names.extend(id.map(|id| Name::of(&id.name)));
                item.needs.extend(item.names.iter().copied().map(Need::Local));
                item.inferred = hash((item.inferred, self.statements));
                self.outline.items.push(Item { exports: vec![Name::of("default")], ..item });
            }
            Statement::TSExportAssignment(it) => {
                let item = self
                    .surface
                    .item(span, Part::Inferred, |surface| surface.visit_ts_export_assignment(it));
                self.outline.items.push(Item { exports: vec![Name::ANY], ..item });
            }
            Statement::TSNamespaceExportDeclaration(_) => {
                // All of the module is a global, so every declaration is one.
                self.is_script = true;
                self.outline.items.iter_mut().for_each(|item| item.is_global = true);
                self.outline.items.push(Item {
                    is_global: true,
                    written: hash(span.source_text(self.surface.source)),
                    ..Item::default()
                });
            }
            statement => match statement.as_declaration() {
                Some(declaration) => self.declaration(declaration, self.exports_all),
                None => {
                    // It may narrow a name, or give a function a property.
                    let item = self
                        .surface
                        .item(span, Part::Inferred, |surface| surface.visit_statement(statement));
                    self.outline
                        .items
                        .push(Item { names: self.surface.outer_names.clone(), ..item });
                    self.statements += 1;
                }
            },
        }
    }

    fn export_list(
        &mut self,
        list: &[ExportSpecifier],
        source: Option<&str>,
        kind: ImportOrExportKind,
    ) {
        let module = source.map(|source| self.surface.module(source));
        for specifier in list {
            let local = specifier.local.name();
            let item = self.surface.item(specifier.span, Part::Written, |surface| match module {
                Some(module) => surface.need(Need::Import(module, Name::of(&local))),
                None => surface.mention(&local, Name::ANY),
            });
            let exports = vec![Name::of(&specifier.exported.name())];
            let written = hash((item.written, source, kind.is_type()));
            self.outline.items.push(Item { exports, written, ..item });
        }
    }

    fn declaration(&mut self, declaration: &Declaration<'a>, is_exported: bool) {
        if let Declaration::VariableDeclaration(variables) = declaration {
            return variables
                .declarations
                .iter()
                .for_each(|it| self.variable(it, variables.kind, is_exported));
        }
        let mut item = self.surface.item(declaration.span(), Part::Written, |surface| {
            surface.visit_declaration(declaration);
        });
        match declaration {
            Declaration::TSExternalModuleDeclaration(it) => {
                // It merges with the other module's declarations, and sees them by their names.
                let module = self.surface.module(&it.id.value);
                let declared = it.body.iter().flat_map(|body| &body.body).filter_map(declared_name);
                let mentioned = item.needs.iter().filter_map(|need| match need {
                    Need::Local(name) => Some(*name),
                    Need::Import(..) => None,
                });
                let shared: Vec<Need> =
                    declared.chain(mentioned).map(|name| Need::Import(module, name)).collect();
                self.surface.uses.extend(&shared);
                item.needs.extend(shared);
                self.outline.items.push(Item { is_global: true, ..item });
            }
            Declaration::TSGlobalDeclaration(_) => {
                self.outline.items.push(Item { is_global: true, ..item });
            }
            _ => {
                item.names.extend(declaration.id().map(|id| Name::of(&id.name)));
                // Other declarations of the name merge with it.
                item.needs.extend(item.names.iter().copied().map(Need::Local));
                self.push(item, is_exported);
            }
        }
    }

    fn variable(
        &mut self,
        variable: &VariableDeclarator<'a>,
        kind: VariableDeclarationKind,
        is_exported: bool,
    ) {
        let names: Vec<Name> =
            variable.id.get_binding_identifiers().iter().map(|id| Name::of(&id.name)).collect();
        let mut item = self.surface.item(variable.span, Part::Written, |surface| {
            surface.visit_variable_declarator(variable);
        });
        item.written = hash((item.written, kind.as_str()));
        match (&variable.type_annotation, &variable.init) {
            (None, _) => {
                item.needs.extend(names.iter().copied().map(Need::Local));
                item.inferred = hash((item.inferred, self.statements));
            }
            // Within its own file, a variable is narrowed to the value that it starts with.
            (Some(annotation), Some(value)) if may_be_union(&annotation.type_annotation) => {
                let narrowing = self
                    .surface
                    .item(value.span(), Part::Inferred, |surface| surface.visit_expression(value));
                self.outline.items.push(Item { names: names.clone(), ..narrowing });
            }
            _ => {}
        }
        self.push(Item { names, ..item }, is_exported);
    }

    fn push(&mut self, item: Item, is_exported: bool) {
        let exports = if is_exported { item.names.clone() } else { Vec::new() };
        self.outline.items.push(Item {
            exports,
            is_global: self.is_script || item.is_global,
            ..item
        });
    }
}

fn declared_name(statement: &Statement) -> Option<Name> {
    let declaration = match statement {
        Statement::ExportDeclaration(it) => &it.declaration,
        statement => statement.as_declaration()?,
    };
    Some(declaration.id().map_or(Name::ANY, |id| Name::of(&id.name)))
}

fn may_be_union(annotation: &TSType) -> bool {
    use TSType::*;
    !matches!(
        annotation,
        TSTypeLiteral(_)
            | TSFunctionType(_)
            | TSArrayType(_)
            | TSStringKeyword(_)
            | TSNumberKeyword(_)
    )
}
