//! The protocol as TypeScript.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::protocol::{Incoming, Outgoing, declare_requests};

pub struct TypeScript {
    config: Config,
    declarations: BTreeMap<String, String>,
    requests: String,
}

impl TypeScript {
    pub fn of_protocol() -> String {
        let config = Config::new().with_large_int("number");
        let mut types = Self { config, declarations: BTreeMap::new(), requests: String::new() };
        types.visit::<Incoming>();
        types.visit::<Outgoing>();
        declare_requests(&mut types);
        let declarations: String = types.declarations.into_values().collect();
        format!(
            "// Generated from crates/toolrail/src/protocol. Do not edit.\n\n\
             export type Requests = {{\n{}}};\n{declarations}",
            types.requests
        )
    }

    pub fn request<Params: TS + 'static, Answer: TS + 'static>(&mut self, name: &str) {
        self.visit::<Params>();
        self.visit::<Answer>();
        let (params, answer) = (Params::name(&self.config), Answer::name(&self.config));
        self.requests += &format!("  {name}: {{ params: {params}; answer: {answer} }};\n");
    }
}

impl TypeVisitor for TypeScript {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only named types have a path; built-in ones are written in place.
        if T::output_path().is_some() {
            let declaration =
                format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            if self.declarations.insert(T::ident(&self.config), declaration).is_some() {
                return;
            }
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}
