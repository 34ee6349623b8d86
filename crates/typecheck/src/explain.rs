//! What the doctor shows.

use std::path::Path;

use toolrail_project::Project;

use crate::LANGUAGE;
use crate::engine::configs_above;

pub fn explain(project: &Project, file: Option<&Path>) -> Vec<String> {
    let name = LANGUAGE.name();
    if let Some(file) = file.filter(|file| !LANGUAGE.reads(file)) {
        return vec![format!("{} is not a file that {name} reads", project.display(file))];
    }
    let folder = file.and_then(Path::parent).unwrap_or(&project.cwd);
    let compiler =
        LANGUAGE.locate(folder).map_or(format!("no {name} compiler is installed"), |it| {
            let place = project.display(it.manifest.parent().unwrap_or(&it.folder));
            let refusal = if project.may_run(&it.manifest) {
                ""
            } else {
                ", not run: the project is not trusted"
            };
            format!("{name} {} in {place}{refusal}", it.version)
        });
    let config = match configs_above(LANGUAGE, folder).first() {
        Some(config) => format!("nearest config: {}", project.display(config)),
        None => "no config here: files that no project includes get default options".to_owned(),
    };
    vec![compiler, config]
}
